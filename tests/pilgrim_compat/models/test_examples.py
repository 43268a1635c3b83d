"""The Pilgrim examples, run by the command. BUILD names the Meson build folder."""
import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

ROUSE = Path(os.environ["BUILD"]).resolve() / "cli/rouse"
EXAMPLES = Path(__file__).resolve().parents[3] / "examples/pilgrim"


def nodes_of(example):
    """The figures by the nodes' names. The report and the compiled model go to a folder that is thrown away."""
    with tempfile.TemporaryDirectory() as folder:
        command = [ROUSE, "run", EXAMPLES / example, "--json", "-"]
        printed = subprocess.check_output(command, cwd=folder, env={**os.environ, "XDG_CACHE_HOME": folder})
    return {node["name"]: node for node in json.loads(printed)["results"]["nodes"].values()}


def cents(money):
    return round(100 * money)


class Examples(unittest.TestCase):
    def test_the_bank_waits_as_erlang_and_cobham_say(self):
        nodes = nodes_of("bank.c")
        all_busy, between_services = 4 / 9, 4 / 3
        self.assertAlmostEqual(nodes["Line"]["mean_time"], all_busy * between_services / (1 - 2 / 3), delta=0.12)
        business_wait = all_busy * between_services / (1 - 2 / 15)
        self.assertAlmostEqual(nodes["Business done"]["mean_time"], 4 + business_wait, delta=0.09)

    def test_the_repair_shop_keeps_its_machines_and_has_the_throughput_of_its_markov_chain(self):
        nodes = nodes_of("repair_shop.c")
        self.assertEqual(sum(nodes[name]["left"] for name in ("Working", "Broken", "Repair")), 22)
        self.assertAlmostEqual(nodes["Repair"]["count"] / 20000, 8.816113, delta=0.09)

    def test_the_firm_conserves_its_money_and_pays_for_each_lot(self):
        nodes = nodes_of("firm.cpp")
        total = sum(cents(nodes[name]["saldo"]) for name in ("Bank account", "Customers", "Supplier"))
        self.assertEqual(total, cents(2_005_000))
        self.assertEqual(cents(nodes["Supplier"]["saldo"]), nodes["Delivery"]["count"] * cents(7999))
        self.assertGreater(nodes["Received"]["count"], 10)

    def test_the_helicopter_is_busy_for_its_flights_and_visits(self):
        nodes = nodes_of("helicopter.c")
        busy = nodes["Helicopter"]["path"] / 180 + nodes["Treated"]["count"] * 0.25
        self.assertAlmostEqual(nodes["Helicopter"]["load"] * 2000, busy + 0.125, delta=0.126)
        self.assertGreater(nodes["Treated"]["count"], 1800)


if __name__ == "__main__":
    unittest.main()
