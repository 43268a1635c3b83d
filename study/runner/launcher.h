/* Whether this process is one of several that a launcher of parallel jobs has started. */
#ifndef STUDY_LAUNCHER_H
#define STUDY_LAUNCHER_H

#include <rouse/input.h>

/* For a process that has no other ranks to work with. Refuses it if it would repeat another's study, and write the same
 * files. */
bool launcher_check_alone(bool uses_mpi, rouse_problem *problem);

#endif
