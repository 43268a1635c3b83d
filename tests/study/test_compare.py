"""`compare`: paired differences and their verdicts."""

import statistics
import unittest

from studies import DICE, StudyCase


class Compare(StudyCase):
    def test_pairing_shows_a_shift_far_below_the_spread(self):
        for shift, verdict in (0.5, "higher"), (-0.5, "lower"):
            metrics = self.document(DICE, "compare", "--set-b", f"shift={shift}")["results"]["metrics"]
            self.assertEqual((metrics["value"]["interval"], metrics["value"]["verdict"]), ([shift, shift], verdict))
            self.assertEqual(metrics["spin"]["verdict"], "same")

    def test_interval_is_of_the_differences(self):
        differences = [999 - 2 * (seed // 1000 % 1000) for seed in self.seeds(10)]
        mean, half_width = statistics.mean(differences), 2.262157 * statistics.stdev(differences) / 10**0.5
        metric = self.document(DICE, "compare", "--set-b", "mirror=yes")["results"]["metrics"]["spin"]
        self.assertAlmostEqual(metric["difference"], mean)
        self.assertAlmostEqual(metric["interval"][1], mean + half_width, places=3)
        self.assertLess(abs(mean), half_width)
        self.assertEqual(metric["verdict"], "unclear")

    def test_verdicts_are_in_plain_words(self):
        text = self.execute(DICE, "compare", "--set-b", "mirror=yes", "--set-b", "shift=50").stdout
        for line in r"value .* B is [\d.]+% higher", "spin .* no clear difference", "faces .* the same in every run":
            self.assertRegex(text, line)
        self.assertIn("B: It is loaded by 50.", text)

    def test_pair_counts_only_if_both_end_well(self):
        kept = [seed % 1000 for seed in self.seeds(40) if seed % 3 and seed % 5]
        words = "--runs 40 --mishap jam --every 3 --set-b mishap=kill --set-b every=5".split()
        results = self.document(DICE, "compare", *words, status=3)["results"]
        self.assertEqual(results["pairs"], len(kept))
        for side in "ab":
            self.assertAlmostEqual(results["metrics"]["value"][side], statistics.mean(kept))

    def test_stopping_early_has_its_own_verdict(self):
        words = DICE, "compare", *"--runs 40 --mishap jam --every 2 --set-b mishap=none".split()
        self.assertEqual(self.document(*words)["results"]["stops"], "lower")
        self.assertIn("B stops less often", self.execute(*words).stdout)

    def test_seed_cannot_vary(self):
        self.assertIn("every run has its own", self.refusal(DICE, "compare", "--set-b", "seed=2"))

    def test_it_needs_something_to_compare_with(self):
        self.assertIn("nothing to compare with", self.refusal(DICE, "compare"))


if __name__ == "__main__":
    unittest.main()
