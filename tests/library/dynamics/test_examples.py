"""The examples of system dynamics, against their closed forms and balances."""

import json
import math
import unittest

from browser import EXAMPLES, FolderCase

LAYOUT = EXAMPLES / "dynamics/tank.yaml"


class Examples(FolderCase):
    def tank(self, command, *words):
        output, _ = self.finish(self.start(command, LAYOUT, "--json", "-", *words, program="TANK"))
        return json.loads(output)["results"]

    def test_board_cools_by_two_exponentials(self):
        expected = 600 + 600 * math.log(70 * math.exp(-600 / 1800) / 15)
        self.assertEqual(self.finish(self.start(program="COOLING"))[0], f"cool enough after {expected:.1f} s\n")

    def test_the_tank_holds_what_the_drums_brought_less_what_drained(self):
        results = self.tank("run", "--set", "dock.limit=40")
        self.assertEqual(results["delivered"], 40)
        self.assertAlmostEqual(
            results["flows"]["outflow"]["total"] + results["stocks"]["litres"]["value"], 40 * 200, places=6
        )

    def test_a_high_level_holds_the_drums_and_a_low_one_frees_them(self):
        results = self.tank("run", "--set", "dock.every=0 s")
        self.assertTrue(1500 < results["stocks"]["litres"]["max"] < 1500 + 200)
        late = [litres for time, litres in results["series"][0]["points"] if time > 1000]
        self.assertAlmostEqual(min(late), 1100, delta=15)

    def test_a_study_finds_that_the_outflow_equals_the_supply(self):
        metrics = self.tank("study", "--runs", "40", "--warmup", "1 h", "--set", "dock.every=exp(100 s)")
        low, high = metrics["points"][0]["metrics"]["flows.outflow.mean_rate"]["interval"]
        self.assertTrue(low < 200 / 100 < high < low + 0.5, (low, high))


if __name__ == "__main__":
    unittest.main()
