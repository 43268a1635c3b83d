#include "library/traffic/scenario/carrying.h"

#include "library/traffic/scenario/catalogue.h"
#include "library/traffic/scenario/classes.h"
#include "library/traffic/scenario/demand.h"
#include "library/traffic/scenario/network.h"
#include "library/traffic/scenario/router.h"
#include "library/traffic/scenario/signals.h"
#include "library/traffic/scenario/types.h"

#include <math.h>
#include <string.h>

typedef struct carried_plan {
    const trip_plan *original; /* its key */
    trip_plan plan;
    bool has_way;
    bool changes[TRAFFIC_CHANGE_COUNT];
} carried_plan;

/* One outcome on its way to the changed network. */
typedef struct carried_outcome {
    const traffic_vehicle_spec *spec;
    carried_plan *whole;
    const route *before; /* of a trip: over empty roads */
    const vehicle_type *type;
    const edge *first, *last; /* of those that remain */
} carried_outcome;

bool carrying_start(traffic_scenario *scenario)
{
    const traffic_scenario *original = scenario->draft->settings.original;
    carrying_draft *carrying = scenario->draft->carrying;
    for (size_t i = 0; i < original->departure_count; i++)
        if (!name_map_put(&carrying->departures, original->departures[i].id, (int)i))
            return scenario_no_memory(scenario);
    for (size_t i = 0; i < original->flow_count; i++)
        if (!name_map_put(&carrying->flows, original->flows[i].id, (int)i))
            return scenario_no_memory(scenario);
    carrying->router = router_create(original, (travel_times){0}, ROUTER_MEMORY);
    return carrying->router || scenario_no_memory(scenario);
}

void carrying_release(carrying_draft *carrying)
{
    name_map_release(&carrying->departures);
    name_map_release(&carrying->flows);
    memo_release(&carrying->plans);
    router_destroy(carrying->router);
    carrying->router = NULL;
}

size_t traffic_change_count(const traffic_scenario *scenario, traffic_change change)
{
    return scenario->draft->carrying->counts[change];
}

/* NULL if there is none. */
static const edge *edge_named(const traffic_scenario *scenario, const char *id)
{
    int number = traffic_find(scenario, TRAFFIC_EDGE, id);
    return number < 0 ? NULL : &scenario->edges[number];
}

/* ---- Signals ---- */

static bool had_index(const traffic_scenario *original, const traffic_connection_spec *connection)
{
    const edge *from = edge_named(original, connection->from);
    for (int index = 0; from && index < from->lane_count; index++) {
        const lane *road = &from->lanes[index];
        for (const lane_link *link = road->exits; link < road->exits + road->exit_count; link++)
            if (link->signal != NO_INDEX && link->signal_index == connection->signal_index &&
                strcmp(original->signals[link->signal].id, connection->signal) == 0 &&
                strcmp(link->to->edge->id, connection->to) == 0)
                return true;
    }
    return false;
}

bool carrying_keeps_program(const traffic_scenario *scenario, const traffic_signal_spec *spec)
{
    const scenario_draft *draft = scenario->draft;
    const char *name = signals_program_name(spec->program);
    if (spec->phase_count == 0)
        return strcmp(name, "off") == 0 ? id_table_find(&draft->signals->ids, spec->id) >= 0
                                        : signals_find_program(draft->signals, spec->id, name) != NULL;

    bool has_links = false;
    for (int link = 0; link < scenario->link_count; link++) {
        const traffic_connection_spec *connection = &draft->network->connections_by_link[link]->spec;
        if (!connection->signal || connection->signal_index < 0 || strcmp(connection->signal, spec->id) != 0)
            continue;
        if (!had_index(draft->settings.original, connection))
            return false;
        has_links = true;
    }
    return has_links;
}

/* ---- Stops and ends ---- */

/* A stop beyond the end of a shortened lane keeps its length, and moves back to that end. */
static bool carry_stops(traffic_scenario *scenario, const carried_outcome *self)
{
    routing_draft *routing = scenario->draft->routing;
    routing->stops.count = 0;
    for (int i = 0; i < self->before->stop_count; i++) {
        const planned_stop *before = &self->before->stops[i];
        int number = traffic_find(scenario, TRAFFIC_LANE, before->lane->id);
        const lane *road = number < 0 ? NULL : &scenario->lanes[number];
        if (!road || !road->edge || !class_is_in(self->type->vehicle_class, road->allowed)) {
            self->whole->changes[TRAFFIC_LOST_STOPS] = true;
            continue;
        }

        double excess = fmax(before->end - road->length, 0);
        self->whole->changes[TRAFFIC_MOVED_STOPS] |= excess > 0;
        stop_draft stop = {.edge = road->edge,
                           .lane = road,
                           .start = fmax(before->start - excess, 0),
                           .end = fmin(before->end, road->length),
                           .time = before->time,
                           .parks = before->parks,
                           .earliest_index = before->route_index};
        if (!APPEND(scenario, routing->stops, stop))
            return false;
    }
    return true;
}

/* A position on an edge that is gone says nothing of the edge that takes its place. False if no edge remains. */
static bool find_ends(const traffic_scenario *scenario, carried_outcome *self)
{
    const route *before = self->before;
    for (int i = 0; i < before->edge_count; i++) {
        const edge *road = edge_named(scenario, before->edges[i]->id);
        self->first = self->first ? self->first : road;
        self->last = road ? road : self->last;
    }

    trip_plan *plan = &self->whole->plan;
    if (!edge_named(scenario, before->edges[0]->id)) {
        self->whole->changes[TRAFFIC_MOVED_ENDS] = true;
        if (plan->depart_position.kind == CHOICE_GIVEN)
            plan->depart_position = (choice){POSITION_BASE, 0};
    }
    if (!edge_named(scenario, before->edges[before->edge_count - 1]->id)) {
        self->whole->changes[TRAFFIC_MOVED_ENDS] = true;
        if (plan->arrival_position.kind == CHOICE_GIVEN)
            plan->arrival_position = (choice){POSITION_MAX, 0};
    }
    return self->first != NULL;
}

static void fit_lane(const carried_outcome *self, const edge *road, choice *index, choice_kind otherwise)
{
    if (index->kind != CHOICE_GIVEN || (index->value < road->lane_count &&
                                        class_is_in(self->type->vehicle_class, road->lanes[(int)index->value].allowed)))
        return;

    *index = (choice){otherwise, 0};
    self->whole->changes[TRAFFIC_DEFAULT_LANES] = true;
}

/* ---- Routes ---- */

static bool has_same_edges(const route *one, const route *other)
{
    bool is_same = one->edge_count == other->edge_count;
    for (int i = 0; is_same && i < one->edge_count; i++)
        is_same = strcmp(one->edges[i]->id, other->edges[i]->id) == 0;
    return is_same;
}

/* NULL if it is broken, or if memory is short. */
static const edge_path *same_path(traffic_scenario *scenario, const carried_outcome *self)
{
    routing_draft *routing = scenario->draft->routing;
    routing->edges.count = 0;
    for (int i = 0; i < self->before->edge_count; i++) {
        const edge *road = edge_named(scenario, self->before->edges[i]->id);
        if (!road || !APPEND(scenario, routing->edges, road))
            return NULL;
    }
    const edge_path *path = routes_share_path(scenario);
    return path && path->is_linked && class_is_in(self->type->vehicle_class, path->open_to) ? path : NULL;
}

static bool is_trip(const traffic_vehicle_spec *spec)
{
    return !spec->route && !spec->edges;
}

static bool add_end(traffic_scenario *scenario, const char *junction_id, const edge *road, choice position)
{
    int number = traffic_find(scenario, TRAFFIC_JUNCTION, junction_id);
    waypoint end = number < 0 ? (waypoint){.edge = road, .position = demand_position_on(road, position)}
                              : (waypoint){.junction = &scenario->junctions[number], .position = ANYWHERE};
    return APPEND(scenario, scenario->draft->demand->waypoints, end);
}

static bool add_middle(traffic_scenario *scenario, const traffic_vehicle_spec *spec, bool by_via)
{
    demand_draft *demand = scenario->draft->demand;
    const routing_draft *routing = scenario->draft->routing;
    for (const char *const *id = spec->via; by_via && *id; id++) {
        waypoint via = {.edge = edge_named(scenario, *id), .position = ANYWHERE};
        if (via.edge && !APPEND(scenario, demand->waypoints, via))
            return false;
    }
    for (size_t i = 0; !by_via && i < routing->stops.count; i++) {
        waypoint stop = {.edge = routing->stops.items[i].edge, .position = routing->stops.items[i].end};
        if (!APPEND(scenario, demand->waypoints, stop))
            return false;
    }
    return true;
}

static const edge_path *new_path(traffic_scenario *scenario, const carried_outcome *self, bool by_via)
{
    demand_draft *demand = scenario->draft->demand;
    const traffic_vehicle_spec *spec = self->spec;
    const trip_plan *plan = &self->whole->plan;
    demand->waypoints.count = 0;
    if (!add_end(scenario, is_trip(spec) && !spec->from ? spec->from_junction : NULL, self->first,
                 plan->depart_position) ||
        !add_middle(scenario, spec, by_via) ||
        !add_end(scenario, is_trip(spec) && !spec->to ? spec->to_junction : NULL, self->last, plan->arrival_position))
        return NULL;

    /* A round trip stays one: to reach a position that lies behind takes a loop. */
    const route *before = self->before;
    if (demand->waypoints.count == 2 && before->edge_count > 1 && self->first == self->last &&
        before->edges[0] == before->edges[before->edge_count - 1]) {
        demand->waypoints.items[0].position = INFINITY;
        demand->waypoints.items[1].position = 0;
    }
    const routing_draft *routing = scenario->draft->routing;
    trip_request trip = {demand->waypoints.items, demand->waypoints.count, self->type,
                         (stop_list){routing->stops.items, (int)routing->stops.count}, plan};
    return is_trip(spec) ? trips_find_path(scenario, &trip) : trips_fix_path(scenario, &trip);
}

static const route *route_over(traffic_scenario *scenario, const carried_outcome *self, const edge_path *path)
{
    if (!path)
        return NULL;

    const routing_draft *routing = scenario->draft->routing;
    return routes_make(scenario, &(route_draft){.path = path},
                       (stop_list){routing->stops.items, (int)routing->stops.count}, self->type,
                       demand_position_on(path->plain.edges[0], self->whole->plan.depart_position));
}

/* A trip stays one, and is routed when it departs. A route that breaks is mended once. NULL if there is no way. */
static const route *carry_route(traffic_scenario *scenario, const carried_outcome *self)
{
    if (!carry_stops(scenario, self))
        return NULL;
    const route *way = is_trip(self->spec) ? NULL : route_over(scenario, self, same_path(scenario, self));
    if (way)
        return way;

    routing_draft *routing = scenario->draft->routing;
    for (size_t i = 0; i < routing->stops.count; i++)
        routing->stops.items[i].earliest_index = 0;
    if (is_trip(self->spec) && self->spec->via)
        way = route_over(scenario, self, new_path(scenario, self, true));
    return way ? way : route_over(scenario, self, new_path(scenario, self, false));
}

/* ---- Plans ---- */

/* The outcomes keep their order and their chances, so that each vehicle draws the one that it drew before. */
static bool carry_outcomes(traffic_scenario *scenario, const traffic_vehicle_spec *spec, const catalogue_entry *types,
                           carried_plan *whole)
{
    trip_plan *plan = &whole->plan;
    trip_outcome *outcomes = scenario_copy(scenario, plan->outcomes, (size_t)plan->outcome_count, sizeof *outcomes);
    if (!outcomes)
        return false;

    plan->outcomes = outcomes;
    int route_count = plan->outcome_count / types->count;
    for (int i = 0; i < plan->outcome_count; i++) {
        route before;
        if (!router_complete(scenario->draft->carrying->router, outcomes[i].route, outcomes[i].type, NULL, &before))
            return scenario_no_memory(scenario);
        carried_outcome self = {
            .spec = spec, .whole = whole, .before = &before, .type = types->options[i / route_count].item};
        const route *way = find_ends(scenario, &self) ? carry_route(scenario, &self) : NULL;
        if (!way)
            return false;

        route after;
        if (!router_complete(scenario->draft->routing->router, way, self.type, NULL, &after))
            return scenario_no_memory(scenario);
        whole->changes[TRAFFIC_REROUTED] |= !has_same_edges(&after, &before);
        fit_lane(&self, way->edges[0], &plan->depart_lane, LANE_FIRST);
        fit_lane(&self, way->edges[way->edge_count - 1], &plan->arrival_lane, LANE_CURRENT);
        outcomes[i].type = self.type;
        outcomes[i].route = way;
    }
    demand_settle_depart_position(plan);
    return true;
}

static const carried_plan *share_carried(traffic_scenario *scenario, const traffic_vehicle_spec *spec,
                                         const catalogue_entry *types, const trip_plan *original)
{
    memo *plans = &scenario->draft->carrying->plans;
    const carried_plan *known = memo_find(plans, (const void *)&original, sizeof(const trip_plan *));
    if (known)
        return known;

    carried_plan *made = scenario_take(scenario, 1, sizeof *made);
    if (!made)
        return NULL;

    *made = (carried_plan){.original = original, .plan = *original};
    made->has_way = carry_outcomes(scenario, spec, types, made);
    if (!memo_put(plans, (const void *)&made->original, sizeof(const trip_plan *), made))
        scenario_no_memory(scenario);
    return scenario->draft->failed ? NULL : made;
}

bool carrying_plan(traffic_scenario *scenario, const traffic_vehicle_spec *spec, bool is_flow, bool is_needed,
                   const trip_plan **plan)
{
    scenario_draft *draft = scenario->draft;
    const catalogue_entry *types = catalogue_use(scenario, draft->types, spec->type ? spec->type : DEFAULT_TYPE_ID);
    *plan = NULL;
    if (!types || !is_needed)
        return types != NULL;

    /* What the original left out stays out, or the demand would not be the same. */
    int number = name_map_find(is_flow ? &draft->carrying->flows : &draft->carrying->departures, spec->id);
    if (number < 0) {
        draft->demand->broken_count++;
        return true;
    }

    const traffic_scenario *original = draft->settings.original;
    const carried_plan *carried = share_carried(
        scenario, spec, types, is_flow ? original->flows[number].plan : original->departures[number].plan);
    if (!carried)
        return false;
    if (!carried->has_way)
        return carrying_count(scenario, TRAFFIC_LEFT_OUT);

    for (int change = 0; change < TRAFFIC_CHANGE_COUNT; change++)
        draft->carrying->counts[change] += carried->changes[change];
    *plan = &carried->plan;
    return true;
}
