"""Short of memory or disk, a command gives its usual results, or says why not and leaves earlier files as they were.

ROUSE_FAILURES=100000 fails every allocation in turn, and not only a sample.
"""

import os
import random
import resource
import signal
import subprocess
import unittest

from browser import EXAMPLES, FolderCase

COMMANDS = [
    "run conveyor/corrugated-store.yaml --until 20min",
    "run conveyor/parcel-sorter.yaml --until 1min",
    "run traffic/junction/signal.sumocfg --end 60",
    "run simnet/port.sim --until 500",
    "run pilgrim/bank.c",
    "study conveyor/line.yaml --until 1min --runs 3 --jobs 1 --vary packer.time=2s,3s",
    "compare simnet/depot.sim --until 300 --runs 3 --jobs 1 --set-b SHOP.servers=2",
    "fill conveyor/corrugated-store.yaml --for 5min --runs 2 --jobs 1",
    "jams conveyor/rework-jam.yaml --runs 3 --jobs 1",
]

# A limit on the size of files would stop its Pilgrim part from being loaded, before any output is opened.
SYSTEM = "run systems/supply-chain.yaml --until 40min"

# The first allocations choose the kind of model.
FIRST = 30


class Shortage(FolderCase):
    def attempt(self, command, *more, before=None, **environment):
        name, model, *words = command.split()
        self.write("out.json", "earlier")
        ended = subprocess.run(
            [os.environ["ROUSE"], name, EXAMPLES / model, *words, "--json", "out.json", *more],
            cwd=self.folder,
            env={**self.environment, **environment},
            preexec_fn=before,
            capture_output=True,
            text=True,
            timeout=60,
        )
        drafts = list(self.folder.glob(".rouse-*"))
        for draft in drafts:
            draft.unlink()
        self.assertTrue(ended.returncode < 0 or not drafts)
        return ended.returncode, ended.stderr, (self.folder / "out.json").read_text()

    @unittest.skipUnless(os.environ.get("SCARCE"), "a sanitizer has its own allocator")
    def test_any_allocation_may_fail(self):
        for command in [*COMMANDS, SYSTEM]:
            self.attempt(command)
            _, errors, expected = self.attempt(command, LD_PRELOAD=os.environ["SCARCE"])
            count = int(errors.split()[-1])
            sample = min(count, int(os.environ.get("ROUSE_FAILURES", 40)))
            first = range(1, FIRST + 1) if command == SYSTEM else []
            for number in sorted({*first, *random.Random(1).sample(range(1, count + 1), sample)}):
                with self.subTest(command=command, allocation=number):
                    status, errors, found = self.attempt(
                        command, LD_PRELOAD=os.environ["SCARCE"], SCARCE_AT=str(number)
                    )
                    # A worker that cannot send its reply counts as a crashed run, and libuv aborts if it cannot start.
                    if "--jobs" in command and ('"crash"' in found or (status, found) == (-signal.SIGABRT, "earlier")):
                        continue
                    self.assertIn(status, (0, 1), errors)
                    self.assertTrue(found == (expected if status == 0 else "earlier"), f"status {status}: {errors}")
                    self.assertTrue(status == 0 or "memory" in errors, errors)

    def test_a_disk_may_fill_at_any_point(self):
        for command in COMMANDS:
            self.attempt(command)
            for size in [10, 1000, 100_000]:
                with self.subTest(command=command, size=size):
                    status, errors, found = self.attempt(
                        command,
                        "--report",
                        "page.html",
                        before=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size)),
                    )
                    self.assertEqual((status, found), (1, "earlier"), errors)
                    self.assertIn("too large", errors)
                    self.assertFalse((self.folder / "page.html").exists())


if __name__ == "__main__":
    unittest.main()
