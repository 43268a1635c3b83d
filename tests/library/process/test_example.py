"""The example that couples models of several kinds, run as a program. DAIRY names it."""
import os
import re
import subprocess
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]


class Dairy(unittest.TestCase):
    def test_the_milk_balances_and_the_farm_is_held_to_what_the_dairy_uses(self):
        command = [os.environ["DAIRY"], ROOT / "examples/coupled/farm.yaml"]
        printed = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
        churns, litres = map(int, re.findall(r"\d+", printed))
        self.assertEqual(1500 + 200 * churns - 3 * 8 * 3600, litres)
        # Left alone, the farm would send 478 churns, and the tank would hold 10,700 litres.
        self.assertLess(litres, 4000)
        self.assertGreater(litres, 0)
        self.assertIn(printed, (ROOT / "docs/process.md").read_text(encoding="utf-8"))


if __name__ == "__main__":
    unittest.main()
