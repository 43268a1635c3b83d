/* The patches with which netconvert adds a lane to an edge of a network.
 *
 * The lane lies furthest from the kerb. If its neighbour served several directions, it takes over the turns across the
 * oncoming traffic, and otherwise it serves the same. If few take those turns, and the road ahead has a lane to spare,
 * it leads straight on too. Its links share the signal indices of their models, so that every program still fits. */
#ifndef TRAFFIC_WIDENING_H
#define TRAFFIC_WIDENING_H

#include "library/traffic/scenario/scenario.h"

#include <rouse/model.h>
#include <stdio.h>

typedef enum patch_kind {
    PATCH_EDGES,
    PATCH_CONNECTIONS,
    PATCH_SIGNALS,
    PATCH_KINDS
} patch_kind;

/* `flows` has the traffic on each of the scenario's links, in any unit. */
void widening_write(FILE *file, patch_kind kind, const traffic_scenario *scenario, const edge *road,
                    const double *flows);

/* The network's file, of a model that traffic_kind has read. */
const char *widening_network_path(const rouse_model *model);

#endif
