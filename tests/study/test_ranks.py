"""Studies on three MPI ranks of this machine."""

import unittest

from studies import DICE, MPIRUN, StudyCase

STUDY = DICE, "study", "--mpi"


class Ranks(StudyCase):
    def setUp(self):
        super().setUp()
        self.prepare_for_ranks()

    def test_ranks_give_the_results_of_one_process_despite_crashes(self):
        words = "--precision 5% --mishap kill --every 53".split()
        found = self.with_rows(*MPIRUN, "-n", 3, *STUDY, *words, status=3)
        self.assert_only_they_are_lost(*found, 53, "crash")
        self.assertEqual(found, self.with_rows(DICE, "study", *words, "--jobs", 1, status=3))

    def assert_ends_with(self, message, *words):
        done = self.execute(*MPIRUN, *words, status=None)
        self.assertNotEqual(done.returncode, 0)
        self.assertIn(message, done.stderr)

    def test_bad_input_on_all_ranks_ends_the_job(self):
        for words, message in (
            ("--notes lost", "the notes are missing"),
            ("--resume", "no saved runs"),
            ("--metric valeu", "no such number"),
        ):
            with self.subTest(words):
                self.assert_ends_with(message, "-n", 3, *STUDY, *words.split())

    def test_bad_input_on_one_rank_ends_the_job(self):
        self.assert_ends_with("the notes are missing", "-n", 2, *STUDY, ":", "-n", 1, *STUDY, "--notes", "lost")
        self.assert_ends_with("the notes are missing", "-n", 1, *STUDY, "--notes", "lost", ":", "-n", 2, *STUDY)

    def test_rank_with_another_model_ends_the_job(self):
        self.assert_ends_with("another model", "-n", 2, *STUDY, ":", "-n", 1, *STUDY, "--shift", 1)


if __name__ == "__main__":
    unittest.main()
