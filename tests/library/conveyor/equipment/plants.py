"""Runs layouts that are given as a few lines."""

import csv
import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

BOX = "box: {length: 1 m, width: 0.6 m, height: 0.5 m}"


def layout(equipment, flow, loads=BOX, head=""):
    lines = [head, f"loads: {{{loads}}}", "equipment:", *(f"  - {{{item}}}" for item in equipment), "flow:"]
    return "\n".join(lines + [f"  - {chain}" for chain in flow]) + "\n"


class PlantCase(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def execute(self, text, *words, command="run", status=0):
        (self.folder / "plant.yaml").write_text(text, encoding="utf-8")
        done = subprocess.run(
            [os.environ["ROUSE"], command, "plant.yaml", *map(str, words)],
            cwd=self.folder,
            env={**os.environ, "XDG_STATE_HOME": str(self.folder)},
            capture_output=True,
            encoding="utf-8",
            timeout=120,
        )
        self.assertIn(done.returncode, status if isinstance(status, tuple) else (status,), done.stderr + text)
        return done

    def document(self, text, *words, **rest):
        return json.loads(self.execute(text, *words, "--json", "-", **rest).stdout)

    def results(self, text, *words, **rest):
        return self.document(text, *words, **rest)["results"]

    def refusal(self, text, *words, **rest):
        return self.execute(text, *words, status=2, **rest).stderr

    def entries(self, text, place, *words):
        """The time and the name of each load whose front edge enters `place`."""
        self.execute(text, *words, "--trace", "trace.csv")
        first = {}
        with open(self.folder / "trace.csv", newline="", encoding="utf-8") as file:
            for row in csv.DictReader(file):
                if row["equipment"] == place:
                    first.setdefault(row["load"], float(row["time"]))
        return [(time, load) for load, time in first.items()]

    def moments(self):
        """The rows of the last trace, by their time."""
        moments = {}
        with open(self.folder / "trace.csv", newline="", encoding="utf-8") as file:
            for row in csv.DictReader(file):
                moments.setdefault(float(row["time"]), []).append(row)
        return moments

    def per_hour(self, text, place, skipped=20, counted=120):
        times = [time for time, _ in self.entries(text, place, "--until", "2h")]
        return 3600 * counted / (times[skipped + counted] - times[skipped])
