"""`jams` against theory, and its fixes by running them."""

import json
import os
import re
import shlex
import unittest

from studies import MPIRUN, ROUSE, StudyCase

# Ciw's deadlock example, as a Markov chain: P(jam by 1) = 0.312732, and the mean time to it is 1.622029.
CIW_LOOP = """
loads: {box: {length: 0.5 m, width: 0.4 m, height: 0.4 m}}
equipment:
  - {id: in, kind: source, load: box, every: exp(0.16666667 s), when_blocked: lose, to: out}
  - {id: buffer, kind: roller, length: 1.5 m, speed: 10000 m/s}
  - {id: tester, kind: station, time: exp(0.2 s), branch: {buffer: 0.5, out: 0.5}}
  - {id: out, kind: sink}
flow: [in -> buffer -> tester -> out, tester -> buffer]
"""

CROSSING = """# Two flows, in opposite order
until: 60 s
types:
  lane: {kind: roller, length: 1.8 m, speed: 1 m/s, gap: 0.1 m}
loads:
  box: {length: 0.4 m, width: 0.4 m, height: 0.4 m}
equipment:
- {id: "in[1..2]", kind: source, load: box, every: exp(1.2 s), to: "out[i]"}
- {id: "out[1..2]", kind: sink}
- {id: a, type: lane}
- id: b
  type: lane  # the last

# How they are joined
flow:
  - in1 -> a -> b -> out1  # east
  - in2 -> b -> a -> out2  # west
"""

RING = """
until: 60 s
loads: {box: {length: 0.9 m, width: 0.4 m, height: 0.4 m}}
equipment:
  - {id: in1, kind: source, load: box, every: exp(4 s), to: out1}
  - {id: in2, kind: source, load: box, every: exp(4 s), to: out2}
  - {id: "r[1..6]", kind: roller, length: 1 m, speed: 1 m/s}
  - {id: "out[1..2]", kind: sink}
flow:
  - r[i] -> r[i+1]
  - {from: r6, to: r1, delay: 0.5 s}
  - in1 -> r1
  - in2 -> r4
  - r5 -> out1
  - r2 -> out2
"""

# The feed takes every other place on `buffer`, and nearly all loads come round again, so any loop fills up.
OVERFED = """
until: 1000 h
loads: {box: {length: 0.5 m, width: 0.4 m, height: 0.4 m}}
equipment:
  - {id: in, kind: source, load: box, every: 1 s, to: out}
  - {id: buffer, kind: roller, length: 0.6 m, speed: 1 m/s}
  - {id: tester, kind: station, time: 2 s, branch: {buffer: 0.999, out: 0.001}}
  - {id: out, kind: sink}
flow: [in -> buffer -> tester -> out, tester -> buffer]
"""

# The one load is too long for the deck with probability 1/4.
SHORT_DECK = """
loads: {box: {length: uniform(0.7 m .. 1.1 m), width: 0.4 m, height: 0.4 m}}
equipment:
  - {id: in, kind: source, load: box, every: 1 s, limit: 1, to: out}
  - {id: "r[1..2]", kind: roller, length: 3 m, speed: 1 m/s}
  - {id: car, kind: car, length: 1 m, speed: 1 m/s, travel_speed: 1 m/s, stops: {r1: 0 m, r2: 9 m}}
  - {id: out, kind: sink}
flow: [in -> r1 -> car -> r2 -> out]
"""

# Two stations pass a load to and fro in no time.
LIVELOCK = """
until: 60 s
loads: {box: {length: 0.5 m, width: 0.4 m, height: 0.4 m}}
equipment:
  - {id: in, kind: source, load: box, every: 1 s, limit: 1, to: out}
  - {id: belt, kind: roller, length: 1 m, speed: 1 m/s}
  - {id: a, kind: station, time: 0 s}
  - {id: b, kind: station, time: 0 s, branch: {a: 0.9999999999, out: 0.0000000001}}
  - {id: out, kind: sink}
flow: [in -> belt -> a -> b -> out, b -> a]
"""

# Wide loads tie narrow ones out of step, which then jam half on the car.
TIED_AT_A_CAR = """
until: 30 min
types:
  wide: {lines: 2, line_width: 0.7 m, speed: 0.3 m/s, gap: 0.3 m}
loads:
  small: {length: 1 m, width: 0.6 m, height: 1 m}
  long: {length: 2 m, width: 0.6 m, height: 1 m}
  large: {length: 2 m, width: 1.2 m, height: 1 m}
equipment:
  - {id: in, kind: source, load: {small: 2, long: 2, large: 1}, every: exp(40 s), to: out}
  - {id: belt, kind: belt, type: wide, length: 8 m}
  - {id: car, kind: car, type: wide, length: 2 m, travel_speed: 1 m/s, stops: {belt: 0 m, away: 20 m}}
  - {id: away, kind: roller, type: wide, length: 3 m}
  - {id: out, kind: sink}
flow: [in -> belt -> car -> away -> out]
"""


class JamsCase(StudyCase):
    def write(self, text, encoding="utf-8"):
        (self.folder / "plant.yaml").write_bytes(text.encode(encoding))

    def jams(self, *words, **rest):
        return self.document(ROUSE, "jams", "plant.yaml", *words, **rest)["results"]

    def summary(self, *words, **rest):
        return " ".join(self.execute(ROUSE, "jams", "plant.yaml", *words, **rest).stdout.split())


class Probability(JamsCase):
    def test_ciw_loop_jams_as_often_as_its_markov_chain(self):
        self.write(CIW_LOOP)
        self.assertAlmostEqual(self.jams("--until", "1s", "--runs", 10000)["probability"], 0.312732, delta=0.016)

    def test_ciw_loop_jams_as_soon_as_its_markov_chain(self):
        self.write(CIW_LOOP)
        time = self.jams("--until", "1h", "--runs", 5000)["time"]
        self.assertAlmostEqual(time["mean"], 1.622029, delta=0.06)
        self.assertTrue(time["min"] < time["median"] < time["mean"])

    def test_ends_of_the_interval_are_where_the_score_test_rejects(self):
        self.write(CIW_LOOP)
        results = self.jams("--until", "1s", "--runs", 50)
        for end, score in zip(results["interval"], (1.959964, -1.959964)):
            self.assertAlmostEqual((results["probability"] - end) / (end * (1 - end) / 50) ** 0.5, score, places=5)

    def test_no_jam_in_ten_runs_has_wilsons_bound_and_nothing_to_fix(self):
        self.write(CIW_LOOP)
        results = self.jams("--until", "1ms", "--runs", 10, "--fix", "fixed.yaml")
        self.assertEqual((results["probability"], results["interval"][0], results["fixed"]), (0, 0, None))
        self.assertAlmostEqual(results["interval"][1], 0.2775, places=4)
        self.assertFalse((self.folder / "fixed.yaml").exists())

    def test_rotations_are_one_cycle_and_its_seed_replays_it(self):
        self.write(CROSSING)
        results = self.jams("--runs", 200)
        (cycle,) = results["cycles"]
        self.assertEqual((cycle["cycle"], cycle["runs"]), (["a", "b"], results["jams"]))
        jam = self.document(ROUSE, "run", "plant.yaml", "--seed", cycle["seed"], status=3)["results"]["jam"]
        self.assertEqual((jam["time"], sorted(jam["cycle"])), (cycle["time"], ["a", "b"]))

    def test_the_command_to_replay_survives_a_shell(self):
        name = "it's $a plant.yaml"
        (self.folder / name).write_text(CROSSING)
        (line,) = re.findall("rouse run .*", self.execute(ROUSE, "jams", name, "--runs", 20).stdout)
        self.assertEqual(shlex.split(line)[2], name)


class FailedRuns(JamsCase):
    def test_faults_are_counted_apart_and_their_seeds_replay_them(self):
        self.write(SHORT_DECK)
        results = self.jams("--runs", 400, status=3)
        self.assertAlmostEqual(results["failed"], 100, delta=30)
        self.assertEqual((results["runs"], results["jams"], len(results["stopped"])), (400, 0, 20))
        self.assertAlmostEqual(results["interval"][1], 3.841459 / (400 - results["failed"] + 3.841459))
        first = results["stopped"][0]
        again = self.document(ROUSE, "run", "plant.yaml", "--seed", first["seed"], status=3)
        self.assertEqual((again["status"], again["error"]), ("fault", first["error"]))

    def test_faults_are_not_called_nothing_to_fix(self):
        self.write(SHORT_DECK)
        self.assertIn("Mend what stops the runs", self.summary("--runs", 40, "--fix", "fixed.yaml", status=3))

    def test_livelocks_alone_leave_the_probability_unknown(self):
        self.write(LIVELOCK)
        results = self.jams("--runs", 1, "--fix", "fixed.yaml", status=3)
        self.assertEqual((results["probability"], results["interval"], results["fixed"]), (None, [0, 1], None))
        self.assertEqual([run["status"] for run in results["stopped"]], ["livelock"])


class NoFix(JamsCase):
    WORDS = ("--runs", 20, "--fix", "fixed.yaml")

    def test_the_budget_ends_the_search_alike_for_any_workers(self):
        self.write(OVERFED)
        results = self.jams(*self.WORDS, "--budget", 50, "--jobs", 1)
        self.assertEqual((results["fixed"], results["budget_spent"], results["search_runs"]), (None, True, 50))
        self.assertEqual(results, self.jams(*self.WORDS, "--budget", 50, "--jobs", 3))
        self.assertGreater(self.jams(*self.WORDS, "--budget", 100)["layouts_tried"], results["layouts_tried"])

    def test_it_says_so_and_leaves_an_earlier_file(self):
        self.write(OVERFED)
        (self.folder / "fixed.yaml").write_text("earlier")
        summary = self.summary(*self.WORDS, "--budget", 50)
        self.assertIn("none was found", summary)
        self.assertIn("--budget 100", summary)
        self.assertEqual((self.folder / "fixed.yaml").read_text(), "earlier")

    def test_no_conveyor_stands_in_for_a_car(self):
        self.write(TIED_AT_A_CAR)
        results = self.jams(*self.WORDS)
        self.assertIn("car", results["cycles"][0]["cycle"])
        self.assertEqual((results["fixed"], results["budget_spent"]), (None, False))

    def test_slips_are_refused_even_if_nothing_would_be_written(self):
        self.write(SHORT_DECK)
        for words, cause in [
            (("--fix", "plant.yaml"), "is read from"),
            (("--fix", "."), "directory"),
            (("--fix", "none/fixed.yaml"), "none/fixed.yaml: cannot write it"),
            (("--fix", "same", "--json", "./same"), "two outputs"),
            (("--fix", "fixed.yaml", "--budget", 0), "--budget"),
            (("--budget", 100), "add --fix"),
        ]:
            self.assertIn(cause, self.refusal(ROUSE, "jams", "plant.yaml", *words))


class Fix(JamsCase):
    def fix(self, *words, most=1):
        """The text of the new layout, once it has run without a jam on other seeds, and with no option."""
        results = self.jams("--runs", 100, "--fix", "fixed.yaml", *words)
        self.assertIn(len(results["fixed"]["added"]), range(1, most + 1))
        again = self.document(ROUSE, "jams", "fixed.yaml", "--runs", 200, "--seed", 77)["results"]
        self.assertEqual((again["probability"], again["failed"]), (0, 0))
        self.assertGreater(again["throughput_per_hour"], 0.85 * results["throughput_per_hour"])
        return (self.folder / "fixed.yaml").read_bytes().decode("utf-8-sig")

    def test_comments_line_ends_and_build_are_kept(self):
        self.write(CROSSING.replace("\n", "\r\n"))
        text = self.fix()
        for kept in ("# Two flows", "lane  # the last\r\n", "# How they are joined", "# east", "# west"):
            self.assertIn(kept, text)
        self.assertEqual(text.count("\n"), text.count("\r\n"))
        self.assertEqual(text.count("speed: 1 m/s, gap: 0.1 m"), 2)

    def test_a_layout_that_has_not_jammed_is_proved_beyond_the_budget(self):
        self.write(CROSSING)
        words = ("--runs", 20, "--fix", "fixed.yaml")
        unbounded = self.jams(*words)
        self.assertEqual(self.jams(*words, "--budget", unbounded["search_runs"] - 1999), unbounded)

    def test_a_new_link_slips_like_the_one_that_it_doubles(self):
        self.write(CROSSING + "  - {from: a, to: b, slip: true}\n  - {from: b, to: a, slip: true}\n")
        self.assertRegex(self.fix(), r"added_\w+.*slip: true")

    def test_ring_of_patterns_is_opened(self):
        self.write(RING)
        self.fix(most=2)

    def test_json_stays_json_and_ids_stay_text(self):
        box = {"length": "0.4 m", "width": "0.4 m", "height": "0.4 m"}
        equipment = [
            {"id": "in[1..2]", "kind": "source", "load": "box", "every": "exp(1.2 s)", "to": "out[i]"},
            {"id": "out[1..2]", "kind": "sink"},
            *({"id": name, "kind": "roller", "length": "1.8 m", "speed": "1 m/s"} for name in ("007", "a, #b")),
        ]
        flow = ["in1 -> 007 -> a, #b -> out1", "in2 -> a, #b -> 007 -> out2"]
        self.write(json.dumps({"loads": {"box": box}, "equipment": equipment, "flow": flow}, indent=2))
        self.assertEqual(json.loads(self.fix("--until", "50s"))["until"], "50s")

    def test_other_encoding_is_read(self):
        self.write(CROSSING.replace("lane", "полоса").replace("east", "восток"), "cp1251")
        self.assertIn("# восток", self.fix("--encoding", "cp1251"))

    def test_settings_are_written_into_it(self):
        self.write(CROSSING)
        text = self.fix("--set", "lane.speed=1.25 m/s", "--set", "in2.every=exp(0.9 s)", "--until", "40s")
        self.assertEqual((text.count("1.25 m/s"), text.count("exp(0.9 s)"), text.count("exp(1.2 s)")), (2, 1, 1))
        self.assertIn("until: 40s", text)

    def test_workers_and_saved_runs_change_nothing(self):
        self.write(CROSSING)
        words = ("--runs", 50, "--fix", "fixed.yaml", "--journal", "saved")
        self.assertEqual(self.jams(*words, "--jobs", 1), self.jams(*words, "--resume", "--jobs", 3))
        self.assertEqual(self.jams(*words[:4], "--jobs", 3), self.jams(*words, "--resume"))

    @unittest.skipUnless("MPIRUN" in os.environ, "needs MPI")
    def test_ranks_change_nothing(self):
        self.write(CROSSING)
        words = ("--runs", 50, "--fix", "fixed.yaml")
        self.prepare_for_ranks()
        self.execute(*MPIRUN, "-n", 3, ROUSE, "jams", "plant.yaml", *words, "--mpi", "--json", "ranks.json")
        self.assertEqual(json.loads((self.folder / "ranks.json").read_text())["results"], self.jams(*words))


if __name__ == "__main__":
    unittest.main()
