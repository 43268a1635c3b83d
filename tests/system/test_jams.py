"""Jams that run through the parts of a system."""

import unittest

from systems import SystemCase

PRESS = """loads: {pallet: {length: 1 m, width: 0.8 m, height: 0.5 m}}
equipment:
  - {id: new, kind: source, load: pallet, every: 30 s}
  - {id: back, kind: source, load: pallet, every: 30 s}
  - {id: line, kind: roller, length: 3 m, speed: 1 m/s}
  - {id: out, kind: sink, time: 5 s}
flow: [new -> line -> out, back -> line]
"""
WASH = """loads: {pallet: {length: 1 m, width: 0.8 m, height: 0.5 m}}
equipment:
  - {id: in, kind: source, load: pallet, every: 30 s}
  - {id: line, kind: roller, length: 2 m, speed: 1 m/s}
  - {id: out, kind: sink, time: 5 s}
flow: [in -> line -> out]
"""


class Rings(SystemCase):
    def ring(self):
        parts = {"press": self.write("press.yaml", PRESS), "wash": self.write("wash.yaml", WASH)}
        return self.system(parts, "press.out -> wash.in", "wash.out -> press.back", name="ring.yaml")

    def test_two_plants_lock_once_their_seven_places_are_full(self):
        document = self.document("run", self.ring(), status=3)
        jam = document["results"]["jam"]
        self.assertEqual((document["status"], document["results"]["in_system"]), ("jam", 7))
        self.assertTrue(210 < jam["time"] < 240, jam["time"])
        self.assertEqual(jam["cycle"], ["press.back", "press.line", "press.out", "wash.in", "wash.line", "wash.out"])
        self.assertEqual([wait["waits_for"] for wait in jam["waits"]], jam["cycle"][1:] + jam["cycle"][:1])
        self.assertRegex(self.finish(self.start("run", "ring.yaml"), 3)[0], r"pallet#\d+ +press\.out +wash\.in")

    def test_six_pallets_go_round_for_ever(self):
        self.assertNotIn("jam", self.results(self.ring(), "--set", "press.new.limit=6"))

    def test_the_outermost_system_names_a_jam_within_an_inner_one(self):
        results = self.document("run", self.system({"hall": self.ring()}), status=3)["results"]
        self.assertEqual(results["jam"]["cycle"][0], "hall.press.back")
        self.assertNotIn("jam", results["parts"]["hall"])

    def test_a_ring_through_a_part_whose_output_holds_any_number_keeps_moving(self):
        network = self.write("desk.sim", "S *S;1:\nQ *Q;1:\nF *F;;2;goto-TERM:\n")
        for part, couplings in [
            (f"{{file: {network}, unit: 1 s}}", ["press.out -> other.S", "other.F -> press.back"]),
            (self.town(), ["press.out -> other.lorries -> press.back"]),
        ]:
            site = self.system({"press": self.write("press.yaml", PRESS), "other": part}, *couplings)
            passed = [self.results(site, "--until", until)["couplings"][1]["count"] for until in ("1h", "2h")]
            self.assertGreater(passed[1], passed[0] + 100)


if __name__ == "__main__":
    unittest.main()
