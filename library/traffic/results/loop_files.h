/* SUMO's output of induction loops: for each loop and period, what has passed over it. */
#ifndef TRAFFIC_LOOP_FILES_H
#define TRAFFIC_LOOP_FILES_H

#include "library/traffic/scenario/scenario.h"

/* The zero value writes nothing. It stays at one address while the simulation runs. */
typedef struct loop_files {
    struct loop *loops; /* by detector number; NULL if none has a file */
    int count;
    devs_time begin;
} loop_files;

/* `files` is by detector number, and may be NULL. False if memory is short. */
bool loop_files_init(loop_files *set, const traffic_scenario *scenario, FILE *const *files);
void loop_files_release(loop_files *set);

/* Begins each loop's first interval at the clock. */
void loop_files_open(loop_files *set, devs_sim *sim, traffic_run *run);

/* Only for a set that has loops. */
void loop_files_add(loop_files *set, const traffic_detection *detection);

/* Writes the intervals that have begun. All detections up to the clock must have been added. */
void loop_files_close(loop_files *set, const devs_sim *sim);

#endif
