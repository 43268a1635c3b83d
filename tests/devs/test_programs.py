"""The kernel's examples and benchmark, run as programs. BUILD names the Meson build folder."""
import json
import os
import re
import subprocess
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ["BUILD"])


def output_of(program, *words):
    command = [BUILD / program, *map(str, words)]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def bench(*words):
    return json.loads(output_of("bench/kernel-bench", *words))


class Examples(unittest.TestCase):
    def setUp(self):
        self.page = (ROOT / "docs/kernel.md").read_text(encoding="utf-8")

    def test_the_queue_agrees_with_pollaczek_khinchine(self):
        load = 0.5
        printed = output_of("examples/kernel/queue")
        self.assertAlmostEqual(float(printed.split()[-1]), load + load**2 / (2 * (1 - load)), delta=0.011)
        self.assertIn(printed, self.page)

    def test_the_first_model_in_the_docs_is_the_queue(self):
        self.assertIn((ROOT / "examples/kernel/queue.c").read_text(encoding="utf-8"), self.page)

    def test_only_the_fast_cart_replans(self):
        log = output_of("examples/kernel/early-interrupt")
        self.assertIn(f"fast: interrupt from door, sleeps until {20 + (100 - 20 * 2)}\n", log)
        self.assertIn(f"slow: interrupt from door, sleeps until {30 * 2}\n", log)
        self.assertIn(log, self.page)


class Manual(unittest.TestCase):
    def test_the_alternating_bit_protocol_takes_the_time_of_geometric_retries(self):
        delay, timeout, arrives = 1, 5, 0.8
        theory = {
            (): 2 * delay + timeout * (1 / arrives**2 - 1),
            ("--set", "monitor=true"): delay * (1 + arrives) / arrives**2,
        }
        for options, time in theory.items():
            study = output_of("examples/kernel/alternating-bit", "study", *options, "--warmup", 100, "--json", "-")
            found = json.loads(study)["results"]["points"][0]["metrics"]["time_a_frame"]["mean"]
            self.assertAlmostEqual(found, time, delta=0.015 * time)

    def test_the_excerpts_are_those_of_the_examples(self):
        for page, example in (("kernel", "alternating_bit"), ("process", "repair_shop")):
            source = (ROOT / f"examples/kernel/{example}.c").read_text(encoding="utf-8")
            text = (ROOT / f"docs/{page}.md").read_text(encoding="utf-8")
            excerpts = re.findall(rf"<!-- {example}.c -->\n```c\n(.*?)```", text, re.DOTALL)
            self.assertTrue(excerpts)
            for excerpt in excerpts:
                self.assertIn(excerpt, source)

    def test_the_repair_shop_is_an_mm2_queue_and_an_inspection_of_no_wait(self):
        load = 0.75
        printed = output_of("examples/kernel/repair-shop")
        self.assertAlmostEqual(float(printed.split()[2]), 15 / (1 - load**2) + 0.01, delta=1)
        self.assertIn(printed, (ROOT / "docs/process.md").read_text(encoding="utf-8"))


class Benchmark(unittest.TestCase):
    def test_devstone_counts_match_the_closed_forms(self):
        for width, depth in ((1, 3), (2, 1), (4, 3), (12, 9)):
            a, b = width - 1, depth - 1
            rows = a * (width + 2) // 2
            chains = (a * b + 1, a * b * width // 2 + 1)
            homod = (b * rows + 1, 1 + b * a * a + (b + a * b * (depth - 2) // 2) * rows)
            expected = {"LI": (a * b + 1, a * b + 1), "HI": chains, "HO": chains, "HOmod": homod}
            for shape, (atomics, each) in expected.items():
                with self.subTest(shape=shape, width=width, depth=depth):
                    got = bench(shape, width, depth, 3)
                    self.assertEqual((got["atomics"], got["internal"], got["external"]), (atomics, 3 * each, 3 * each))

    def test_every_customer_arrives_is_served_and_leaves(self):
        got = bench("mm1", 1000)
        self.assertEqual((got["internal"], got["external"]), (2000, 2000))

    def test_phold_servers_are_busy_about_half_the_time(self):
        self.assertAlmostEqual(bench("phold", 1000, 200_000)["internal"] / 200_000, 0.5, delta=0.03)

    def test_memoryless_waits_end_at_unit_rate(self):
        self.assertAlmostEqual(bench("refine", 100, 200_000)["internal"], 100_000, delta=1500)
        self.assertAlmostEqual(bench("churn", 100, 100_000)["internal"], 100_000, delta=1500)


if __name__ == "__main__":
    unittest.main()
