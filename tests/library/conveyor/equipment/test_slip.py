"""Hand-overs at which a load slips from one speed to another."""

import random
import unittest

from plants import PlantCase, layout


def pair(first, second, arrivals="every: 0 s", kind="belt", slip="true"):
    equipment = [
        f"id: in, kind: source, load: box, first: 0 s, {arrivals}",
        f"id: a, kind: belt, length: 10 m, speed: {first} m/s",
        f"id: b, kind: {kind}, length: 10 m, speed: {second} m/s",
        "id: out, kind: sink",
    ]
    return layout(equipment, ["in -> a", f"{{from: a, to: b, slip: {slip}}}", "b -> out"])


def random_line(draw):
    equipment = [f"id: in, kind: source, load: box, every: exp({draw.choice([0.2, 3])} s), limit: 30"]
    flow, ramped = ["in -> c0"], False
    count = draw.randint(2, 5)
    for at in range(count):
        if at > 0:
            flow.append(f"{{from: c{at - 1}, to: c{at}, slip: {not ramped and draw.random() < 0.7}}}")
        ramped = draw.random() < 0.3
        keys = f"length: 3 m, speed: {draw.choice([0.3, 1, 2])} m/s, gap: {draw.choice([0, 0.2])} m"
        equipment.append(
            f"id: c{at}, kind: {draw.choice(['belt', 'belt', 'roller'])}, {keys}" + ", accel: 1 m/s2" * ramped
        )
    equipment.append(f"id: out, kind: sink, time: exp({draw.choice([0.1, 5])} s)")
    box = f"box: {{length: uniform(0.3 m .. {draw.choice([1, 4])} m), width: 0.4 m, height: 0.1 m}}"
    return layout(equipment, flow + [f"c{count - 1} -> out"], box)


class Slip(PlantCase):
    def test_a_load_takes_the_new_speed_as_its_front_edge_crosses(self):
        for kind in "belt", "roller":
            results = self.results(pair(0.5, 2, "every: 0 s, limit: 1", kind))
            self.assertAlmostEqual(results["lead_time"]["mean"], 20 + 5, places=6)
        results = self.results(pair(0.5, 2, "every: 0 s, limit: 1", slip="false"))
        self.assertAlmostEqual(results["lead_time"]["mean"], 20 + 2 + 4.5, places=6)

    def test_a_faster_belt_pulls_gaps_and_neither_slows(self):
        results = self.results(pair(0.5, 2, "every: 2 s, limit: 50"))
        self.assertAlmostEqual(results["lead_time"]["max"], 25, places=5)

    def test_a_slower_belt_closes_gaps_and_neither_slows(self):
        results = self.results(pair(2, 0.5, "every: 2.5 s, limit: 50"))
        self.assertAlmostEqual(results["lead_time"]["max"], 25, places=5)

    def test_loads_that_would_touch_hold_the_faster_belt_back(self):
        self.assertAlmostEqual(self.per_hour(pair(2, 0.5), "out"), 1800, places=2)

    def test_a_ramped_feeder_is_refused(self):
        self.assertIn("has an accel", self.refusal(pair(1, 2).replace("speed: 1 m/s", "speed: 1 m/s, accel: 1 m/s2")))

    def audit(self):
        pieces = {}
        for time, rows in self.moments().items():
            fronts = []
            for since, start, speed, accel, length in pieces.values():
                fronts.append((start + (speed + accel * (time - since) / 2) * (time - since), length))
            for (front, length), (behind, _) in zip(fronts, fronts[1:]):
                self.assertGreater(front - length - behind, -1e-5, time)
            for row in rows:
                if row["equipment"] == "out":
                    del pieces[row["load"]]
                    continue
                start = 3 * int(row["equipment"][1]) + float(row["position"])
                pieces[row["load"]] = (time, start, *(float(row[key]) for key in ("speed", "accel", "length")))

    def test_on_random_lines_every_load_arrives_and_none_runs_into_another(self):
        for seed in range(150):
            with self.subTest(seed=seed):
                results = self.results(random_line(random.Random(seed)), "--trace", "trace.csv")
                self.assertEqual(results["delivered"], 30)
                self.audit()


if __name__ == "__main__":
    unittest.main()
