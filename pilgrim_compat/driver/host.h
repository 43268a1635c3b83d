/* One run of a Pilgrim model, in the process that it has to itself: the engine's host. */
#ifndef PILGRIM_HOST_H
#define PILGRIM_HOST_H

#include <rouse/model.h>

/* The kind's `perform`. */
void host_perform(rouse_run *run, rouse_summary *summary, rouse_problem *problem);

#endif
