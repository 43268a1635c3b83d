#include "library/traffic/scenario/trips.h"

#include "library/traffic/scenario/classes.h"
#include "library/traffic/scenario/network.h"
#include "library/traffic/scenario/router.h"

#include <math.h>

typedef struct edge_choice {
    const edge *const *edges;
    int count;
} edge_choice;

static const char *name_of(const waypoint *place)
{
    return place->edge ? place->edge->id : place->junction->id;
}

static bool refuse_leg(traffic_scenario *scenario, const waypoint *from, const waypoint *to, const vehicle_type *type)
{
    return routes_refuse(scenario,
                         "there is no way from '%.100s' to '%.100s' for the class %s; change the trip, or give "
                         "--ignore-route-errors",
                         name_of(from), name_of(to), class_name(type->vehicle_class));
}

/* From the start of one edge to the end of another. INFINITY if there is no way, or if memory is short. */
static double time_between(traffic_scenario *scenario, const edge *from, const edge *to, const vehicle_type *type)
{
    const lane *first = routes_first_lane(from, type->vehicle_class);
    quickest_way way = {0};
    if (!first || (from != to && !router_search(scenario->draft->routing->router, type, from, to, &way)))
        return INFINITY;
    return first->length / fmin(first->speed, fmin(type->max_speed, type->desired_max_speed)) + way.time;
}

/* Replaces a junction at either end of a leg with the edge of it that makes the leg quickest. */
static bool choose_edges(traffic_scenario *scenario, waypoint *from, waypoint *to, const vehicle_type *type)
{
    const junction_draft *start = from->edge ? NULL : draft_of_junction(scenario, from->junction);
    const junction_draft *end = to->edge ? NULL : draft_of_junction(scenario, to->junction);
    edge_choice firsts = start ? (edge_choice){start->outgoing, start->outgoing_count} : (edge_choice){&from->edge, 1};
    edge_choice lasts = end ? (edge_choice){end->incoming, end->incoming_count} : (edge_choice){&to->edge, 1};

    const edge *best[2] = {NULL, NULL};
    double least = INFINITY;
    for (int i = 0; i < firsts.count; i++) {
        for (int j = 0; j < lasts.count; j++) {
            double time = time_between(scenario, firsts.edges[i], lasts.edges[j], type);
            if (time < least) {
                least = time;
                best[0] = firsts.edges[i];
                best[1] = lasts.edges[j];
            }
        }
    }
    if (!best[0])
        return refuse_leg(scenario, from, to, type);

    from->edge = best[0];
    to->edge = best[1];
    return !scenario->draft->failed;
}

/* Adds the edges of a leg, and its first only if it is the first of all. */
static bool add_leg(traffic_scenario *scenario, waypoint *from, waypoint *to, const vehicle_type *type)
{
    routing_draft *routing = scenario->draft->routing;
    if ((!from->edge || !to->edge) && !choose_edges(scenario, from, to, type))
        return false;
    if (routing->edges.count == 0 && !APPEND(scenario, routing->edges, from->edge))
        return false;

    if (from->edge == to->edge && (to->position == ANYWHERE || to->position >= from->position)) {
        to->position = fmax(to->position, from->position);
        return true;
    }

    quickest_way way;
    if (!router_search(routing->router, type, from->edge, to->edge, &way))
        return false;
    if (way.time == INFINITY)
        return refuse_leg(scenario, from, to, type);
    if (routing->edges.count + (size_t)way.edge_count > TRAFFIC_MOST_EDGES_OF_A_ROUTE)
        return scenario_refuse(scenario, "its route has more edges than the limit of %d; shorten the trip",
                               TRAFFIC_MOST_EDGES_OF_A_ROUTE);

    for (int i = 0; i < way.edge_count; i++)
        if (!APPEND(scenario, routing->edges, way.edges[i]))
            return false;
    return true;
}

const edge_path *trips_find_path(traffic_scenario *scenario, const waypoint *waypoints, size_t count,
                                 const vehicle_type *type)
{
    routing_draft *routing = scenario->draft->routing;
    if (!routing->router)
        routing->router = router_create(scenario, ROUTER_MEMORY);
    if (!routing->router)
        return NULL;

    routing->edges.count = 0;
    waypoint from = waypoints[0];
    for (size_t i = count > 1 ? 1 : 0; i < count; i++) {
        waypoint to = waypoints[i];
        if (!add_leg(scenario, &from, &to, type))
            return NULL;
        from = to;
    }
    return routes_share_path(scenario);
}
