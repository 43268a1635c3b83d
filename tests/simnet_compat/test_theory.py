"""SIMNET II networks against queueing theory, against Pilgrim, and against their own balances."""

import json
import random
import unittest

from browser import EXAMPLES
from networks import NetworkCase

PILGRIM = """#include <Pilgrim.h>
forward
{
    modbeg("Tandem", 6, %g, 1, none, none, none, none, 2);
    ag("IN", 1, none, %s, 1, zero, zero, 2);
    network(dummy, dummy)
    {
        top(2): queue("Q1", none, 3); place;
        top(3): serv("F1", 2, none, %s, 1.6, zero, zero, 4); place;
        top(4): queue("Q2", none, 5); place;
        top(5): serv("F2", 1, none, %s, %g, zero, zero, 6); place;
        top(6): term("OUT"); place;
        fault(123);
    }
    return 0;
}
"""


class Theory(NetworkCase):
    def metrics(self, model, until, *words):
        study = self.document("study", model, "--runs", 16, "--until", until, *words)
        return study["results"]["points"][0]["metrics"]

    def expect(self, text, until, expected):
        """Each value must lie within twice the 95% interval, which must be within 4% of it."""
        metrics = self.metrics(self.write("model.sim", text), until, "--warmup", until / 50)
        for name, value in expected.items():
            low, high = metrics[name]["interval"]
            self.assertLess(high - low, 0.08 * value, name)
            self.assertAlmostEqual(metrics[name]["mean"], value, delta=high - low, msg=name)

    def expect_queue(self, interval, service, until, length, wait):
        text = f"IN *S;{interval}:\nQ *Q:\nF *F;;{service}:\n"
        self.expect(text, until, {"nodes.Q.mean_length": length, "nodes.Q.mean_wait": wait})

    def test_two_servers(self):
        self.expect_queue("EX(1/8)", "EX(1/5);2", 8000, 2.844444, 0.355556)

    def test_three_servers(self):
        self.expect_queue("EX(5)", "EX(10);3", 200_000, 0.888889, 4.444444)

    def test_constant_service(self):
        self.expect_queue("EX(1.25)", "1", 60_000, 1.6, 2)

    def test_erlang_service(self):
        self.expect_queue("EX(1.25)", "EX(0.5)+EX(0.5)", 80_000, 2.4, 3)

    def test_a_finite_queue_loses_its_share(self):
        expected = {"nodes.Q.mean_length": 0.787970, "nodes.Q.mean_wait": 0.206951}
        expected["nodes.IN.destroyed"] = 0.048120 * 4 * 9800
        self.expect("IN *S;EX(1/4):\nQ *Q;4:\nF *F;;EX(1/6):\n", 10_000, expected)

    def test_two_classes_without_preemption(self):
        text = """$DIMENSION;ENTITY(99),A(2):
            $VARIABLES: HIGH;OBS.BASED;TRANSIT(1):
                        LOW;OBS.BASED;TRANSIT(1):
            $BEGIN:
            S1 *S;EX(4);;1:
               *B;Q;;A(2)=1%:
            S2 *S;EX(4);;1:
               *B;Q;;A(2)=2%:
            Q  *Q;/d/LO(2):
            F  *F;;A(2):
               *B;TERM/C;A(2)=1?;;HIGH%:
               *B;TERM/L;;;LOW%:
            $END:"""
        self.expect(text, 60_000, {"variables.HIGH.mean": 11 / 6, "variables.LOW.mean": 16 / 3})

    def test_machines_and_repairers(self):
        for repairers, throughput in enumerate([4.997980, 8.816113, 9.766960], 1):
            text = f"S *S;/m/MULT=22;/L/LIM=1:\nUP *A;EX(2):\nQ *Q:\nF *F;;EX(0.2);{repairers};goto-UP:\n"
            self.expect(text, 2000, {"nodes.F.out": throughput * 1960})

    def test_tandem_stations_block_after_service(self):
        for count, throughput in [(2, 2 / 3), (3, 22 / 39), (4, 4024 / 7817)]:
            stations = "".join(f"F{k} *F;;EX(1){';goto-Q' * (k == count)}:\n" for k in range(1, count + 1))
            self.expect("S *S;/m/MULT=9;/L/LIM=1:\nQ *Q:\n" + stations, 20_000, {"nodes.F1.out": throughput * 19_600})

    def test_a_network_of_fixed_times_is_the_same_in_pilgrim(self):
        ours = self.nodes("IN *S;1:\nQ1 *Q:\nF1 *F;;1.6;2:\nQ2 *Q:\nF2 *F;;1.25:\n", 1000.5)
        self.write("model.c", PILGRIM % (1000.5, "none", "none", "none", 1.25))
        theirs = {node["name"]: node for node in self.document("run", "model.c")["results"]["nodes"].values()}
        for name in ["Q1", "F1", "Q2", "F2"]:
            self.assertEqual((ours[name]["in"], ours[name]["residing"]), (theirs[name]["count"], theirs[name]["left"]))
        self.assertAlmostEqual(ours["Q2"]["mean_wait"], theirs["Q2"]["mean_time"])
        self.assertAlmostEqual(ours["F2"]["load"], theirs["F2"]["load"])

    def test_a_random_network_is_the_same_in_pilgrim(self):
        self.write("model.sim", "IN *S;EX(1):\nQ1 *Q:\nF1 *F;;EX(1.6);2:\nQ2 *Q:\nF2 *F;;EX(0.7):\n")
        self.write("model.c", PILGRIM % (40_000, "expo", "expo", "expo", 0.7))
        ours, theirs = self.metrics("model.sim", 40_000), self.metrics("model.c", 40_000)
        for name, number in [("Q1", 2), ("Q2", 4)]:
            one, other = ours[f"nodes.{name}.mean_wait"], theirs[f"nodes.{number}.mean_time"]
            self.assertLess(
                max(one["interval"][0], other["interval"][0]), min(one["interval"][1], other["interval"][1])
            )

    def test_the_port_loads_its_berths_by_littles_law(self):
        nodes = self.document("run", EXAMPLES / "simnet/port.sim")["results"]["nodes"]
        self.assertAlmostEqual(nodes["TIPPLER"]["mean_busy"], 40 / 200 * 0.6 / 10 * 65, delta=0.02)
        self.assertAlmostEqual(nodes["CRANES"]["mean_busy"], 40 / 200 * 0.4 / 10 * 180, delta=0.04)

    def test_the_depot_keeps_its_fleet_and_a_second_repair_stall_helps(self):
        depot = EXAMPLES / "simnet/depot.sim"
        nodes = self.document("run", depot)["results"]["nodes"]
        self.assertAlmostEqual(sum(node.get("mean_length", node.get("mean_busy", 0)) for node in nodes.values()), 12)
        self.write("better.sim", depot.read_text().replace("EX(4):", "EX(4);2:"))
        gain = self.document("compare", depot, "better.sim", "--runs", 8)["results"]["metrics"]
        self.assertGreater(gain["variables.ON.LINE.mean"]["interval"][0], 0)


def random_network(seed):
    draw = random.Random(seed)
    kinds = [draw.choice("QFFA") for _ in range(draw.randint(2, 8))]
    lines = [f"S *S;EX({draw.choice([0.3, 1, 3])});/L/LIM=300:"]
    for at, kind in enumerate(kinds):
        time = draw.choice(["0.5", "EX(1)", "UN(0,2)"])
        order = draw.choice(["FIFO", "LIFO", "RAN"])
        fields = {"Q": f"{draw.randint(1, 4)};;{order}", "F": f";{time};{draw.randint(1, 3)}", "A": time}[kind]
        ways = [f"N{to}" for to, other in enumerate(kinds) if to != at and (kind, other) != ("Q", "Q")] + ["TERM"]
        ways = draw.sample(ways, min(len(ways), draw.randint(1, 2)))
        if len(ways) == 2 and "TERM" not in ways and draw.random() < 0.5:
            rule = draw.choice(["POR", "ROT", "RAN", "HBC", "LBC", "HIC", "LIC"])
            lines.append(f"N{at} *{kind};{fields};/s/{rule}({','.join(ways)}):")
        else:
            lines += [f"N{at} *{kind};{fields}:", *(f"*B;{way}/{1 / len(ways)}:" for way in ways)]
    return "\n".join(lines)


class Balances(NetworkCase):
    def test_random_networks_lose_no_transaction_and_overfill_no_node(self):
        jams = 0
        for seed in range(150):
            with self.subTest(seed=seed):
                child = self.start("run", self.write("model.sim", random_network(seed)), "--until", 200, "--json", "o")
                child.communicate()
                self.assertIn(child.returncode, (0, 3))
                outcome = json.loads((self.folder / "o").read_text())
                self.assertIn(outcome["status"], ("ok", "jam"))
                jams += outcome["status"] == "jam"
                nodes = outcome["results"]["nodes"]
                routes = [route for node in nodes.values() for route in node["routes"]]
                for name, node in nodes.items():
                    self.assertEqual(node["in"], node["out"] + node["residing"] + node["destroyed"])
                    self.assertEqual(node["out"], sum(route["count"] for route in node["routes"]))
                    self.assertLessEqual(node.get("most", 0), node.get("capacity") or node.get("servers") or 300)
                    if name != "S" and outcome["status"] == "ok":
                        self.assertEqual(node["in"], sum(route["count"] for route in routes if route["to"] == name))
        self.assertTrue(0 < jams < 100, jams)


if __name__ == "__main__":
    unittest.main()
