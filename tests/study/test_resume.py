"""Saved runs, and going on from them."""

import fcntl
import json
import shutil
import signal
import unittest
from pathlib import Path

from studies import DICE, ROUSE, StudyCase

STUDY = DICE, "study", "--runs", 40, "--jobs", 1
NAMED = *STUDY, "--journal", "saved"

# The entries that `dice study --runs 3` saves in format 1, on a little-endian machine.
FORMAT_1_ENTRIES = bytes.fromhex(Path(__file__).with_name("journal_1.hex").read_text())
RELEASED = Path(__file__).with_name("journal_1")


class Resume(StudyCase):
    def journals(self):
        return list(self.folder.glob("rouse/*.runs"))

    def test_broken_study_goes_on_to_the_same_results(self):
        """The run that signals never ends, so a worker that outlived its leader would hold the output open."""
        unbroken = self.with_rows(*STUDY)
        seeds = [row["seed"] for row in unbroken[1]]
        for number, status in (signal.SIGINT, 130), (signal.SIGKILL, -signal.SIGKILL), (0, 1):
            with self.subTest(number):
                self.execute(*STUDY, DICE_BREAK=f"{seeds[25]} {number:d}", status=status)
                self.assertEqual(len(self.journals()), 1)
                resumed = self.with_rows(*STUDY, "--resume", DICE_BREAK=f"{seeds[0]} 0")  # which must not run again
                self.assertEqual(resumed, unbroken)
                self.assertEqual(self.journals(), [])

    def test_interrupted_study_gives_the_runs_so_far(self):
        document = self.document(*STUDY, DICE_BREAK=f"{self.seeds(2)[1]} {signal.SIGINT:d}", status=130)
        self.assertEqual((document["status"], document["results"]["points"][0]["runs"]), ("interrupted", 1))

    def test_journal_may_be_cut_at_any_byte(self):
        command = DICE, "study", "--runs", 2, "--jobs", 1, "--journal", "saved"
        unbroken = self.document(*command)
        whole = (self.folder / "saved").read_bytes()
        for size in range(len(whole)):
            (self.folder / "saved").write_bytes(whole[:size])
            self.assertEqual(self.document(*command, "--resume"), unbroken, size)
            self.assertEqual((self.folder / "saved").read_bytes(), whole, size)

    def test_damaged_entry_is_run_again(self):
        unbroken = self.document(*NAMED)
        damaged = bytearray((self.folder / "saved").read_bytes())
        damaged[-2] ^= 1
        (self.folder / "saved").write_bytes(damaged)
        self.assertEqual(self.document(*NAMED, "--resume"), unbroken)

    def test_format_1_stays_readable(self):
        command = DICE, "study", "--runs", 3, "--journal", "saved"
        document, rows = self.with_rows(*command)
        (self.folder / "saved").write_bytes(b"rouse study journal 1\n0123456789abcdef\n" + FORMAT_1_ENTRIES)
        shown, shown_rows = self.with_rows(*command, "--resume")
        self.assertEqual((shown["results"], shown_rows), (document["results"], rows))

    def test_journal_of_the_first_release_shows_its_runs_as_saved(self):
        """The means are those that version 0.1.0 gave. An archive's copy may not be written."""
        for name in "plant.yaml", "plant.runs":
            shutil.copyfile(RELEASED / name, self.folder / name)
        command = ROUSE, "study", "plant.yaml", "--journal", "plant.runs", "--resume", "--runs"
        self.assertIn("--runs 3 to see them", self.refusal(*command, 6))
        (self.folder / "plant.runs").chmod(0o444)
        metrics = self.document(*command, 3)["results"]["points"][0]["metrics"]
        for name, mean in json.loads((RELEASED / "means.json").read_text()).items():
            self.assertAlmostEqual(metrics[name]["mean"], mean)
        self.assertEqual((self.folder / "plant.runs").read_bytes(), (RELEASED / "plant.runs").read_bytes())

    def another_engine(self):
        path = self.folder / "dice"
        path.write_bytes(Path(DICE).read_bytes() + b"\0")
        path.chmod(0o700)
        return path

    def test_another_engine_shows_the_runs_and_adds_none(self):
        saved = self.document(*NAMED)
        command = self.another_engine(), "study", "--journal", "saved", "--resume", "--runs"
        shown = self.document(*command, 40)
        self.assertEqual(shown["results"], saved["results"])
        self.assertIn("another version", shown["notes"][0])
        self.assertIn("--runs 40 to see them", self.refusal(*command, 41))
        self.assertIn("another model", self.refusal(*command, 40, "--shift", 1))

    def test_run_that_crashed_hides_no_others_from_another_engine(self):
        words = *NAMED[1:], "--mishap", "kill", "--every", self.seeds(5)[4]
        saved = self.document(DICE, *words, status=3)["results"]["points"][0]
        shown = self.document(self.another_engine(), *words, "--resume")["results"]["points"][0]
        self.assertEqual((shown["metrics"], shown["statuses"]), (saved["metrics"], {"ok": 39, "unsaved": 1}))

    def test_shorter_studies_leave_the_saved_runs_of_a_long_one(self):
        seeds = self.seeds(40)
        self.execute(*STUDY, DICE_BREAK=f"{seeds[25]} {signal.SIGINT:d}", status=130)
        (path,) = self.journals()
        saved = path.read_bytes()
        self.execute(DICE, "study", "--runs", 2)
        for runs in 1, 2, 5:
            self.execute(DICE, "study", "--runs", runs, "--resume")
        self.execute(*STUDY, DICE_BREAK=f"{seeds[1]} {signal.SIGINT:d}", status=130)
        self.assertEqual(path.read_bytes(), saved)
        self.execute(*STUDY, "--resume", DICE_BREAK=f"{seeds[2]} 0")  # which only the long one has saved
        self.assertFalse(path.exists())

    def test_no_output_replaces_the_journal(self):
        self.assertIn("two outputs", self.refusal(*NAMED, "--json", "saved"))
        self.execute(*NAMED)
        self.assertIn("two outputs", self.refusal(*NAMED, "--resume", "--csv", "saved"))

    def test_changed_model_is_refused(self):
        command = *NAMED, "--notes", "notes"
        (self.folder / "notes").write_text("one")
        self.execute(*command)
        saved = (self.folder / "saved").read_bytes()
        for change in ("--shift", 1), ("--seed", 2), ("--until", 3):
            self.assertIn("another model", self.refusal(*command, *change, "--resume"))
        (self.folder / "notes").write_text("two")
        self.assertIn("another model", self.refusal(*command, "--resume"))
        self.assertEqual((self.folder / "saved").read_bytes(), saved)

    def test_nothing_saved_is_refused(self):
        self.assertIn("no saved runs", self.refusal(*STUDY, "--resume"))

    def test_other_file_is_not_overwritten(self):
        (self.folder / "saved").write_text("a thesis")
        self.assertIn("not a file of saved runs", self.refusal(*NAMED, "--resume"))
        self.assertEqual((self.folder / "saved").read_text(), "a thesis")

    def test_named_journal_is_never_overwritten(self):
        self.execute(*NAMED)
        saved = (self.folder / "saved").read_bytes()
        self.assertIn("--resume", self.refusal(*NAMED))
        self.assertEqual((self.folder / "saved").read_bytes(), saved)

    def test_second_study_leaves_the_journal_of_the_first_alone(self):
        self.execute(*STUDY, DICE_BREAK=f"{self.seeds(2)[1]} {signal.SIGINT:d}", status=130)
        (path,) = self.journals()
        saved = path.read_bytes()
        with open(path, "r+b") as file:
            fcntl.lockf(file, fcntl.LOCK_EX)
            self.execute(*STUDY)
            self.assertIn("another study", self.refusal(*STUDY, "--resume"))
        self.assertEqual(path.read_bytes(), saved)


if __name__ == "__main__":
    unittest.main()
