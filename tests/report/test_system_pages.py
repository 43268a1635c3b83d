"""The trace and the page of a system."""

import csv
import json
import unittest

from browser import EXAMPLES, BrowserCase, FolderCase

LINE = """
loads: {box: {length: 1 m, width: 0.6 m, height: 0.5 m}}
equipment:
  - {id: in, kind: source, load: box, first: 0 s, every: 10 s}
  - {id: way, kind: roller, length: 10 m, speed: 1 m/s}
  - {id: out, kind: sink}
flow: [in -> way -> out]
"""
OFFICE = "IN *S;1:\nDESK *F;;.5;*TERM:\n"
PAIR = "parts: {a: line.yaml, b: line.yaml}\ncouple: [a.out -> b.in]\n"
HALL = PAIR + "inputs: {goods: a.in}\noutputs: {done: b.out}\n"
SITE = """
parts: {office: {file: office.sim, unit: 1 min}, hall: hall.yaml, last: line.yaml}
couple: [office.DESK -> hall.goods, hall.done -> last.in]
"""


class Files(FolderCase):
    def setUp(self):
        super().setUp()
        for name, text in ("line.yaml", LINE), ("office.sim", OFFICE), ("hall.yaml", HALL), ("site.yaml", SITE):
            self.write(name, text)


class Trace(Files):
    def rows(self, *words):
        self.finish(self.start("run", "site.yaml", "--until", "10min", "--trace", "trace.csv", *words))
        with open(self.folder / "trace.csv", encoding="utf-8", newline="") as file:
            return list(csv.DictReader(file))

    def test_all_parts_are_in_one_table_in_seconds(self):
        rows = self.rows()
        times = [float(row["time"]) for row in rows]
        self.assertEqual(times, sorted(times))
        entries = {}
        for row in rows:
            entries.setdefault(row["part"], float(row["time"]))
        self.assertEqual(entries, {"office": 0, "hall.a": 30, "hall.b": 40, "last": 50})

    def test_a_page_changes_nothing_in_it(self):
        self.assertEqual(self.rows(), self.rows("--report", "page.html"))


class Pages(Files, BrowserCase):
    def show(self, *words, status=0):
        self.finish(self.start(*words, "--report", "page.html", "--json", "results.json"), status)
        self.browser.open((self.folder / "page.html").as_uri())
        return json.loads((self.folder / "results.json").read_text(encoding="utf-8"))["results"]

    def tearDown(self):
        self.assertEqual(self.browser.errors(), [])

    def texts(self, selector):
        return self.browser.value(f"[...document.querySelectorAll({json.dumps(selector)})].map((e) => e.textContent)")

    def texts_at(self, time, selector):
        self.browser.value(f"page.player.jump({time})")
        return self.texts(selector)

    def go(self, address):
        self.browser.click(f'a[href="{address}"]')
        self.browser.wait_for(f"page.shown.address === {json.dumps(address)}")

    def test_the_counts_follow_the_clock(self):
        """Loads enter every 10 s from 0, and take 10 s through each part."""
        self.show("run", self.write("pair.yaml", PAIR), "--until", "10min")
        self.assertEqual(self.texts(".part h2 b"), ["a", "b"])
        self.assertEqual(self.texts_at(5, ".coupling b"), ["0"])
        self.assertEqual(self.texts_at(35, ".coupling b"), ["3"])
        self.assertEqual(self.texts(".part .balance dd"), ["4", "1", "3", "3", "1", "2"])
        self.assertEqual(self.texts(".coupling em"), [""])
        held = "Object.values(Chart.instances)[0].data.datasets.map(({data}) => [data[3].y, data[9].y])"
        self.assertEqual(self.browser.value(held), [[1, 1], [0, 1]], "at 4.5 s and 13.5 s")

    def test_what_waits_at_a_blocked_output_is_shown(self):
        text = "parts: {office: {file: office.sim, unit: 1 s}, b: line.yaml}\ncouple: [office.DESK -> b.in]"
        results = self.show("run", self.write("slow.yaml", text), "--until", "100.2s", "--set", "b.out.time=10s")
        port = results["ports"]["office"]["outputs"]["DESK"]
        self.assertEqual(port["count"] + port["waiting"], 100)
        self.assertEqual(self.texts_at(100.2, ".coupling em"), [f"{port['waiting']} waiting"])
        self.assertEqual(self.texts_at(5.2, ".coupling em"), [""])

    def test_a_load_is_seen_in_a_coupled_sink_until_it_is_taken(self):
        self.show("run", self.write("pair.yaml", PAIR), "--until", "1min", "--set", "a.out.time=4s")
        self.go("#a")
        seen = "page.player.jump({}), page.player.stage.bodies.map((body) => body.subject.label)"
        self.assertEqual([self.browser.value(seen.format(time)) for time in (13, 15)], [["box#1", "box#2"], ["box#2"]])

    def test_each_coupling_counts_only_its_own(self):
        text = "parts: {a: line.yaml, b: line.yaml, c: line.yaml}\ncouple: [a.out -> c.in, b.out -> c.in]"
        self.show("run", self.write("merge.yaml", text), "--until", "10min", "--set", "b.in.every=25s")
        self.assertEqual(self.texts_at(99, ".coupling b"), ["9", "4"])

    def test_nested_parts_open_on_the_same_clock_and_lead_back(self):
        self.show("run", "site.yaml", "--until", "10min")
        self.assertEqual(self.texts_at(95, ".coupling b"), ["2", "1"])
        self.go("#hall")
        self.assertEqual(self.texts(".coupling b"), ["1", "2", "1"])
        self.assertEqual(self.texts("nav .balance dd"), ["2", "1", "1"])
        self.go("#hall/a")
        (body,) = self.browser.value("page.player.stage.bodies.map((body) => body.parts)")
        start = self.browser.value("page.player.stage.scene.places[1].path[0][0]")
        self.assertAlmostEqual(body[0]["front"]["x"] - start, 5, places=5)
        self.browser.value("page.player.jump(200)")
        self.go("#")
        self.assertEqual((self.browser.text("#clock"), self.texts("nav")), ("0:03:20.0", []))
        self.go("#office")
        self.assertIn("DESK", self.browser.text(".network"))
        self.assertEqual(self.browser.text("#clock"), "0:03:20.0")

    def test_a_part_shows_what_it_shows_alone(self):
        seen = []
        for file, address in ("line.yaml", ""), (self.write("one.yaml", "parts: {a: line.yaml}"), "#a"):
            self.show("run", file, "--until", "10min")
            if address:
                self.go(address)
            self.browser.value("page.player.jump(35), page.player.choose({place: 1})")
            seen.append([self.texts(selector) for selector in (".figures", ".tables", ".history", ".legend")])
        self.assertEqual(*seen)
        self.assertIn("Throughput", seen[0][0][0])

    def test_the_supply_chain_opens_each_kind_of_part(self):
        results = self.show("run", EXAMPLES / "systems/supply-chain.yaml")
        self.assertEqual(
            self.texts_at(1e9, ".coupling b"), [f"{coupling['count']:,}" for coupling in results["couplings"]]
        )
        for name in results["parts"]:
            self.go(f"#{name}")
            self.assertEqual(len(self.texts("#stage, .network")), 1)
            self.assertTrue(self.texts(".figures, .tables table"))

    def test_a_jam_in_a_part_is_shown_there_and_on_its_box(self):
        text = f"parts: {{fine: line.yaml, stuck: {json.dumps(str(EXAMPLES / 'conveyor/rework-jam.yaml'))}}}"
        jam = self.show("run", self.write("jam.yaml", text), "--until", "99h", status=3)["parts"]["stuck"]["jam"]
        self.assertEqual(self.texts(".jammed h2 b"), ["stuck"])
        self.go("#stuck")
        waiting = self.browser.value("page.player.stage.jammed(page.player.film.jams[0]).length")
        self.assertEqual(waiting, len(jam["waits"]))
        self.go("#")
        self.assertEqual(self.texts_at(jam["time"] - 1, ".jammed"), [])

    def test_a_jam_in_a_network_marks_its_box(self):
        self.write("round.sim", "IN *S;1:\nONE *F;;1:\nTWO *F;;1:\n*B;ONE:\n")
        text = "parts: {fine: line.yaml, stuck: {file: round.sim, unit: 1 s}}"
        self.show("run", self.write("jam.yaml", text), "--until", "1h", status=3)
        self.assertEqual(self.texts(".jammed h2 b"), ["stuck"])

    def test_a_jam_through_several_parts_marks_those_and_no_other(self):
        text = "parts: {a: fork.yaml, hall: hall.yaml, fine: line.yaml}\n"
        text += "couple: [a.out -> hall.goods, hall.done -> a.back]"
        self.write(
            "fork.yaml",
            LINE.replace("flow: [", "  - {id: back, kind: source, load: box, every: 1 s}\nflow: [back -> way, "),
        )
        jam = self.show("run", self.write("ring.yaml", text), "--until", "9h", status=3)["jam"]
        self.assertEqual(self.texts(".jammed h2 b"), ["a", "hall"])
        self.assertAlmostEqual(self.browser.value("page.player.time"), jam["time"])
        self.assertIn("who waits for whom", self.browser.text(".tables"))
        self.go("#hall")
        self.assertEqual(self.texts(".jammed h2 b"), ["a", "b"])
        self.go("#hall/b")
        self.assertEqual(len(self.texts("button.jam")), 1)

    def test_the_parts_share_the_limit_of_a_page(self):
        self.show("run", self.write("pair.yaml", PAIR), "--until", "3000000s")
        films = "page.whole.all().map(({film}) => film.pieces.count + film.packedMarks.count + film.interrupts.count)"
        self.assertTrue(700000 < sum(self.browser.value(films)) <= 1000000)
        self.assertLess((self.folder / "page.html").stat().st_size, 30e6)
        start = self.browser.value("page.player.from")
        self.assertEqual(self.texts_at(start + 1e-3, ".coupling b"), [f"{int((start + 1e-3) // 10):,}"])

    def test_a_window_begins_with_the_counts_so_far(self):
        self.show("run", self.write("pair.yaml", PAIR), "--until", "1h", "--window", "105s..120s")
        self.assertEqual(self.texts_at(0, ".coupling b"), ["10"])

    def test_check_shows_the_parts_at_rest(self):
        self.show("check", "site.yaml")
        self.assertEqual(self.texts(".part h2 b"), ["office", "hall", "last"])
        self.go("#last")
        self.assertIn("Conveyor length", self.browser.text("main"))
        self.assertEqual(self.browser.value("page.player.stage.scene.places.length"), 3)

    def test_names_stay_text(self):
        name = "<img src=x onerror=alert(1)><!--"
        self.write("odd.yaml", LINE.replace("id: out", f'id: "{name}"').replace("way -> out", f'way, "way -> {name}"'))
        self.write("<b>.yaml", LINE)
        self.show(
            "run",
            self.write("s.yaml", f'parts: {{a: odd.yaml, b: "<b>.yaml"}}\ncouple: ["a.{name} -> b.in"]'),
            "--until",
            "1min",
        )
        self.assertIn(name, self.browser.text(".coupling"))
        self.go("#b")
        self.assertIn("<b>.yaml", self.browser.text("nav"))
        self.assertEqual(self.browser.value("document.images.length"), 0)


if __name__ == "__main__":
    unittest.main()
