#include "study/runner/launcher.h"

#include <stdlib.h>

/* Slurm's come last, since the others inherit them within its jobs. Its SLURM_NTASKS is also set in a batch script. */
static const struct launcher {
    const char *size, *rank; /* variables of the environment */
} launchers[] = {{"OMPI_COMM_WORLD_SIZE", "OMPI_COMM_WORLD_RANK"},
                 {"PMI_SIZE", "PMI_RANK"}, /* MPICH, Intel MPI and MVAPICH */
                 {"MV2_COMM_WORLD_SIZE", "MV2_COMM_WORLD_RANK"},
                 {"MPI_LOCALNRANKS", "MPI_LOCALRANKID"},
                 {"SLURM_STEP_NUM_TASKS", "SLURM_PROCID"}};

static long number_in(const char *variable)
{
    const char *text = getenv(variable);
    return text ? strtol(text, NULL, 10) : 0;
}

/* Without --mpi the first goes on: it may be the one shell of an interactive job. */
static bool check_under(const struct launcher *found, bool uses_mpi, rouse_problem *problem)
{
    long size = number_in(found->size);
    if (size == 1)
        return true;
    if (uses_mpi)
        return rouse_refuse(problem, (rouse_place){0},
                            "%s says that %ld processes were started, but Open MPI cannot join them, so each would run "
                            "the whole study; start them with Open MPI's mpirun, or with srun --mpi=pmix",
                            found->size, size);
    return number_in(found->rank) == 0 ||
           rouse_refuse(problem, (rouse_place){0},
                        "this is one of %ld processes, and would repeat the first one's study; to share it, add --mpi "
                        "and use Open MPI's mpirun; if each has a study of its own, unset %s",
                        size, found->rank);
}

bool launcher_check_alone(bool uses_mpi, rouse_problem *problem)
{
    for (size_t i = 0; i < sizeof launchers / sizeof *launchers; i++) {
        if (number_in(launchers[i].size) > 0)
            return check_under(&launchers[i], uses_mpi, problem);
    }
    return true;
}
