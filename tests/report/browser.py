"""Drives headless Chromium through ChromeDriver, on pages that the test has made."""

import json
import os
import re
import shutil
import subprocess
import tempfile
import time
import unittest
import urllib.request
from pathlib import Path

EXAMPLES = Path(__file__).parents[2] / "examples"
FLAGS = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking"
FLAGS += " --disable-component-update --disable-sync --disable-dev-shm-usage --window-size=1400,1100"
OPENER = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class Browser:
    def __init__(self):
        self.driver = subprocess.Popen(["chromedriver", "--port=0"], stdout=subprocess.PIPE, text=True)
        port = next(found for line in self.driver.stdout if (found := re.search(r"successfully on port (\d+)", line)))
        self.url = f"http://127.0.0.1:{port[1]}/session"
        options = {"args": FLAGS.split() + ["--no-sandbox"] * (os.geteuid() == 0)}
        wishes = {"goog:chromeOptions": options, "goog:loggingPrefs": {"browser": "SEVERE"}}
        self.url += "/" + self.call("", {"capabilities": {"alwaysMatch": wishes}})["sessionId"]

    def call(self, path, body=None, method="POST"):
        request = urllib.request.Request(self.url + path, json.dumps(body or {}).encode(), method=method)
        with OPENER.open(request, timeout=120) as response:
            return json.load(response)["value"]

    def close(self):
        self.call("", method="DELETE")
        self.driver.terminate()
        self.driver.communicate()

    def value(self, expression):
        return self.call("/execute/sync", {"script": f"return {expression}", "args": []})

    def wait_for(self, expression):
        deadline = time.monotonic() + 60
        while not self.value(expression):
            assert time.monotonic() < deadline, f"never came to hold: {expression}; {self.errors()}"
            time.sleep(0.05)

    def open(self, url):
        self.call("/url", {"url": url})
        self.wait_for("'ready' in document.body.dataset")

    def errors(self):
        return [entry["message"] for entry in self.call("/se/log", {"type": "browser"})]

    def point(self, *steps):
        """Each step is a place in the window to go to, or "pointerDown" or "pointerUp"."""
        actions = [
            {"type": step, "button": 0}
            if isinstance(step, str)
            else {"type": "pointerMove", "x": step[0], "y": step[1]}
            for step in steps
        ]
        self.call("/actions", {"actions": [{"type": "pointer", "id": "mouse", "actions": actions}]})

    def click(self, selector):
        found = self.call("/element", {"using": "css selector", "value": selector})
        self.call(f"/element/{next(iter(found.values()))}/click")

    def text(self, selector="body"):
        return self.value(f"document.querySelector({json.dumps(selector)}).textContent")


class FolderCase(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        self.environment = {**os.environ, "XDG_STATE_HOME": scratch.name, "XDG_CACHE_HOME": scratch.name}

    def write(self, name, text):
        (self.folder / name).write_text(text, encoding="utf-8")
        return name

    def start(self, *words, program="ROUSE"):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
        child = subprocess.Popen(
            [self.environment[program], *map(str, words)], cwd=self.folder, env=self.environment, **pipes
        )
        self.addCleanup(child.communicate)
        self.addCleanup(child.kill)
        return child

    def finish(self, child, status=0):
        output, errors = child.communicate(timeout=120)
        self.assertEqual(child.returncode, status, errors)
        return output, errors


@unittest.skipUnless(shutil.which("chromedriver"), "needs Chromium and ChromeDriver")
class BrowserCase(FolderCase):
    @classmethod
    def setUpClass(cls):
        cls.browser = Browser()
        cls.addClassCleanup(cls.browser.close)
