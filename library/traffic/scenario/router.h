/* The quickest ways over empty roads.
 *
 * A vehicle takes each lane and each way across at its limit, or at its own top speed. As in SUMO, a way across costs a
 * little more if the vehicle gives way before it without a signal or a zipper, and again if it has a waiting point. The
 * answers do not depend on what was asked before.
 */
#ifndef TRAFFIC_ROUTER_H
#define TRAFFIC_ROUTER_H

#include "library/traffic/scenario/draft.h"

#define MINOR_LINK_PENALTY 1.5 /* seconds */
#define ROUTER_MEMORY (64 << 20)

typedef struct router router;

/* Valid until the next search. */
typedef struct quickest_way {
    const edge *const *edges; /* those after the first */
    int edge_count;
    double time; /* from the end of the first edge to the end of the last; INFINITY if there is no way */
} quickest_way;

/* The network must be closed. The router remembers searches in about `memory` bytes. */
router *router_create(traffic_scenario *scenario, size_t memory);
void router_destroy(router *self);

/* A way of at least one link, so from an edge to itself it is a loop. False only if memory is short. */
bool router_search(router *self, const vehicle_type *type, const edge *from, const edge *to, quickest_way *found);

#endif
