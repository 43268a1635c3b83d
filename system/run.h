/* A system on a simulation. The outermost adds its parts to the root, and any other to a coupled model of its name. */
#ifndef SYSTEM_RUN_H
#define SYSTEM_RUN_H

#include "system/description.h"

#include <rouse/process_boundary.h>

typedef struct running_part {
    rouse_run run; /* the state of an inner system is a running_system */
    devs_model model;
    process_boundary *boundary; /* of a leaf; NULL if it speaks no hand-over protocol */
} running_part;

typedef struct running_system {
    const system_plan *plan;
    double measured_from;
    int built_count;
    running_part parts[];
} running_system;

void system_build(rouse_run *run);
const char *system_status(const rouse_run *run);
void system_end_warmup(rouse_run *run);
uint64_t system_count_waiting(const rouse_run *run);
void system_free_run(rouse_run *run);

/* The status of a part that has stopped by itself, or NULL. */
const char *system_part_stop(const running_system *self, int part);

#endif
