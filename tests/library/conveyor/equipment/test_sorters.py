"""Sorters against their closed forms, and random ones against an audit of their trace."""

import math
import random
import unittest

from plants import PlantCase, layout

LOOP = "id: loop, kind: sorter, loop: true, length: 40 m, speed: 2 m/s"
LINE = "id: loop, kind: sorter, length: 40 m, speed: 2 m/s"
ON = "id: ind, kind: induct, along: loop, position: 4 m"
OFF = "id: div, kind: divert, along: loop, position: 30 m"
FLOW = ["in -> ind", "div -> out"]
SPILL = ["id: spill, kind: divert, along: loop, position: 36 m", "id: cage, kind: sink"]


def source(keys, name="in"):
    return f"id: {name}, kind: source, load: box, first: 0 s, {keys}"


def sorter(belt=LOOP, arrivals="every: 0 s", sink="0 s", more=(), flow=(), head=""):
    equipment = [source(arrivals + ", to: out"), belt, ON, OFF, f"id: out, kind: sink, time: {sink}", *more]
    return layout(equipment, FLOW + list(flow), head=head)


class Riding(PlantCase):
    def times(self, text, place="out", *words):
        return [round(time, 6) for time, _ in self.entries(text, place, *words)]

    def test_a_load_rides_from_its_induct_to_its_divert(self):
        self.assertEqual(self.times(sorter(arrivals="every: 0 s, limit: 1")), [13])

    def test_a_divert_before_the_induct_is_reached_round_the_loop(self):
        text = sorter(arrivals="every: 0 s, limit: 1").replace("position: 30 m", "position: 1 m")
        self.assertEqual(self.times(text), [18.5])

    def test_a_belt_carries_one_load_in_each_length_and_gap(self):
        self.assertAlmostEqual(self.per_hour(sorter(LINE + ", gap: 0.5 m"), "out"), 3600 * 2 / 1.5, places=3)

    def test_a_load_takes_whole_cells(self):
        self.assertAlmostEqual(self.per_hour(sorter(LOOP + ", cell: 0.8 m"), "out"), 3600 * 2 / 1.6, places=3)

    def test_a_load_whose_exit_is_full_goes_round_and_the_belt_never_slows(self):
        text = sorter(arrivals="every: 1 s, limit: 3", sink="30 s")
        self.assertEqual(self.times(text), [13, 54, 95])
        figures = self.results(text)["equipment"]
        self.assertEqual(figures["div"]["missed"], 2 + 4)
        self.assertEqual((figures["loop"]["time_blocked"], figures["loop"]["motor_starts"]), (0, 1))

    def test_a_load_with_no_tries_left_goes_to_the_overflow(self):
        text = sorter(LOOP + ", overflow: cage, tries: 2", "every: 1 s, limit: 2", "1 h", SPILL, ["spill -> cage"])
        self.assertEqual(self.times(text, "cage"), [1 + 13 + 20 + 3])
        self.assertEqual(self.results(text)["equipment"]["loop"]["overflowed"], 1)

    def test_a_line_sends_a_missed_load_off_its_end(self):
        text = sorter(LINE + ", overflow: cage", "every: 1 s, limit: 2", "1 h", SPILL[1:], ["loop -> cage"])
        self.assertEqual(self.times(text, "cage"), [1 + 18])

    def test_a_line_with_no_way_round_stands_until_the_exit_is_free(self):
        text = sorter(LINE, "every: 1 s, limit: 3", "30 s")
        self.assertEqual(self.times(text), [13, 43, 73])
        self.assertAlmostEqual(self.results(text)["equipment"]["loop"]["time_blocked"], 2 * 29, places=6)

    def test_a_line_recirculates_by_a_conveyor_back_to_its_start(self):
        back = ["id: back, kind: roller, length: 10 m, speed: 1 m/s"]
        text = sorter(LINE, "every: 1 s, limit: 2", "20 s", back, ["loop -> back -> loop"])
        self.assertEqual(self.times(text), [13, 1 + 18 + 10 + 15])

    def test_a_load_takes_the_first_of_its_exits_that_is_free(self):
        text = sorter(arrivals="every: 1 s, limit: 2", sink="1 h", more=SPILL, flow=["spill -> out2"])
        text = text.replace("id: cage", "id: out2").replace("id: out,", "id: out1,").replace("> out\n", "> out1\n")
        self.assertEqual(self.times(text.replace("to: out", 'to: "out[*]"'), "out2"), [1 + 16])

    def test_an_induct_waits_for_a_gap_in_the_passing_loads(self):
        more = [source("every: 0 s, limit: 1, to: out", "side").replace("first: 0 s", "first: 3.1 s")]
        more.append("id: late, kind: induct, along: loop, position: 10 m")
        text = sorter(LOOP + ", gap: 0.2 m", "every: 0 s, limit: 5", more=more, flow=["side -> late"])
        self.assertEqual(self.times(text), [round(13 + 0.6 * rank, 6) for rank in range(6)])

    def test_downtime_stops_the_belt_with_its_loads(self):
        text = sorter(LOOP + ", shifts: [0 s .. 5 s, 12 s .. 1 h]", "every: 0 s, limit: 1")
        self.assertEqual(self.times(text, "out", "--until", "1min"), [13 + 7])

    def test_occupancy_is_the_share_of_the_belt_that_is_covered(self):
        figures = self.results(sorter(arrivals="every: 20 s"), "--until", "30s")
        self.assertAlmostEqual(figures["equipment"]["loop"]["occupancy"], 1 / 40 * (13 + 10) / 30)

    def test_no_load_leaves_the_sorter_for_a_short_cut(self):
        more = [
            "id: early, kind: divert, along: loop, position: 6 m",
            "id: late, kind: induct, along: loop, position: 28 m",
        ]
        more.append("id: desk, kind: station")
        self.assertEqual(
            self.times(sorter(LOOP, "every: 0 s, limit: 1", more=more, flow=["early -> desk -> late"])), [13]
        )

    def test_one_member_of_a_range_is_set_exactly_there(self):
        text = sorter(arrivals="every: 0 s, limit: 1").replace("id: div,", 'id: "div[1..2]", pitch: 5 m,')
        text = text.replace("div -> out", "div[*] -> out")
        self.assertEqual(self.times(text, "out", "--set", "div2.position=10m"), [3])

    def test_a_line_whose_overflow_lies_before_an_exit_is_refused(self):
        text = sorter(LINE + ", overflow: cage", "every: 1 s, limit: 2", "1 h", SPILL, ["spill -> cage"])
        self.assertIn("past the way to the overflow", self.refusal(text.replace("36 m", "20 m")))

    def test_chutes_can_be_stores(self):
        chutes = ['id: "lane[1..2]", kind: roller, length: 3 m, speed: 1 m/s, store: true']
        exits = 'id: "div[1..2]", kind: divert, along: loop, position: 20 m, pitch: 5 m'
        text = layout(
            [source('every: 1 s, to: "lane[*]"'), LOOP, ON, exits, *chutes], ["in -> ind", "div[i] -> lane[i]"]
        )
        self.assertEqual(self.results(text, "--until", "10min")["stored"], 6)
        self.assertEqual(self.results(text, "--for", "10min", command="fill")["stored"], 6)

    def test_only_halting_keeps_a_saturated_line_below_what_its_exits_take(self):
        def saturated(keys):
            parts = [
                source('every: 0 s, to: "out[*]"'),
                f"id: line, kind: sorter, length: 30 m, speed: 2 m/s{keys}",
                'id: "exit[1..5]", kind: divert, along: line, position: 5 m, pitch: 5 m',
                'id: "out[1..5]", kind: sink, time: 60 s',
            ]
            return self.results(layout(parts, ["in -> line", "exit[i] -> out[i]"]), "--until", "10h")

        self.assertAlmostEqual(saturated(", loop: true")["delivered"], 5 * 600, delta=30)
        line = saturated("")["equipment"]
        self.assertAlmostEqual(line["out5"]["entered"], 600, delta=1)
        self.assertGreater(line["line"]["time_blocked"], 0.9 * 36000)


class Scanning(PlantCase):
    SCANNER = "id: scan, kind: scanner, along: loop, position: 10 m"

    def test_each_no_read_costs_a_lap(self):
        results = self.results(sorter(arrivals="every: 60 s, limit: 4000", more=[self.SCANNER + ", no_read: 20%"]))
        deviation = 20 * math.sqrt(0.2) / 0.8 / math.sqrt(4000)
        self.assertAlmostEqual(results["lead_time"]["mean"], 13 + 20 * 0.2 / 0.8, delta=4 * deviation)
        scanner = results["equipment"]["scan"]
        self.assertEqual(scanner["entered"], 4000 + scanner["no_reads"])

    def recoding(self, arrivals, **rest):
        more = [
            self.SCANNER + ", no_read: 100%, no_read_to: coding",
            "id: reject, kind: divert, along: loop, position: 36 m",
            "id: again, kind: induct, along: loop, position: 0 m",
            "id: coding, kind: station, time: 10 s",
        ]
        return sorter(arrivals=arrivals, more=more, flow=["reject -> coding -> again"], **rest)

    def test_a_load_that_is_coded_by_hand_is_not_scanned_again(self):
        results = self.results(self.recoding("every: 0 s, limit: 1"))
        self.assertAlmostEqual(results["lead_time"]["mean"], 16 + 10 + 15)

    def full_loop(self, **rest):
        text = self.recoding("every: 0 s", **rest).replace("position: 0 m", "position: 8 m")
        return text.replace("position: 4 m", "position: 38 m")

    def test_a_loop_that_is_full_of_loads_with_no_way_off_is_a_jam(self):
        jam = self.results(self.full_loop(), "--until", "1h", status=3)["jam"]
        self.assertEqual(set(jam["cycle"]), {"again", "coding", "reject"})

    def test_so_is_one_whose_loads_are_bound_for_a_store(self):
        text = self.full_loop().replace("to: out", "to: lane")
        lane = "  - {id: lane, kind: roller, length: 900 m, speed: 1 m/s, store: true}\n"
        divert = "  - {id: off, kind: divert, along: loop, position: 31 m}\n"
        text = text.replace("flow:", lane + divert + "flow:\n  - off -> lane")
        self.assertIn("again", self.results(text, "--until", "1h", status=3)["jam"]["cycle"])

    def test_so_is_one_whose_loads_have_two_ways_off(self):
        text = self.full_loop().replace("reject -> coding", "reject2 -> coding\n  - reject -> coding")
        text = text.replace("flow:", "  - {id: reject2, kind: divert, along: loop, position: 37 m}\nflow:")
        self.assertIn("again", self.results(text, "--until", "1h", status=3)["jam"]["cycle"])

    def test_reserve_keeps_a_line_from_halting_for_its_own_induct(self):
        text = self.recoding("every: 0 s, limit: 20", belt=LINE).replace("position: 36 m", "position: 12 m")
        text = text.replace("position: 0 m", "position: 20 m, time: 15 s")
        self.assertIn("jam", self.results(text, status=3))
        self.assertEqual(self.results(text, "--set", "control.admit=reserve")["delivered"], 20)

    def test_no_reads_on_one_sorter_use_up_no_tries_on_the_next(self):
        before = [LOOP.replace("id: loop", "id: first"), self.SCANNER.replace("loop", "first") + ", no_read: 90%"]
        text = sorter(
            LOOP + ", overflow: cage, tries: 2", "every: 0 s, limit: 2", "15 s", SPILL + before, ["spill -> cage"]
        )
        text = text.replace("in -> ind", "in -> first -> ind")
        for seed in range(1, 40):
            self.assertEqual(self.results(text, "--seed", seed)["equipment"]["cage"]["entered"], 0)

    def test_reserve_leaves_room_on_the_loop(self):
        results = self.results(self.full_loop(head="control: {admit: reserve}"), "--until", "1h")
        self.assertGreater(results["delivered"], 0.95 * 3600 / 20)


class Mistakes(PlantCase):
    def test_each_is_named_with_its_remedy(self):
        sound = sorter(arrivals="every: 1 s, limit: 1")
        for old, new, words in [
            ("kind: sorter, loop: true", "kind: belt", "kind: sorter"),
            ("position: 30 m", "position: 41 m", "from 0 to its length of 40 m"),
            ("in -> ind", "in -> div", "links lead into inducts"),
            ("loop: true", "loop: true, cell: 0.7 m", "make its length 40.6 m"),
            ("loop: true", "loop: true, tries: 2", "add overflow"),
            ("loop: true", "loop: true, overflow: out", "add tries"),
            ("id: div,", 'id: "div[1..2]",', "add pitch"),
            ("  - div -> out\n", "", "it leads nowhere"),
        ]:
            with self.subTest(new):
                self.assertRegex(self.refusal(sound.replace(old, new)), rf"plant.yaml:\d+:\d+: .*{words}")


def random_sorter(draw):
    is_loop, cell = draw.random() < 0.6, draw.choice(["", ", cell: 0.5 m"])
    gap, exits, inducts = draw.choice([0, 0.1, 0.35]), draw.randint(1, 4), draw.randint(1, 3)
    belt = f"id: loop, kind: sorter, length: 20 m, speed: {draw.choice([0.7, 1.5, 3])} m/s, gap: {gap} m{cell}"
    belt += ", loop: true" * is_loop + ", fails_after: exp(40 s), repair: exp(3 s)" * (draw.random() < 0.3)
    equipment = [belt, f"id: scan, kind: scanner, along: loop, position: 9 m, no_read: {10 * is_loop}%"]
    flow = []
    for at in range(inducts):
        feeder = draw.choice(["belt", "roller"]) + draw.choice(["", ", accel: 0.8 m/s2"])
        doors = ", ".join(f"out{number}" for number in range(exits))
        equipment += [
            source(f"every: exp({draw.choice([0.3, 2])} s), limit: 40, to: [{doors}]", f"in{at}"),
            f"id: feed{at}, kind: {feeder}, length: 3 m, speed: 1 m/s",
            f"id: ind{at}, kind: induct, along: loop, position: {draw.randint(0, 20 if is_loop else 8)} m",
        ]
        flow.append(f"in{at} -> feed{at} -> ind{at}")
    for at in range(exits):
        chute = draw.choice(["belt", "roller"]) + draw.choice(["", ", accel: 0.8 m/s2"])
        equipment += [
            f"id: div{at}, kind: divert, along: loop, position: {draw.randint(0 if is_loop else 10, 20)} m",
            f"id: chute{at}, kind: {chute}, length: 2 m, speed: 0.5 m/s, gap: 0.1 m",
            f"id: out{at}, kind: sink, time: exp({draw.choice([0.1, 4])} s)",
        ]
        flow.append(f"div{at} -> chute{at} -> out{at}")
    box = "box: {length: uniform(0.2 m .. 1.3 m), width: 0.4 m, height: 0.3 m}"
    return layout(equipment, flow, box), 40 * inducts, gap, is_loop


class RandomSorters(PlantCase):
    def audit(self, gap, is_loop):
        """At each moment at which something happens, the loads on the belt keep their gap, and none has jumped."""
        riding = {}
        for time, rows in self.moments().items():
            for row in rows:
                before = riding.pop(row["load"], None)
                if row["equipment"] != "loop":
                    continue
                position = float(row["position"])
                riding[row["load"]] = (time, position, float(row["speed"]), float(row["length"]))
                if before:
                    self.assertAlmostEqual(
                        math.remainder(before[1] + before[2] * (time - before[0]) - position, 20), 0, 5
                    )
            fronts = sorted((start + speed * (time - since), length) for since, start, speed, length in riding.values())
            self.assertTrue(all(-1e-6 <= front <= 20 + 1e-6 for front, _ in fronts))
            if is_loop and fronts:
                fronts.append((fronts[0][0] + 20, fronts[0][1]))
            for (behind, _), (front, length) in zip(fronts, fronts[1:]):
                self.assertGreater(front - length - behind, gap - 1e-5)

    def test_every_load_is_delivered_and_none_overlaps(self):
        for seed in range(60):
            with self.subTest(seed=seed):
                text, count, gap, is_loop = random_sorter(random.Random(seed))
                self.assertEqual(self.results(text, "--until", "3h", "--trace", "trace.csv")["delivered"], count)
                self.audit(gap, is_loop)

    def test_under_reserve_none_jams_though_loads_come_back(self):
        for seed in range(60):
            with self.subTest(seed=seed):
                text, count, _, is_loop = random_sorter(random.Random(seed))
                more = [
                    "id: reject, kind: divert, along: loop, position: 20 m",
                    "id: back, kind: roller, length: 3 m, speed: 1 m/s",
                    "id: coding, kind: station, time: 5 s",
                    f"id: again, kind: induct, along: loop, position: {seed % 9} m",
                ]
                text = text.replace(f"no_read: {10 * is_loop}%", "no_read: 70%, no_read_to: coding")
                text = text.replace("flow:", "".join(f"  - {{{item}}}\n" for item in more) + "flow:")
                text += "  - reject -> back -> coding -> again\ncontrol: {admit: reserve}\n"
                self.assertEqual(self.results(text, "--until", "5h")["delivered"], count)


if __name__ == "__main__":
    unittest.main()
