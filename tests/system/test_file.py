"""What a system's file can say, and how its mistakes are named."""

import unittest

from browser import EXAMPLES
from systems import OFFICE, SystemCase

LORRIES = '<routes><flow id="lorries" from="west_in" to="east_out" end="60" number="1"/></routes>'


class Changes(SystemCase):
    def test_set_reaches_into_nested_parts_and_the_outermost_wins(self):
        line = self.line("line.yaml")
        self.system({"a": f"{{file: {line}, set: {{in.every: 60 s, in.to: {{out: 1}}}}}}"}, name="hall.yaml")
        site = self.system({"hall": "hall.yaml", "other": "{file: hall.yaml, set: {a.in.every: 90 s}}"})
        self.assertEqual([part["created"] for part in self.results(site)["parts"].values()], [60, 40])
        parts = self.results(site, "--set", "other.a.in.every=120s")["parts"]
        self.assertEqual([part["created"] for part in parts.values()], [60, 30])

    def test_a_study_varies_a_part_and_compare_replaces_one(self):
        site = self.system({"a": self.line("a.yaml", "every: 0 s"), "b": self.line("b.yaml", sink="10 s")}, "a -> b")
        study = self.document("study", site, "--runs", 2, "--warmup", "10min", "--vary", "b.out.time=5s,20s")
        rates = [point["metrics"]["throughput_per_hour"]["mean"] for point in study["results"]["points"]]
        self.assertEqual(rates, [720, 180])
        faster = self.line("fast.yaml", sink="5 s")
        words = "compare", site, "--set-b", f"b.file={faster}", "--runs", 2, "--warmup", "10min"
        self.assertRegex(self.finish(self.start(*words))[0], r"throughput_per_hour +360\b.* 720\b")

    def test_a_journal_notices_a_changed_part(self):
        self.system({"a": self.line("a.yaml")}, name="hall.yaml")
        words = "study", self.system({"hall": "hall.yaml"}), "--runs", 2, "--journal", "runs"
        self.document(*words)
        self.document(*words, "--resume")
        self.line("a.yaml", "every: 31 s")
        self.expect_refusal([*words, "--resume"], "runs")

    def test_options_name_files_from_the_folder_of_the_system(self):
        self.town()
        (self.folder / "inner").mkdir()
        self.write("inner/few.rou.xml", '<routes><flow id="few" from="east1" to="east3" end="99" number="4"/></routes>')
        part = "{file: ../town.sumocfg, options: {route-files: few.rou.xml}}"
        site = self.system({"roads": part}, name="inner/site.yaml")
        self.assertEqual(self.results(site)["parts"]["roads"]["arrived"], 4)
        self.assertEqual(self.results(site, "--set", "roads.scale=2")["parts"]["roads"]["arrived"], 8)

    def test_the_seed_of_the_system_overrules_those_of_its_parts(self):
        site = self.system({"a": self.line("a.yaml", "every: exp(5 s)")}, head="until: 1 h\nseed: 4")
        before = self.results(site)
        self.write("a.yaml", "seed: 9\nuntil: 1 min\n" + (self.folder / "a.yaml").read_text())
        self.assertEqual(self.results(site), before)
        self.assertNotEqual(self.results(site, "--seed", 5), before)


class Clock(SystemCase):
    def haulage(self, begin, head):
        works = self.line("works.yaml", "every: 60 s, limit: 10")
        parts = {"works": works, "roads": self.town(begin=begin), "depot": self.line("depot.yaml")}
        return self.system(parts, "works -> roads -> depot", head=head)

    def test_it_begins_when_the_roads_do(self):
        at_midnight = self.results(self.haulage(0, "until: 1 h"))
        late = self.document("run", self.haulage(16 * 3600, "until: 17 h"))
        self.assertNotIn("first release", "".join(late["notes"]))
        at_four = late["results"]
        self.assertEqual((at_four["delivered"], at_four["throughput_per_hour"]), (10, 10))
        self.assertAlmostEqual(at_four["lead_time"]["mean"], at_midnight["lead_time"]["mean"], places=3)
        for key in "throughput_per_hour", "lead_time":
            self.assertEqual(at_four["parts"]["works"][key], at_midnight["parts"]["works"][key])

    def test_an_end_before_a_part_begins_is_refused(self):
        self.expect_refusal(["run", self.haulage(16 * 3600, "until: 1 h")], "site.yaml:1:", "'roads'", "16 h")

    def test_a_later_begin_leaves_out_what_departs_before_it(self):
        site = self.system({"roads": self.town()}, head="begin: 30 min\nuntil: 2 h")
        self.assertEqual(self.results(site)["parts"]["roads"]["arrived"], 30)

    def test_without_until_it_ends_with_the_last_delivery(self):
        site = self.haulage(0, "")
        self.expect_refusal(["run", site], "never end", "'roads'", "signals")
        found = self.document(
            "run",
            site,
            "--set",
            f"roads.net-file={EXAMPLES / 'traffic/junction/roundabout.net.xml'}",
            "--set",
            "roads.route-files=" + self.write("one.rou.xml", LORRIES),
        )
        lead_time = found["results"]["lead_time"]
        self.assertEqual(found["results"]["delivered"], 10)
        self.assertTrue(600 + lead_time["min"] - 1e-6 <= found["end_time"] <= 600 + lead_time["max"] + 1e-6, found)

    def test_coupled_sources_of_every_kind_do_not_make_it_endless(self):
        parts = {
            "works": self.line("works.yaml", "every: 60 s, limit: 10"),
            "desk": f"{{file: {self.write('desk.sim', 'IN *S;EX(2): LINE *Q: DESK *F;;1;*TERM:')}, unit: 1 s}}",
            "shop": f"{{file: {self.write('shop.c', OFFICE % (1, 1))}, unit: 1 min}}",
        }
        self.assertEqual(self.results(self.system(parts, "works -> desk -> shop", head=""))["delivered"], 10)
        self.expect_refusal(["run", self.system(parts, "works -> shop", head="")], "never end", "'desk'", "--until")

    def test_a_run_that_is_kept_going_to_its_end_does_not_claim_to_have_come_to_rest_there(self):
        parts = {"works": self.line("works.yaml", "every: 60 s, limit: 2")}
        self.assertIn("ran until 1 h\n", self.finish(self.start("run", self.system(parts)), 0)[0])
        summary = self.finish(self.start("run", self.system(parts, head="")), 0)[0]
        self.assertIn("ran until nothing was left to do, at 130 s\n", summary)

    def test_what_goes_wrong_in_a_part_once_the_run_is_over_is_a_fault(self):
        site = self.system({"shop": f"{{file: {self.write('shop.c', OFFICE % (2, 1))}, unit: 1 min}}"})
        summary = self.finish(self.start("study", site, "--runs", "2", "--vary", "shop.3.spread=1,2"), 3)[0]
        self.assertIn("'3.spread' has no effect", " ".join(summary.split()))
        self.write("shop.c", (OFFICE % (2, 1)).replace("return 0;", "exit(7);"))
        found = self.document("run", site, status=3)
        self.assertEqual(found["status"], "fault")
        self.assertIn("shop", found["error"])

    def test_a_circle_of_couplings_needs_an_end(self):
        parts = {"a": self.line("a.yaml", "every: 1 s, limit: 1"), "b": "a.yaml", "c": "a.yaml"}
        self.expect_refusal(["run", self.system(parts, "a -> b -> c -> b", head="")], "never end", "back to it")

    def test_a_jam_in_a_part_stops_the_system_and_is_named(self):
        parts = {"line": self.line("a.yaml"), "loop": EXAMPLES / "conveyor/rework-jam.yaml"}
        found = self.document("run", self.system(parts, head="until: 1000 h"), status=3)
        self.assertEqual((found["status"], found["results"]["stopped_part"]), ("jam", "loop"))
        self.assertEqual(found["results"]["parts"]["loop"]["jam"]["time"], found["end_time"])


class Files(SystemCase):
    def test_no_output_replaces_a_file_of_a_part(self):
        self.system({"roads": self.town()}, name="hall.yaml")
        for path in "hall.yaml", "town.sumocfg", "town.net.xml":
            self.expect_refusal(["run", self.system({"hall": "hall.yaml"}), "--json", path], "read from this file")

    def test_each_use_of_a_file_writes_outputs_of_its_own(self):
        town = self.town(more='<tripinfo-output value="trips.xml"/>')
        self.results(self.system({"north": town}, head="until: 2 h"))
        self.results(
            self.system({"north": town, "south": f"{{file: ./{town}, options: {{scale: 2}}}}"}, head="until: 2 h")
        )
        for name, count in ("trips.xml", 60), ("north-trips.xml", 60), ("south-trips.xml", 120):
            self.assertEqual((self.folder / name).read_text().count("<tripinfo "), count, name)

    def test_a_layout_with_equipment_called_parts_is_still_a_layout(self):
        text = (self.folder / self.line("a.yaml")).read_text().replace("box", "parts")
        self.assertEqual(self.document("check", self.write("a.yaml", text))["kind"], "conveyor")

    def test_new_gives_the_example_and_each_of_its_models_also_runs_alone(self):
        self.finish(self.start("new", "system"))
        for name in "supply-chain.yaml", "plant.yaml", "depot.yaml":
            self.assertGreater(self.results(f"system/{name}")["delivered"], 150)
        self.assertGreater(self.results("system/town.sumocfg")["arrived"], 5000)
        self.assertEqual(self.document("run", "system/office.c")["status"], "ok")


class Mistakes(SystemCase):
    def test_each_names_its_line_and_a_remedy(self):
        self.line("a.yaml")
        self.write("q.sim", "IN *S;1;*TERM:")
        self.write("bad.yaml", "equipment: [{id: x, kind: blet}]\n")
        self.write("notes.txt", "")
        self.town()
        valid = (self.folder / self.system({"plant": "a.yaml", "depot": "a.yaml"}, "plant.out -> depot.in")).read_text()
        for old, new, *phrases in [
            ("plant.out", "plant.ot", "site.yaml:5:10:", "did you mean 'out'"),
            ("depot.in", "depto.in", "site.yaml:5:23:", "did you mean 'depot'"),
            ("depot.in", "depot.out", "site.yaml:5:23:", "is an output"),
            ("depot.in", "depot.command", "site.yaml:5:23:", "entities"),
            ("depot.in", "depot.in, plant -> depot", "site.yaml:5:", "already"),
            (" -> depot.in", "", "site.yaml:5:10:", "arrow"),
            ("couple", "couples", "site.yaml:5:1:", "did you mean 'couple'"),
            ("parts", "part", "site.yaml:2:1:", "did you mean 'parts'"),
            ("1 h", "1", "site.yaml:1:8:", "unit"),
            ("depot: a.yaml", "depot: absent.yaml", "site.yaml:4:10:", "absent.yaml"),
            ("depot: a.yaml", "depot: ./site.yaml", "site.yaml:4:10:", "itself"),
            ("depot: a.yaml", "depot: notes.txt", "site.yaml:4:10:", ".sumocfg"),
            ("depot: a.yaml", "depot: .", "site.yaml:4:10:", "regular file"),
            ("depot: a.yaml", "depot: bad.yaml", "bad.yaml:1:", "belt"),
            ("depot: a.yaml", "de.pot: a.yaml", "site.yaml:4:3:", "cannot name a part"),
            ("depot: a.yaml", "depot: q.sim", "site.yaml:4:3:", "unit: 1 min"),
            ("depot: a.yaml", "depot: {unit: 1 s}", "site.yaml:4:3:", "no file"),
            ("depot: a.yaml", "depot: {file: q.sim, unit: 0 s}", "site.yaml:4:30:", "limits"),
            ("depot: a.yaml", "depot: {file: a.yaml, unit: 1 min}", "site.yaml:4:31:", "leave this out"),
            ("depot: a.yaml", "depot: {file: a.yaml, set: {out.tme: 1 s}}", "site.yaml:4:31:", "did you mean 'time'"),
            ("depot: a.yaml", "depot: {file: a.yaml, set: {until: 1 s}}", "site.yaml:4:31:", "system's until"),
            ("depot: a.yaml", "depot: {file: town.sumocfg, options: {scal: 2}}", "site.yaml:4:41:", "'scale'"),
            ("depot: a.yaml", "depot: {file: town.sumocfg, options: {scale: x}}", "site.yaml:4:41:", "'depot'"),
        ]:
            with self.subTest(new):
                self.expect_refusal(["check", self.write("site.yaml", valid.replace(old, new))], *phrases)

    def test_a_change_on_the_command_line_is_named_as_it_was_typed(self):
        site = self.system({"plant": self.line("a.yaml")})
        self.expect_refusal(["run", site, "--set", "plant.out.tme=1s"], "--set plant.out.tme=1s", "'time'")
        self.expect_refusal(["study", site, "--vary", "plant.out.tme=1s,2s"], "--vary plant.out.tme=1s", "'time'")
        self.expect_refusal(["run", site, "--set", "plnt.out.time=1s"], "--set plnt.out.time=1s", "'plant'")

    def test_a_change_to_the_arrivals_of_a_coupled_input_is_refused(self):
        desk = f"{{file: {self.write('desk.sim', 'IN *S;EX(2): LINE *Q: DESK *F;;1;*TERM:')}, unit: 1 s}}"
        second = "{file: a.yaml, set: {in.every: 5 s}}"
        site = self.system({"a": self.line("a.yaml"), "b": second, "desk": desk}, "a -> b -> desk")
        self.expect_refusal(["study", site, "--vary", "b.in.every=1s,2s"], "--vary b.in.every=1s", "'b.in' is coupled")
        self.expect_refusal(["check", site, "--set", "desk.in.LIM=3"], "'desk.IN' is coupled")
        found = self.results(site, "--set", "a.in.limit=7", "--set", "b.in.when_blocked=lose")
        self.assertEqual(found["delivered"], 7)

    def test_a_station_with_no_way_back_is_named_with_its_part(self):
        line = self.line("a.yaml")
        oven = (self.folder / line).read_text().replace("flow: [in ->", "  - {id: oven, kind: station}\nflow: [in ->")
        self.write("b.yaml", oven.replace("c1 ->", "c1 -> oven ->"))
        site = self.system({"north": "b.yaml", "south": "b.yaml", "end": line}, "south.oven -> end")
        self.assertIn("south: only the output of the station 'oven'", self.document("run", site, status=3)["error"])

    def chain(self, length, width):
        self.line("0.yaml")
        for level in range(1, length + 1):
            self.system({f"p{number}": f"{level - 1}.yaml" for number in range(width)}, name=f"{level}.yaml")
        return f"{length}.yaml"

    def test_the_limits_of_nesting_and_of_parts(self):
        self.assertEqual(self.results(self.chain(16, 1))["created"], 120)
        self.expect_refusal(["check", self.chain(17, 1)], "limit of 16")
        self.assertEqual(self.results(self.chain(1, 1000), "--until", "1min")["created"], 2000)
        self.expect_refusal(["check", self.chain(1, 1001)], "1.yaml:1003:", "limit of 1,000")
        self.expect_refusal(["check", self.chain(15, 10)], "limit of 1,000")

    def test_ports_that_stand_for_many_cannot_multiply_without_limit(self):
        names = [f"p{number}" for number in range(400)]
        head = f"inputs: {{in: [{', '.join(names)}]}}\noutputs: {{out: [{', '.join(names)}]}}"
        self.system(dict.fromkeys(names, self.line("a.yaml")), head=head, name="hall.yaml")
        self.expect_refusal(["check", self.system({"a": "hall.yaml", "b": "hall.yaml"}, "a -> b")], "limit of 100,000")

    def test_files_that_include_each_other_are_refused(self):
        self.system({"b": "b.yaml"}, name="a.yaml")
        self.system({"a": "a.yaml"}, name="b.yaml")
        self.expect_refusal(["check", "a.yaml"], "b.yaml:3:", "itself")


if __name__ == "__main__":
    unittest.main()
