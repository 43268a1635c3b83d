/* Finds the edges of a trip, from one waypoint to the next. */
#ifndef TRAFFIC_TRIPS_H
#define TRAFFIC_TRIPS_H

#include "library/traffic/scenario/routes.h"

#define ANYWHERE (-1.0)

/* An edge. The first and the last of a trip may be a junction instead. */
typedef struct waypoint {
    const edge *edge;
    const junction *junction;
    double position; /* on the edge, or ANYWHERE. To reach one that lies behind takes a loop */
} waypoint;

/* There is at least one waypoint, and two if one is a junction. */
const edge_path *trips_find_path(traffic_scenario *scenario, const waypoint *waypoints, size_t count,
                                 const vehicle_type *type);

#endif
