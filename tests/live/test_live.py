"""rouse run --live: its clock, its server and its page."""

import http.client
import json
import re
import signal
import time
import unittest

from browser import EXAMPLES, BrowserCase, FolderCase

PLANT = (EXAMPLES / "conveyor/line.yaml").read_text(encoding="utf-8")


def go_live(case, *words, **rest):
    child = case.start(*words, "--live", **rest)
    found = re.search(r"http://(127\.0\.0\.1):(\d+)/", child.stderr.readline())
    return child, int(found[2])


def get(port, path, **headers):
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=60)
    connection.request("GET", path, headers=headers)
    with connection.getresponse() as response:
        answer = response.status, response.read()
    connection.close()
    return answer


class Server(FolderCase):
    def state_when(self, port, holds):
        deadline = time.monotonic() + 60
        while not holds(state := json.loads(get(port, "/state/")[1])):
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.02)
        return state

    def test_a_run_never_gets_ahead_of_the_clock_and_ends_as_any_other(self):
        for model, until, speed in (self.write("plant.yaml", PLANT), "100s", 200), (
            EXAMPLES / "pilgrim/bank.c",
            "100",
            200,
        ):
            with self.subTest(model):
                started = time.monotonic()
                child, port = go_live(self, "run", model, "--until", until, "--speed", speed)
                state = self.state_when(port, lambda state: state["end"] > 20)
                self.assertLess(state["end"], speed * (time.monotonic() - started))
                results = self.state_when(port, lambda state: "document" in state)["document"]["results"]
                child.send_signal(signal.SIGINT)
                self.finish(child)
                plain = self.finish(self.start("run", model, "--until", until, "--json", "-"))[0]
                self.assertEqual(results["created"], json.loads(plain)["results"]["created"])

    def test_only_its_own_host_and_origin_are_served(self):
        _, port = go_live(self, "run", self.write("plant.yaml", PLANT))
        for status, headers in [
            (200, {}),
            (200, {"Host": f"localhost:{port}", "Origin": f"http://localhost:{port}"}),
            (403, {"Host": f"foreign.invalid:{port}"}),
            (403, {"Host": f"localhost:{port}.foreign.invalid"}),
            (403, {"Origin": "http://foreign.invalid"}),
            (403, {"Origin": "null"}),
        ]:
            for path in "/", "/state/":
                answer = get(port, path, **headers)
                self.assertEqual((answer[0], b"packer" in answer[1]), (status, status == 200), headers)
        self.assertEqual(get(port, "/plant.yaml")[0], 404)

    def test_ctrl_c_keeps_the_results_so_far(self):
        child, port = go_live(self, "run", self.write("plant.yaml", PLANT), "--json", "results.json")
        self.state_when(port, lambda state: state["end"] > 0)
        child.send_signal(signal.SIGINT)
        self.finish(child, 130)
        self.assertEqual(json.loads((self.folder / "results.json").read_text())["status"], "interrupted")

    def test_a_model_in_c_is_drawn_from_its_messages(self):
        _, port = go_live(self, "--speed", 1e6, program="SHOP")
        nodes = self.state_when(port, lambda state: "document" in state)["network"]["nodes"]
        edges = {
            (node["name"], nodes[str(route["to"])]["name"], route["count"])
            for node in nodes.values()
            for route in node["routes"]
        }
        self.assertEqual(edges, {("floor", "dispatcher", 20), ("dispatcher", "floor", 20)})

    def test_options_that_do_not_fit_are_refused(self):
        for words, cause in [
            (["--speed", 2], "belongs to --live"),
            (["--live", "--speed", 0], "more than 0"),
            (["--live", "--listen", "70000"], "65535"),
            (["--report", "page.html", "--window", "2s..1s"], "a later end"),
            (["--remote", "tcp://:5555"], "is no address"),
        ]:
            self.assertIn(
                cause,
                self.finish(self.start("run", self.write("plant.yaml", PLANT), *words), 2)[1].replace(",535", "535"),
            )


class Page(BrowserCase):
    def tearDown(self):
        """The page would go on asking a server that has gone."""
        self.browser.call("/url", {"url": "about:blank"})

    def test_it_follows_the_run_and_every_saving_of_the_file(self):
        _, port = go_live(self, "run", self.write("plant.yaml", PLANT), "--speed", 50)
        self.browser.open(f"http://127.0.0.1:{port}/")
        self.browser.wait_for("page.player.time > 60 && page.player.stage.bodies.length > 0")
        self.write("plant.yaml", PLANT.replace("kind: belt", "kind: blet"))
        self.browser.wait_for("/plant.yaml:\\d+:\\d+: .*blet/.test(document.getElementById('main').textContent)")
        self.write("new.yaml", PLANT.replace("packer", "wrapper").replace("until: 1 h", "until: 20 s"))
        (self.folder / "new.yaml").replace(self.folder / "plant.yaml")
        self.browser.wait_for(
            "page.hasResults && page.player.stage.scene.places.some((place) => place.id === 'wrapper')"
        )
        self.assertNotIn("blet", self.browser.text("main"))
        self.assertEqual(self.browser.errors(), [])

    def test_a_system_is_followed_into_its_parts_and_runs_again_when_any_file_is_saved(self):
        self.write("line.yaml", PLANT)
        self.write("hall.yaml", "parts: {line: line.yaml}")
        self.write("office.sim", "IN *S;1:\nDESK *F;;.5;*TERM:\n")
        site = "parts: {office: {file: office.sim, unit: 10 s}, hall: hall.yaml, next: {file: office.sim, unit: 1 s}}\n"
        site += "couple: [office.DESK -> next.IN]\n"
        _, port = go_live(self, "run", self.write("site.yaml", site), "--speed", 50)
        self.browser.open(f"http://127.0.0.1:{port}/")
        self.browser.wait_for("page.player.time > 100")
        self.browser.value("page.player.play(false), page.player.jump(99)")
        self.assertEqual(self.browser.text(".coupling b"), "10")
        self.browser.click("#live")
        self.browser.value("location.hash = '#office'")
        self.browser.wait_for("page.player.isPlaying && /DESK/.test(document.querySelector('.still')?.textContent)")
        self.browser.value("location.hash = '#hall/line'")
        self.browser.wait_for("page.player.isPlaying && page.player.stage?.bodies.length > 0")
        self.write("line.yaml", PLANT.replace("kind: belt", "kind: blet"))
        self.browser.wait_for("/line.yaml:\\d+:\\d+: .*blet/.test(document.getElementById('main').textContent)")
        self.write("line.yaml", PLANT.replace("packer", "wrapper"))
        self.browser.wait_for("page.player.stage.scene.places.some((place) => place.id === 'wrapper')")
        self.write("site.yaml", "until: 20 s\n" + site)
        self.browser.wait_for("page.hasResults && /Throughput/.test(document.getElementById('main').textContent)")
        self.assertEqual(self.browser.value("[page.shown.address, page.player.to]"), ["#hall/line", 20])
        self.assertEqual(self.browser.errors(), [])


if __name__ == "__main__":
    unittest.main()
