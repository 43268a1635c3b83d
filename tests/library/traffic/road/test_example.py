"""The crossing example, run as a program. BUILD names the Meson build folder."""
import os
import re
import subprocess
import unittest
from pathlib import Path

BUILD = Path(os.environ["BUILD"])
CARS_AN_HOUR = 700 + 500 + 150 + 100


class Crossing(unittest.TestCase):
    def test_both_controls_serve_the_demand_and_the_one_that_looks_loses_less_time(self):
        printed = subprocess.check_output([BUILD / "examples/traffic/crossing"], text=True)
        fixed, own = re.findall(r"(\d+) cars arrived, and lost ([\d.]+) s each", printed)
        for arrived, _ in (fixed, own):
            self.assertAlmostEqual(int(arrived), CARS_AN_HOUR, delta=4 * CARS_AN_HOUR**0.5)
        self.assertLess(float(own[1]), float(fixed[1]))


if __name__ == "__main__":
    unittest.main()
