/* Green splits by formula, from the volumes of one run, as places for a search to start from. */
#ifndef IMPROVE_SPLITS_H
#define IMPROVE_SPLITS_H

#include "study/improve/timing.h"

#include <jansson.h>

/* The vehicles an hour on each link. `junctions` is that member of the results of a run, perhaps on another network,
 * that lasted `hours`. NULL if memory is short. */
double *splits_link_flows(const traffic_scenario *scenario, const json_t *junctions, double hours, arena *memory);

/* Gives a static signal of `times` the weights with the least delay at its cycle, and returns that delay. */
double splits_balance(const timed_signal *signal, const double *flows, double *times);

#endif
