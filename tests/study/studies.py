"""Runs commands in a scratch folder, and knows what dice.c must give."""

import csv
import json
import os
import signal
import statistics
import subprocess
import tempfile
import unittest
from pathlib import Path

DICE, ROUSE = os.environ["DICE"], os.environ["ROUSE"]
PATIENCE_SECONDS = 60
MPIRUN = [
    os.environ.get("MPIRUN"),
    *(["--allow-run-as-root"] if os.geteuid() == 0 else []),
    *"--oversubscribe --mca btl self,vader --mca oob_tcp_if_include lo --mca odls_base_sigkill_timeout 0".split(),
]


def heed_interrupts():
    signal.signal(signal.SIGINT, signal.SIG_DFL)


class StudyCase(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        self.environment = {**os.environ, "XDG_STATE_HOME": scratch.name, "XDG_CACHE_HOME": scratch.name}

    def prepare_for_ranks(self):
        self.environment["ASAN_OPTIONS"] = os.environ.get("ASAN_OPTIONS", "") + ":detect_leaks=0"  # Open MPI leaks
        self.environment["TMPDIR"] = str(self.folder)

    def execute(self, *words, status=0, **environment):
        """Returns once every process that inherited the output has ended. A `status` of None is any."""
        with subprocess.Popen(
            [str(word) for word in words],
            cwd=self.folder,
            env={**self.environment, **environment},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            start_new_session=True,
            preexec_fn=heed_interrupts,
        ) as process:
            try:
                out, err = process.communicate(timeout=PATIENCE_SECONDS)
            except subprocess.TimeoutExpired:
                os.killpg(process.pid, signal.SIGKILL)
                raise
        if status is not None:
            self.assertEqual(process.returncode, status, err)
        return subprocess.CompletedProcess(words, process.returncode, out, err)

    def document(self, *words, **rest):
        return json.loads(self.execute(*words, "--json", "-", **rest).stdout)

    def with_rows(self, *words, **rest):
        document = self.document(*words, "--csv", "rows.csv", **rest)
        with open(self.folder / "rows.csv", newline="", encoding="utf-8") as file:
            return document, list(csv.DictReader(file))

    def refusal(self, *words):
        return self.execute(*words, status=2).stderr

    def seeds(self, count):
        return [int(row["seed"]) for row in self.with_rows(DICE, "study", "--runs", count)[1]]

    def assert_only_they_are_lost(self, document, rows, every, status):
        """The runs whose seeds `every` divides have `status`, and the mean is of the others."""
        seeds = [int(row["seed"]) for row in rows]
        kept = [seed % 1000 for seed in seeds if seed % every]
        point = document["results"]["points"][0]
        self.assertEqual([row["status"] for row in rows], ["ok" if seed % every else status for seed in seeds])
        self.assertEqual(point["statuses"], {"ok": len(kept), status: len(seeds) - len(kept)})
        self.assertEqual([run["seed"] for run in point["stopped"]], [seed for seed in seeds if seed % every == 0][:20])
        self.assertEqual(point["metrics"]["value"]["runs"], len(kept))
        self.assertAlmostEqual(point["metrics"]["value"]["mean"], statistics.mean(kept))
