/* Checks that a trip has a way from each waypoint to the next, and makes the path that stands for it. */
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

typedef struct trip_request {
    const waypoint *waypoints; /* at least one, and two if one is a junction */
    size_t count;
    const vehicle_type *type;
    stop_list stops;       /* those that are no waypoints must lie on the way over empty roads */
    const trip_plan *plan; /* a lane that it gives ties a junction to the edge of that way */
} trip_request;

/* The edges that the trip must pass, with gaps between them. */
const edge_path *trips_find_path(traffic_scenario *scenario, const trip_request *trip);

/* The quickest way over empty roads, as a fixed path. */
const edge_path *trips_fix_path(traffic_scenario *scenario, const trip_request *trip);

/* The draft's router, for empty roads. */
struct router *trips_router(traffic_scenario *scenario);

#endif
