"""Road changes that netconvert builds, with SUMO running the files that `rouse improve` writes."""

import shutil
import statistics
import unittest
import xml.etree.ElementTree as xml

from studies import ROUSE, StudyCase

ARMS = {"w": (-1, 0), "s": (0, -1), "e": (1, 0), "n": (0, 1)}  # in the order in which a roundabout passes them
OFFLINE = ["--xml-validation", "never", "--xml-validation.net", "never"]
# Seconds of demand, for four runs to tell a roundabout from a retimed signal that is some 2 s a trip behind it.
LONG_ENOUGH = 7200
OPTIONS = """<configuration><net-file value="town.net.xml"/><route-files value="town.rou.xml"/>
    <additional-files value="town.add.xml"/></configuration>"""
BUS_STOP = '<busStop id="stop" lane="e.out_0" startPos="100" endPos="120"/>'
BUS = """<vehicle id="bus" depart="0"><route edges="w.in e.out"/><stop busStop="stop" duration="5"/></vehicle>"""


def node(name, x, y, kind="priority"):
    return f'<node id="{name}" x="{x}" y="{y}" type="{kind}"/>'


def edge(name, start, end, lanes=1):
    return f'<edge id="{name}" from="{start}" to="{end}" speed="13" numLanes="{lanes}"/>'


def arms(inner, lanes_out=1):
    """`inner` names the node at which an arm ends."""
    nodes = "".join(node(arm, 300 * x, 300 * y) for arm, (x, y) in ARMS.items())
    edges = (edge(f"{arm}.in", arm, inner(arm)) + edge(f"{arm}.out", inner(arm), arm, lanes_out) for arm in ARMS)
    return nodes, "".join(edges)


def crossing(lanes_out=1):
    nodes, edges = arms(lambda arm: "middle", lanes_out)
    return nodes + node("middle", 0, 0, "traffic_light"), edges


def roundabout():
    nodes, edges = arms(lambda arm: f"{arm}.ring")
    nodes += "".join(node(f"{arm}.ring", 15 * x, 15 * y) for arm, (x, y) in ARMS.items())
    edges += "".join(edge(f"ring.{a}", f"{a}.ring", f"{b}.ring") for a, b in zip("wsen", "senw"))
    return nodes, edges + '<roundabout nodes="w.ring s.ring e.ring n.ring" edges="ring.w ring.s ring.e ring.n"/>'


@unittest.skipUnless(shutil.which("netconvert"), "needs SUMO's netconvert")
class RoadChanges(StudyCase):
    def write(self, name, text):
        (self.folder / name).write_text(text, encoding="utf-8")

    def build(self, name, nodes, edges, *words):
        self.write("plain.nod.xml", f"<nodes>{nodes}</nodes>")
        self.write("plain.edg.xml", f"<edges>{edges}</edges>")
        plain = ["-n", "plain.nod.xml", "-e", "plain.edg.xml"]
        self.execute("netconvert", *OFFLINE, *plain, "--no-turnarounds", "-o", name, *words)

    def improve(self, flows, *words, roadside="", vehicles="", end=600):
        """`flows` has the vehicles an hour from one arm to another."""
        demand = "".join(
            f'<flow id="{a}{b}" end="{end}" period="exp({rate / 3600})" departLane="best" departSpeed="max">'
            f'<route edges="{a}.in {b}.out"/></flow>'
            for (a, b), rate in flows.items()
        )
        self.write("town.rou.xml", f"<routes>{BUS}{vehicles}{demand}</routes>")
        self.write("town.add.xml", f"<additional>{BUS_STOP}{roadside}</additional>")
        self.write("town.sumocfg", OPTIONS)
        return self.document(ROUSE, "improve", "town.sumocfg", "--out", "new", "--budget", 150, *words)["results"]

    def written(self, name):
        return xml.parse(self.folder / "new" / name).getroot()

    def delay_in_sumo(self, config):
        if not shutil.which("sumo"):
            self.skipTest("needs SUMO")
        self.execute("sumo", "-c", config, *OFFLINE, "--xml-validation.routes", "never", "--tripinfo-output", "t.xml")
        trips = xml.parse(self.folder / "t.xml").findall("tripinfo")
        self.assertEqual([trip.get("stopTime") for trip in trips if trip.get("id") == "bus"], ["5.00"])
        return statistics.mean(float(trip.get("timeLoss")) + float(trip.get("departDelay")) for trip in trips)

    def test_an_approach_beyond_the_capacity_of_one_lane_gets_another(self):
        for side in [], ["--lefthand"]:
            self.build("town.net.xml", *crossing(lanes_out=2), *side)
            results = self.improve({"we": 1900, "ns": 400}, "--lanes", 1)
            self.assertEqual((results["chosen"], results["changes"][0]["edge"]), ("Add a lane to w.in", "w.in"))
            network = self.written("improved.net.xml")
            lanes = [len(network.findall(f"edge[@id='{arm}.in']/lane")) for arm in ARMS]
            self.assertEqual(lanes, [2, 1, 1, 1])
            before, after = xml.parse(self.folder / "town.net.xml"), self.written("improved.add.xml")
            self.assertEqual(*([phase.get("state") for phase in root.iter("phase")] for root in (before, after)))
            self.assertLess(self.delay_in_sumo("new/improved.sumocfg"), self.delay_in_sumo("new/retimed.sumocfg"))

    def test_a_busy_turn_gets_the_new_lane_to_itself(self):
        self.build("town.net.xml", *crossing(lanes_out=2))
        self.improve({"we": 900, "wn": 300, "ew": 600, "ns": 200}, "--lanes", 1)
        links = self.written("improved.net.xml").findall("connection[@from='w.in']")
        served = {(link.get("fromLane"), link.get("to")) for link in links}
        self.assertEqual(served, {("0", "s.out"), ("0", "e.out"), ("1", "n.out")})

    def test_a_roundabout_beats_signals_in_light_traffic(self):
        self.build("town.net.xml", *crossing())
        self.build("round.net.xml", *roundabout())
        flows = {pair: 100 for pair in ("we", "ew", "ns", "sn", "wn")}
        # The roundabout has no place for this loop. The bus must keep its stop, which has the same id.
        loop = '<inductionLoop id="stop" lane=":middle_1_0" pos="1" period="60" file="loop.xml"/>'
        results = self.improve(flows, "--lanes", 0, "--candidate", "round.net.xml", roadside=loop, end=LONG_ENOUGH)
        self.assertEqual(results["chosen"], "Build round.net.xml")
        left_turn = self.written("improved-2.rou.xml").find("flow[@id='wn']/route")
        self.assertEqual(left_turn.get("edges"), "w.in ring.w ring.s ring.e n.out")
        self.assertLess(self.delay_in_sumo("new/improved.sumocfg"), self.delay_in_sumo("town.sumocfg"))

    def test_a_trip_and_a_flow_with_one_id_keep_their_own_ways(self):
        self.build("town.net.xml", *crossing())
        self.build("round.net.xml", *roundabout())
        namesake = '<trip id="wn" depart="0" from="s.in" to="w.out"/>'
        flows = {pair: 100 for pair in ("we", "ew", "ns", "sn", "wn")}
        self.improve(flows, "--lanes", 0, "--candidate", "round.net.xml", vehicles=namesake, end=LONG_ENOUGH)
        demand = self.written("improved-2.rou.xml")
        self.assertEqual([demand.find("trip").get(end) for end in ("from", "to")], ["s.in", "w.out"])
        self.assertEqual(demand.find("flow[@id='wn']/route").get("edges"), "w.in ring.w ring.s ring.e n.out")


if __name__ == "__main__":
    unittest.main()
