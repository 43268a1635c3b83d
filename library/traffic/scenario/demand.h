/* Vehicles and flows, and the plans that they share. */
#ifndef TRAFFIC_DEMAND_H
#define TRAFFIC_DEMAND_H

#include "library/traffic/scenario/trips.h"

typedef struct demand_draft {
    id_table vehicle_ids, flow_ids;
    LIST_OF(departure) departures;
    LIST_OF(flow) flows;
    uint64_t unscaled_count;          /* of the vehicles that depart in time */
    double numbered, scaled_numbered; /* the vehicles of flows that give their number, before and after scaling */
    size_t broken_count;

    memo plans;
    LIST_OF(waypoint) waypoints; /* this and the next are room that each vehicle uses anew */
    LIST_OF(uint64_t) key;
} demand_draft;

/* Checks a vehicle, and sets its plan if `is_needed`. The plan is NULL if it is not, or if the route is broken and that
 * is ignored, which is then counted. */
bool demand_plan(traffic_scenario *scenario, const traffic_vehicle_spec *spec, bool is_needed, const trip_plan **plan);

/* Where on an edge a depart or arrival position lies; ANYWHERE unless it is given. */
double demand_position_on(const edge *road, choice position);

/* Departing at a stop falls back to the default unless every outcome has one on its first edge. */
void demand_settle_depart_position(trip_plan *plan);

/* Hands the departures, in order, and the flows to the scenario. */
bool demand_finish(traffic_scenario *scenario);

/* Frees all that a finished scenario does not need. */
void demand_release_drafts(demand_draft *demand);
void demand_release(demand_draft *demand);

#endif
