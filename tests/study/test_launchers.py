"""Studies under launchers whose processes cannot work together. Their variables stand in for them."""

import os
import unittest

from studies import DICE, StudyCase

STUDY = DICE, "study", "--json", "results.json"
LAUNCHERS = ("PMI_SIZE", "PMI_RANK"), ("SLURM_STEP_NUM_TASKS", "SLURM_PROCID")


class Launchers(StudyCase):
    def test_only_the_first_process_runs_a_study_without_mpi(self):
        for size, rank in *LAUNCHERS, ("OMPI_COMM_WORLD_SIZE", "OMPI_COMM_WORLD_RANK"):
            self.assertIn("add --mpi", self.execute(*STUDY, status=2, **{size: "3", rank: "1"}).stderr)
            self.assertFalse((self.folder / "results.json").exists())
            self.execute(*STUDY, **{size: "3", rank: "0"})
            (self.folder / "results.json").unlink()

    @unittest.skipUnless("MPIRUN" in os.environ, "built without MPI")
    def test_ranks_that_cannot_be_joined_are_refused(self):
        self.prepare_for_ranks()
        for size, rank in LAUNCHERS:
            self.assertIn("cannot join", self.execute(*STUDY, "--mpi", status=2, **{size: "3", rank: "0"}).stderr)
            self.assertFalse((self.folder / "results.json").exists())

    def test_batch_script_and_single_process_are_not_refused(self):
        self.execute(*STUDY, SLURM_NTASKS="8", SLURM_PROCID="0")
        self.execute(*STUDY, PMI_SIZE="1", PMI_RANK="0", SLURM_STEP_NUM_TASKS="2", SLURM_PROCID="1")


if __name__ == "__main__":
    unittest.main()
