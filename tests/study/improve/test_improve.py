"""`rouse improve`, on a crossing whose plan starves its busy road."""

import os
import signal
import subprocess
import time
import unittest
import xml.etree.ElementTree as xml
from pathlib import Path
from xml.sax.saxutils import quoteattr

from studies import MPIRUN, PATIENCE_SECONDS, ROUSE, StudyCase, heed_interrupts

SIGNAL = 'a<b>&"c'
NAME = quoteattr(SIGNAL)
PLAN = """<phase duration="10" state="Gr"/><phase duration="4" state="yr"/><phase duration="2" state="rr"/>
    <phase duration="50" state="rG" minDur="12"/><phase duration="3" state="ry"/><phase duration="2" state="rr"/>"""
ACTUATED = """<phase duration="8" state="Gr" minDur="6" maxDur="8"/><phase duration="4" state="yr"/>
    <phase duration="30" state="rG" minDur="20" maxDur="50"/><phase duration="3" state="ry"/>
    <param key="max-gap" value="4"/>"""
DEMAND = """<routes><vType id="car" color="red"/><route id="main" edges="in out"/>
    <flow id="busy" type="car" route="main" end="600" period="exp(0.2)"/>
    <flow id="quiet" from="down" to="away" end="600" period="exp(0.02)"/></routes>"""
OPTIONS = """<configuration><net-file value="town.net.xml"/><route-files value="town.rou.xml"/>
    <time><step-length value="0.5"/></time><gui-settings-file value="view.xml"/></configuration>"""


def edge(name, start, end, shape, speed=14):
    lane = f'<lane id="{name}_0" index="0" speed="{speed}" length="200" shape="{shape}"/>'
    return f'<edge id="{name}" from="{start}" to="{end}">{lane}</edge>'


def node(name, x, y, lanes="", kind="dead_end", content=""):
    return f'<junction id="{name}" type="{kind}" x="{x}" y="{y}" incLanes="{lanes}">{content}</junction>'


def link(start, end, more='state="M"'):
    return f'<connection from="{start}" to="{end}" fromLane="0" toLane="0" dir="s" {more}/>'


def network(plan=PLAN, kind="static"):
    requests = '<request index="0" response="00" foes="10"/><request index="1" response="01" foes="01"/>'
    parts = [
        edge("in", "w", "x", "-200,0 0,0") + edge("out", "x", "e", "0,0 200,0"),
        edge("down", "n", "x", "0,200 0,0") + edge("away", "x", "s", "0,0 0,-200"),
        f'<tlLogic id={NAME} type="{kind}" programID="0" offset="0">{plan}</tlLogic>',
        node("w", -200, 0) + node("n", 0, 200) + node("e", 200, 0, "out_0") + node("s", 0, -200, "away_0"),
        node("x", 0, 0, "in_0 down_0", "traffic_light", requests),
        link("in", "out", f'tl={NAME} linkIndex="0" state="O"'),
        link("down", "away", f'tl={NAME} linkIndex="1" state="o"'),
    ]
    return f'<net version="1.9">{"".join(parts)}</net>'


def flyover():
    """The busy road has a further edge, and meets the other no more."""
    parts = [
        edge("in", "w", "u", "-200,0 0,0", 30) + edge("bridge", "u", "v", "0,0 200,0", 30),
        edge("out", "v", "e", "200,0 400,0", 30),
        edge("down", "n", "x", "0,200 0,9") + edge("away", "x", "s", "0,9 0,-200"),
        node("w", -200, 0) + node("n", 0, 200) + node("e", 400, 0, "out_0") + node("s", 0, -200, "away_0"),
        *(
            node(name, x, y, lane, "priority", '<request index="0" response="0" foes="0"/>')
            for name, x, y, lane in [("u", 0, 0, "in_0"), ("v", 200, 0, "bridge_0"), ("x", 0, 9, "down_0")]
        ),
        link("in", "bridge") + link("bridge", "out") + link("down", "away"),
    ]
    return f'<net version="1.9">{"".join(parts)}</net>'


class Improving(StudyCase):
    def setUp(self):
        super().setUp()
        self.write("town.net.xml", network())
        self.write("town.rou.xml", DEMAND)
        self.write("town.sumocfg", OPTIONS)
        self.command = [ROUSE, "improve", "town.sumocfg", "--out", "new/plan", "--lanes", "0"]

    def write(self, name, text):
        (self.folder / name).write_text(text, encoding="utf-8")

    def improve(self, *words):
        return self.document(*self.command, "--budget", 150, *words)

    def written(self, name):
        return xml.parse(self.folder / "new/plan" / name).getroot()

    def durations(self):
        return [float(phase.get("duration")) for phase in self.written("improved.add.xml").iter("phase")]

    def run_of(self, config):
        return self.document(ROUSE, "run", config)["results"]

    def test_the_busy_road_gets_the_green_and_safety_times_stay(self):
        self.assertTrue(self.improve()["results"]["confirmed"])
        busy, yellow, red, quiet, *rest = self.durations()
        self.assertEqual([yellow, red, *rest], [4, 2, 3, 2])
        self.assertGreater(busy, quiet)
        self.assertGreaterEqual(quiet, 12)
        self.assertEqual(self.written("improved.add.xml")[0].get("id"), SIGNAL)
        before, after = self.run_of("town.sumocfg"), self.run_of("new/plan/improved.sumocfg")
        self.assertGreater(after["mean_speed_with_delay"], 2 * before["mean_speed_with_delay"])

    def test_limits_are_kept(self):
        results = self.improve("--min-green", "20 s", "--max-cycle", 75)["results"]
        self.assertGreaterEqual(self.durations()[3], 20)
        self.assertLessEqual(sum(self.durations()), 75)
        self.assertLessEqual(results["runs"], 150)

    def test_signals_along_an_arterial_stay_in_step(self):
        config = Path(__file__).resolve().parents[3] / "examples/traffic/arterial/arterial.sumocfg"
        results = self.document(ROUSE, "improve", config, *self.command[3:], "--budget", 200, "--end", 900)["results"]
        self.assertEqual(len({signal["cycle"] for signal in results["changes"][0]["signals"]}), 1)

    def test_options_are_kept(self):
        self.improve("--end", "10 min")
        options = {option.tag: option.get("value") for option in self.written("improved.sumocfg")}
        self.assertEqual((options["step-length"], options["end"]), ("0.5", "600"))
        self.assertEqual(options["gui-settings-file"], str(self.folder.resolve() / "view.xml"))

    def test_written_programs_need_no_schema_from_the_web(self):
        self.improve()
        (programs,) = self.folder.rglob("improved.add.xml")
        self.assertNotIn("http", programs.read_text(encoding="utf-8"))

    def test_workers_do_not_change_the_answer(self):
        self.assertEqual(self.improve("--jobs", 1), self.improve("--jobs", 3))

    @unittest.skipUnless("MPIRUN" in os.environ, "needs MPI")
    def test_ranks_do_not_change_the_answer(self):
        self.prepare_for_ranks()
        self.assertEqual(self.document(*MPIRUN, "-n", 3, *self.command, "--budget", 150, "--mpi"), self.improve())

    def test_without_a_gain_the_plan_stays(self):
        self.write("town.rou.xml", "<routes/>")
        self.assertIn("No clear gain", self.execute(*self.command, "--budget", 100).stdout)
        self.assertEqual(self.durations(), [10, 4, 2, 50, 3, 2])

    def test_an_actuated_program_gets_other_maxima_only(self):
        self.write("town.net.xml", network(ACTUATED, "actuated"))
        self.improve()
        program = self.written("improved.add.xml")[0]
        self.assertEqual(program.get("type"), "actuated")
        self.assertEqual([float(phase.get("minDur")) for phase in program.iter("phase")], [6, 4, 20, 3])
        self.assertGreater(float(program[0].get("maxDur")), 8)
        self.assertEqual(float(program.find("param[@key='max-gap']").get("value")), 4)

    def test_a_program_that_is_not_fully_modelled_is_left_alone(self):
        self.write("town.net.xml", network(ACTUATED, "delay_based"))
        self.assertIsNone(self.improve()["results"]["chosen"])
        self.assertEqual(self.durations(), [])

    def test_a_better_network_wins_with_its_routes_mended(self):
        self.write("flyover.net.xml", flyover())
        results = self.improve("--candidate", "flyover.net.xml")["results"]
        self.assertEqual([change["kind"] for change in results["changes"]], ["network", "signals"])
        routes = self.written("improved-1.rou.xml")
        self.assertEqual(routes.find("route").get("edges"), "in bridge out")
        self.assertEqual(routes.find("vType").get("color"), "red")
        self.assertIn("bridge", self.run_of("new/plan/improved.sumocfg")["edges"])
        self.assertNotIn("bridge", self.run_of("new/plan/retimed.sumocfg")["edges"])

    def test_a_free_road_without_signals_is_told_why_nothing_is_tried(self):
        self.write("town.net.xml", flyover())
        self.write("town.rou.xml", DEMAND.replace("in out", "in bridge out"))
        notes = " ".join(self.document(*self.command[:-2], "--budget", 100)["notes"])
        self.assertIn("no signals to retime", notes)
        self.assertIn("no approach has a mean delay", notes)

    def test_without_netconvert_it_goes_on(self):
        document = self.document(*self.command[:-2], "--budget", 100, PATH=str(self.folder))
        self.assertIn("netconvert cannot be started", " ".join(document["notes"]))
        self.assertTrue(document["results"]["confirmed"])

    def test_an_input_is_never_replaced(self):
        self.improve()
        self.assertIn("is read from", self.refusal(ROUSE, "improve", "new/plan/improved.sumocfg", "--out", "new/plan"))

    def test_bad_options_are_refused(self):
        self.assertIn("--out DIR", self.refusal(ROUSE, "improve", "town.sumocfg"))
        self.assertIn("at least", self.refusal(*self.command, "--budget", 5))
        self.assertIn("none.net.xml", self.refusal(*self.command, "--candidate", "none.net.xml"))

    def test_an_interrupt_gives_the_best_so_far(self):
        endless = [*self.command, "--budget", "100000000"]
        with subprocess.Popen(endless, cwd=self.folder, stdout=subprocess.PIPE, preexec_fn=heed_interrupts) as process:
            self.addCleanup(process.kill)
            while process.poll() is None and not list(self.folder.glob("new/plan/.rouse-*")):
                time.sleep(0.01)
            process.send_signal(signal.SIGINT)
            out = process.communicate(timeout=PATIENCE_SECONDS)[0]
        self.assertIn(b"the best so far", out)
        self.assertEqual(len(self.durations()), 6)


if __name__ == "__main__":
    unittest.main()
