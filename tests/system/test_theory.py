"""Systems against queueing theory, and against the same plant in one piece."""

import random
import unittest

from browser import EXAMPLES
from systems import OFFICE, SPECK, SystemCase


class Theory(SystemCase):
    def metrics(self, *words):
        return self.document("study", *words, "--metric", "*")["results"]["points"][0]["metrics"]

    def expect_near(self, metric, value, width=0.04):
        """The value must lie within twice the 95% interval, which must be within `width` of it."""
        low, high = metric["interval"]
        self.assertLess(high - low, 2 * width * value)
        self.assertAlmostEqual(metric["mean"], value, delta=high - low)

    def tandem(self):
        """An arrival every 2 min, served in 1 min, 75 s and 30 s, with 10 s of travel before the last."""
        parts = {
            "desk": f"{{file: {self.write('desk.sim', 'IN *S;EX(2): LINE *Q: DESK *F;;EX(1);*TERM:')}, unit: 1 min}}",
            "shop": f"{{file: {self.write('shop.c', OFFICE % (1, 7.5))}, unit: 10 s}}",
            "plant": self.line("plant.yaml", sink="exp(30 s)", load=SPECK),
        }
        return self.system(parts, "desk -> shop -> plant", head="until: 400 h")

    def test_by_burke_each_queue_of_a_tandem_is_on_its_own_and_by_little_they_hold_rate_times_time(self):
        metrics = self.metrics(self.tandem(), "--runs", 12, "--warmup", "10h")
        self.expect_near(metrics["ports.desk.outputs.DESK.mean_age"], 120)
        self.expect_near(metrics["ports.shop.outputs.4.mean_age"], 120 + 200)
        self.expect_near(metrics["lead_time.mean"], 120 + 200 + 10 + 10)
        self.expect_near(metrics["throughput_per_hour"], 30)

    def test_littles_law_holds_for_what_is_in_the_system(self):
        metrics = self.metrics(self.tandem(), "--runs", 600, "--until", "6h", "--warmup", "3h")
        self.expect_near(metrics["in_system"], 340 / 120, width=0.1)

    def test_a_line_that_is_cut_in_two_is_a_line_with_a_station(self):
        draws = random.Random(14)
        for _ in range(8):
            every, cut, last = draws.choice([0, 2, 9]), draws.choice([0, 3, 8]), draws.choice([1, 7])
            with self.subTest(every=every, cut=cut, last=last):
                text = (self.folder / self.line("a.yaml", f"every: {every} s", f"{last} s", conveyors=2)).read_text()
                station = f"  - {{id: cut, kind: station, time: {cut} s}}\nflow: [in -> c1 -> cut -> c2"
                whole = self.results(
                    self.write("whole.yaml", text.replace("flow: [in -> c1 -> c2", station)), "--until", "1h"
                )
                halves = {
                    "a": self.line("a.yaml", f"every: {every} s", f"{cut} s"),
                    "b": self.line("b.yaml", sink=f"{last} s"),
                }
                found = self.results(self.system(halves, "a.out -> b.in"))
                self.assertEqual(found["delivered"], whole["delivered"])
                self.assertAlmostEqual(found["lead_time"]["min"], whole["lead_time"]["min"])

    def test_no_entity_is_lost_or_counted_twice_however_parts_are_coupled_and_nested(self):
        draws = random.Random(15)
        self.line("line.yaml", "every: exp(20 s)", "exp(6 s)")
        for _ in range(10):
            pairs = [(a, b) for a in range(5) for b in range(a + 1, 5) if draws.random() < 0.4]
            parts = {f"p{number}": "line.yaml" for number in range(5)}
            self.system(parts, *(f"p{a} -> p{b}" for a, b in pairs), head="inputs: {in: [p0, p2]}", name="hall.yaml")
            found = self.results(self.system({"door": "line.yaml", "hall": "hall.yaml"}, "door -> hall"))
            hall = found["parts"]["hall"]
            last = [hall["parts"][f"p{number}"] for number in range(5) if number not in dict(pairs)]
            self.assertEqual(found["delivered"], sum(part["delivered"] for part in last), pairs)
            self.assertEqual(found["delivered"], hall["delivered"], pairs)
            for totals in found, hall:
                self.assertEqual(totals["created"], totals["delivered"] + totals["in_system"], pairs)

    def test_a_backlog_at_a_source_shows_in_the_whole(self):
        parts = {"a": self.line("a.yaml", "every: 1 s"), "b": self.line("b.yaml", sink="10 s")}
        results = self.results(self.system(parts, "a.out -> b.in"))
        self.assertAlmostEqual(results["waiting"] + results["in_system"] + results["delivered"], 3601, delta=1)
        self.assertGreater(results["waiting"], 3000)

    def test_nesting_and_the_order_of_listing_change_nothing(self):
        parts = {"a": self.line("a.yaml", "every: 4 s"), "b": self.line("b.yaml", sink="5 s"), "c": "b.yaml"}
        flat = self.results(self.system(parts, "a -> b -> c"))
        backward = self.results(self.system(dict(reversed(parts.items())), "b -> c", "a -> b"))
        self.system({"b": "b.yaml", "c": "b.yaml"}, "b -> c", head="inputs: {in: b}", name="hall.yaml")
        nested = self.results(self.system({"a": "a.yaml", "hall": "hall.yaml"}, "a -> hall"))
        self.assertEqual(backward, flat | {"couplings": flat["couplings"][::-1]})
        for key in "created", "delivered", "in_system", "lead_time":
            self.assertEqual(nested[key], flat[key])

    def test_the_example_agrees_with_erlang_and_with_pollaczek_and_khinchine(self):
        words = EXAMPLES / "systems/supply-chain.yaml", "--runs", 12, "--until", "150h", "--warmup", "2h"
        metrics = self.metrics(*words, "--set", "town.scale=0.05")
        office = 60 * (3 + (9 / 14) / (2 / 3 - 1 / 2))
        self.expect_near(metrics["ports.office.outputs.4.mean_age"], office, width=0.1)
        self.expect_near(metrics["ports.plant.outputs.wrapper.mean_age"], office + 60 + 135 + 90, width=0.1)


if __name__ == "__main__":
    unittest.main()
