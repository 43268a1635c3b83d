"""`jams` against theory, and its fixes by running them."""

import json
import os
import unittest

from studies import MPIRUN, ROUSE, StudyCase

# Ciw's deadlock example, as a Markov chain: P(jam by 1) = 0.312732, and the mean time to it is 1.622029.
CIW_LOOP = """
loads: {box: {length: 0.5 m, width: 0.4 m, height: 0.4 m}}
equipment:
  - {id: in, kind: source, load: box, every: exp(0.16666667 s), when_blocked: lose, to: out}
  - {id: buffer, kind: roller, length: 1.4 m, speed: 10000 m/s}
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


class JamsCase(StudyCase):
    def write(self, text, encoding="utf-8"):
        (self.folder / "plant.yaml").write_bytes(text.encode(encoding))

    def jams(self, *words):
        return self.document(ROUSE, "jams", "plant.yaml", *words)["results"]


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
