#include "study/runner/cluster.h"

cluster *cluster_join(rouse_problem *problem)
{
    rouse_refuse(problem, (rouse_place){0},
                 "this program was built without MPI; install Open MPI, and build with -Dmpi=enabled");
    return NULL;
}
