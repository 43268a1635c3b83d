/* Counts what passes between the parts of a system, and what waits at their outputs, as the marks of a film.
 *
 * A mark's `value` is the count, and its name is JSON: [PART, OUTPUT, PART, INPUT] for all that have gone that way so
 * far, and [PART, OUTPUT] for those that wait there. A part is its number. A part or port that there is not is null. */
#ifndef REPORT_FLOWS_H
#define REPORT_FLOWS_H

#include "report/film.h"

/* It begins as zero, but for `film`. */
typedef struct flows {
    film *film;
    const devs_sim *sim;
    name_map numbers; /* of the counters */
    struct flow_counter *counters;
    size_t count, capacity;
    int changed;    /* 1 more than the first of the counters that have changed at `time`, or 0 */
    devs_time time; /* they get their marks once it has passed, so that a wait of no time leaves none */
    arena memory;
} flows;

/* Before the run. A part that has no boundary is left out. */
void flows_watch(flows *self, devs_sim *sim, devs_model part, int number);

/* Gives the film the marks that are due. */
void flows_catch_up(flows *self);

void flows_release(flows *self);

#endif
