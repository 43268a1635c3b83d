"""Routes and times that depend on what a load carries."""

import math
import unittest

from plants import BOX, PlantCase, layout

ZONE = "attributes: {zone: {north: 30%, south: 50%, west: 20%}}"
LANE = "id: lane, kind: roller, length: 2 m, speed: 1 m/s"
SINKS = ['id: "out[1..3]", kind: sink']


def plant(keys, more=SINKS, flow=("in -> lane -> out[*]",), head=ZONE, loads=BOX, load="box"):
    source = f"id: in, kind: source, load: {load}, every: 100 s, limit: 2000{keys}"
    return layout([source, LANE, *more], flow, loads, head)


class Attributes(PlantCase):
    def assert_share(self, count, share):
        self.assertAlmostEqual(count / 2000, share, delta=4 * math.sqrt(share * (1 - share) / 2000))

    def taken(self, text, *words):
        figures = self.results(text, *words)["equipment"]
        return [figures[f"out{number}"]["entered"] for number in (1, 2, 3)]

    def test_the_destination_goes_by_an_attribute(self):
        taken = self.taken(plant(", to: {by: zone, north: out1, else: {out2: 1, out3: 3}}"))
        for count, share in zip(taken, (0.3, 0.7 / 4, 0.7 * 3 / 4)):
            self.assert_share(count, share)

    def test_a_source_and_the_command_line_can_set_it(self):
        to = ", to: {by: zone, north: out1, south: out2, west: out3}"
        self.assertEqual(self.taken(plant(to + ", set: {zone: west}")), [0, 0, 2000])
        self.assertEqual(self.taken(plant(to), "--set", "attributes.zone={north: 0, south: 1, west: 0}"), [0, 2000, 0])

    def test_a_time_goes_by_the_same_value_as_the_route(self):
        work = ["id: work, kind: station, time: {by: zone, north: 20 s, else: 5 s}", *SINKS]
        results = self.results(
            plant(", to: {by: zone, north: out1, else: out2}", work, ["in -> lane -> work -> out[*]"])
        )
        north = results["equipment"]["out1"]["entered"]
        self.assertAlmostEqual(results["lead_time"]["mean"], 2 + 5 + 15 * north / 2000)

    def test_a_dwell_goes_by_an_attribute(self):
        store = LANE.replace("id: lane", "id: rack") + ", store: true, dwell: {by: zone, west: 50 s, else: 10 s}"
        lead_time = self.results(plant(", to: rack", [store, *SINKS], ["in -> lane -> rack -> out1"]))["lead_time"]
        self.assertAlmostEqual(lead_time["max"] - lead_time["min"], 40)

    def test_a_station_marks_a_load_so_that_it_is_reworked_once(self):
        more = [
            "id: test, kind: station, branch: {by: mended, no: {mend: 50%, out1: 50%}}",
            "id: mend, kind: station, time: 10 s, set: {mended: yes}",
            *SINKS,
        ]
        flow = ["in -> lane -> test -> out1", "test -> mend -> lane"]
        results = self.results(plant("", more, flow, "attributes: {mended: {no: 1, yes: 0}}"))
        self.assertAlmostEqual(results["lead_time"]["max"], 2 + 10 + 2)
        self.assert_share(results["equipment"]["mend"]["entered"], 0.5)

    def test_each_load_type_needs_only_a_way_to_its_own_destination(self):
        narrow = "id: narrow, kind: belt, length: 2 m, speed: 1 m/s, line_width: 0.7 m"
        loads = BOX + ", wide: {length: 1 m, width: 2 m, height: 1 m}"
        flow = ["in -> lane -> narrow -> out1", "lane -> out2"]
        text = plant(", to: {by: load, box: out1, wide: out2}", [narrow, *SINKS], flow, "", loads, "[box, wide]")
        self.assert_share(self.taken(text)[0], 0.5)

    def test_an_attribute_leaves_the_other_draws_alone(self):
        loads = "box: {length: uniform(0.5 m .. 1 m), width: 0.6 m, height: 0.5 m}"
        with_it, without = (self.results(plant(", to: [out1, out2]", head=head, loads=loads)) for head in (ZONE, ""))
        self.assertEqual(with_it, without)
        text = plant(", to: {by: zone, north: out1, else: out2}")
        self.assertEqual(self.taken(text), self.taken(text.replace("{zone:", "{size: [s, l], zone:")))

    def test_equipment_may_be_called_by(self):
        text = plant(", to: {by: 1, out1: 0}", [*SINKS, "id: by, kind: sink"], ["in -> lane -> by", "lane -> out1"])
        self.assertEqual(self.results(text)["equipment"]["by"]["entered"], 2000)

    def test_mistakes_are_named(self):
        for keys, words in [
            (", to: {by: zone, north: out1, south: out2}", "whose zone is 'west'"),
            (", to: {by: zones, else: out1}", "no attribute 'zones'"),
            (", to: {by: zone, nord: out1, else: out2}", "'nord' is not a value of zone"),
            (", to: {by: zone}", "has no cases"),
            (", set: {zone: east}", "'east' is not a value of zone"),
            (", set: {zone: {north: 60%, south: 40}}", "add up to 4060%"),
            (", set: {load: box}", "keeps its type"),
        ]:
            with self.subTest(keys):
                self.assertRegex(self.refusal(plant(keys)), rf"plant.yaml:\d+:\d+: .*{words}")


class Redraws(PlantCase):
    TO = ", to: {by: zone, north: out1, south: out2, west: out3}"

    def taken(self, text):
        figures = self.results(text)["equipment"]
        return [figures[name]["entered"] for name in ("out1", "out2", "out3", "pack") if name in figures]

    def relabelled(self, keys="", head=ZONE, flow=("in -> lane -> label -> out[*]",), more=()):
        label = "id: label, kind: station, time: 1 s, set: {zone: west}"
        return plant(self.TO + keys, [label, *more, *SINKS], flow, head)

    def test_a_station_that_sets_the_attribute_changes_the_destination(self):
        self.assertEqual(self.taken(self.relabelled()), [0, 0, 2000])

    def test_the_load_keeps_what_is_left_of_its_via(self):
        flow = ["in -> lane -> label -> out[*]", "label -> pack -> out[*]"]
        text = self.relabelled(", via: [pack]", flow=flow, more=["id: pack, kind: station, time: 9 s"])
        self.assertEqual(self.taken(text), [0, 0, 2000, 2000])

    def test_a_load_ends_its_detour_first(self):
        stations = ["id: test, kind: station, time: 1 s, branch: pack", "id: pack, kind: station, time: 1 s"]
        flow = ["in -> lane -> test -> out[*]", "test -> label -> out[*]", "label -> pack -> out[*]"]
        self.assertEqual(self.taken(self.relabelled(flow=flow, more=stations)), [0, 0, 2000, 2000])

    def test_a_new_destination_that_is_out_of_reach_is_a_fault(self):
        text = self.relabelled(flow=["in -> lane -> label -> out1", "lane -> out2", "lane -> out3"])
        self.assertIn("set to 'west', and it has no way from 'label'", self.execute(text, status=3).stderr)

    def test_a_reserved_way_cannot_be_changed(self):
        self.assertIn("admit: reserve", self.refusal(self.relabelled(head=ZONE + "\ncontrol: {admit: reserve}")))


class EndlessBranches(PlantCase):
    def rework(self, branch, mend="", keys=""):
        stations = [
            f"id: test, kind: station, time: 1 s, branch: {branch}",
            f"id: mend, kind: station, time: 1 s{mend}",
        ]
        flow = ["in -> lane -> test -> out", "test -> mend -> lane"]
        return plant(keys, [*stations, "id: out, kind: sink"], flow)

    def test_a_branch_that_every_load_takes_again_is_refused(self):
        self.assertIn("every load from here round for ever", self.refusal(self.rework("mend"), command="check"))

    def test_a_case_that_nothing_changes_is_refused(self):
        for mend in ("", ", set: {zone: west}"):
            text = self.rework("{by: zone, west: mend}", mend)
            self.assertIn("whose zone is 'west' round for ever", self.refusal(text, command="check"))

    def test_a_loop_that_only_a_missed_exit_leads_to_is_refused(self):
        parts = [
            "id: belt, kind: sorter, length: 20 m, speed: 1 m/s",
            'id: "exit[1..2]", kind: divert, along: belt, position: 5 m, pitch: 5 m',
            "id: again, kind: station, time: 1 s, branch: again",
            "id: out, kind: sink, time: 200 s",
        ]
        text = plant("", parts, ["in -> lane -> belt", "exit1 -> out", "exit2 -> again -> lane"])
        self.assertIn("round for ever", self.refusal(text, command="check"))

    def test_a_loop_with_a_way_out_delivers_every_load(self):
        for text in (
            self.rework("{mend: 50%, out: 50%}"),
            self.rework("mend", ", branch: {test: 50%, out: 50%}").replace(
                "mend -> lane", "mend -> lane\n  - mend -> out"
            ),
            self.rework("{by: zone, west: mend}", ", set: {zone: north}"),
            self.rework("{by: zone, west: mend}", keys=", set: {zone: north}"),
        ):
            self.assertEqual(self.results(text)["delivered"], 2000, text)


if __name__ == "__main__":
    unittest.main()
