/* Turns a vehicle's spec into a plan. Specs that resolve to the same share one, so only the first of them is checked.
 */
#include "library/traffic/scenario/classes.h"
#include "library/traffic/scenario/demand.h"
#include "library/traffic/scenario/network.h"
#include "library/traffic/scenario/types.h"

#include <math.h>

/* A spec whose names are resolved. It has named routes, or else its own, or else the draft's waypoints. */
typedef struct journey_request {
    trip_plan plan; /* without outcomes */
    const catalogue_entry *types, *routes;
    const edge_path *path;
    stop_list stops;
} journey_request;

/* ---- Departing and arriving ---- */

enum {
    SPEC_KIND_COUNT = TRAFFIC_CENTER + 1
};

/* A word that stands for CHOICE_GIVEN here is not allowed. The default may be CHOICE_GIVEN, with the value 0. */
typedef struct choice_rule {
    const char *name, *unit;
    double least, most;
    bool is_whole;
    choice_kind meanings[SPEC_KIND_COUNT];
} choice_rule;

static const choice_rule depart_lanes = {"departLane",
                                         "",
                                         0,
                                         TRAFFIC_MOST_LANES_OF_AN_EDGE - 1,
                                         true,
                                         {[TRAFFIC_DEFAULT] = LANE_FIRST,
                                          [TRAFFIC_FIRST] = LANE_FIRST,
                                          [TRAFFIC_RANDOM] = LANE_RANDOM,
                                          [TRAFFIC_FREE] = LANE_FREE,
                                          [TRAFFIC_ALLOWED] = LANE_ALLOWED,
                                          [TRAFFIC_BEST] = LANE_BEST,
                                          [TRAFFIC_BEST_PROB] = LANE_BEST_PROB}};
static const choice_rule depart_positions = {"departPos",
                                             " m",
                                             -TRAFFIC_MOST_METRES,
                                             TRAFFIC_MOST_METRES,
                                             false,
                                             {[TRAFFIC_DEFAULT] = POSITION_BASE,
                                              [TRAFFIC_BASE] = POSITION_BASE,
                                              [TRAFFIC_RANDOM] = POSITION_RANDOM,
                                              [TRAFFIC_FREE] = POSITION_FREE,
                                              [TRAFFIC_RANDOM_FREE] = POSITION_RANDOM_FREE,
                                              [TRAFFIC_STOP] = POSITION_STOP,
                                              [TRAFFIC_LAST] = POSITION_LAST}};
static const choice_rule depart_speeds = {"departSpeed",
                                          " m/s",
                                          0,
                                          MOST_SPEED,
                                          false,
                                          {[TRAFFIC_RANDOM] = SPEED_RANDOM,
                                           [TRAFFIC_MAX] = SPEED_MAX,
                                           [TRAFFIC_DESIRED] = SPEED_DESIRED,
                                           [TRAFFIC_SPEED_LIMIT] = SPEED_LIMIT,
                                           [TRAFFIC_LAST] = SPEED_LAST,
                                           [TRAFFIC_AVERAGE] = SPEED_AVERAGE}};
static const choice_rule arrival_lanes = {"arrivalLane",
                                          "",
                                          0,
                                          TRAFFIC_MOST_LANES_OF_AN_EDGE - 1,
                                          true,
                                          {[TRAFFIC_DEFAULT] = LANE_CURRENT,
                                           [TRAFFIC_CURRENT] = LANE_CURRENT,
                                           [TRAFFIC_FIRST] = LANE_FIRST,
                                           [TRAFFIC_RANDOM] = LANE_RANDOM}};
static const choice_rule arrival_positions = {"arrivalPos",
                                              " m",
                                              -TRAFFIC_MOST_METRES,
                                              TRAFFIC_MOST_METRES,
                                              false,
                                              {[TRAFFIC_DEFAULT] = POSITION_MAX,
                                               [TRAFFIC_MAX] = POSITION_MAX,
                                               [TRAFFIC_CENTER] = POSITION_CENTER,
                                               [TRAFFIC_RANDOM] = POSITION_RANDOM}};
static const choice_rule arrival_speeds = {
    "arrivalSpeed", " m/s", 0,
    MOST_SPEED,     false,  {[TRAFFIC_DEFAULT] = SPEED_CURRENT, [TRAFFIC_CURRENT] = SPEED_CURRENT}};

static bool resolve_choice(traffic_scenario *scenario, const choice_rule *rule, traffic_choice given, choice *resolved)
{
    if (given.kind == TRAFFIC_GIVEN) {
        *resolved = (choice){CHOICE_GIVEN, given.value};
        return scenario_check(scenario, rule->name, given.value, rule->least, rule->most, rule->unit) &&
               (!rule->is_whole || given.value == (int)given.value ||
                scenario_refuse(scenario, "%s is %.10g; give a whole number", rule->name, given.value));
    }

    if ((unsigned)given.kind >= SPEC_KIND_COUNT ||
        (given.kind != TRAFFIC_DEFAULT && rule->meanings[given.kind] == CHOICE_GIVEN))
        return scenario_refuse(scenario, "%s cannot be of that kind; use one that traffic_choice_kind lists for it",
                               rule->name);
    *resolved = (choice){rule->meanings[given.kind], 0};
    return true;
}

static bool resolve_choices(traffic_scenario *scenario, const traffic_vehicle_spec *spec, trip_plan *plan)
{
    plan->speed_factor = spec->speed_factor;
    return resolve_choice(scenario, &depart_lanes, spec->depart_lane, &plan->depart_lane) &&
           resolve_choice(scenario, &depart_positions, spec->depart_position, &plan->depart_position) &&
           resolve_choice(scenario, &depart_speeds, spec->depart_speed, &plan->depart_speed) &&
           resolve_choice(scenario, &arrival_lanes, spec->arrival_lane, &plan->arrival_lane) &&
           resolve_choice(scenario, &arrival_positions, spec->arrival_position, &plan->arrival_position) &&
           resolve_choice(scenario, &arrival_speeds, spec->arrival_speed, &plan->arrival_speed) &&
           (spec->speed_factor == 0 ||
            scenario_check(scenario, "speedFactor", spec->speed_factor, LEAST_SPEED_FACTOR, MOST_SPEED_FACTOR, ""));
}

double demand_position_on(const edge *road, choice position)
{
    if (position.kind != CHOICE_GIVEN)
        return ANYWHERE;
    return fmax(0, fmin(position.value < 0 ? position.value + road->length : position.value, road->length));
}

/* ---- Waypoints ---- */

static bool add_edge_waypoint(traffic_scenario *scenario, const char *id, choice position)
{
    const edge *road = network_require_edge(scenario, id);
    return road && APPEND(scenario, scenario->draft->demand->waypoints,
                          ((waypoint){.edge = road, .position = demand_position_on(road, position)}));
}

static bool add_end(traffic_scenario *scenario, const char *edge_id, const char *junction_id, choice position)
{
    if (edge_id || !junction_id)
        return !edge_id || add_edge_waypoint(scenario, edge_id, position);

    int number = id_table_require(scenario, &scenario->draft->network->junction_ids, "junction", junction_id);
    return number >= 0 && APPEND(scenario, scenario->draft->demand->waypoints,
                                 ((waypoint){.junction = &scenario->junctions[number], .position = ANYWHERE}));
}

static bool add_stop_waypoints(traffic_scenario *scenario, const stop_draft *stops, int count)
{
    for (int i = 0; i < count; i++)
        if (!APPEND(scenario, scenario->draft->demand->waypoints,
                    ((waypoint){.edge = stops[i].edge, .position = stops[i].end})))
            return false;
    return true;
}

static bool add_via(traffic_scenario *scenario, const char *const *via)
{
    for (; *via; via++)
        if (!add_edge_waypoint(scenario, *via, (choice){POSITION_MAX, 0}))
            return false;
    return true;
}

static bool resolve_waypoints(traffic_scenario *scenario, const traffic_vehicle_spec *spec,
                              const journey_request *request)
{
    bool has_start = spec->from || spec->from_junction;
    bool has_end = spec->to || spec->to_junction;
    stop_list stops = request->stops;
    bool has_via = spec->via && spec->via[0];
    bool has_edge = spec->from || spec->to || has_via || stops.count > 0;
    if (!has_edge && !(has_start && has_end))
        return scenario_refuse(scenario, "it does not say where it drives; give it a route, or from and to");
    if (!add_end(scenario, spec->from, spec->from_junction, request->plan.depart_position))
        return false;

    bool has_stops = stops.count > 0;
    bool is_added = has_via
                        ? (has_start || !has_stops || add_stop_waypoints(scenario, stops.items, 1)) &&
                              add_via(scenario, spec->via) &&
                              (has_end || !has_stops || add_stop_waypoints(scenario, &stops.items[stops.count - 1], 1))
                        : add_stop_waypoints(scenario, stops.items, stops.count);
    return is_added && add_end(scenario, spec->to, spec->to_junction, request->plan.arrival_position);
}

static bool resolve_way(traffic_scenario *scenario, const traffic_vehicle_spec *spec, journey_request *request)
{
    scenario->draft->demand->waypoints.count = 0;
    if (!spec->route && spec->edges) {
        traffic_route_spec own = {.edges = spec->edges,
                                  .stops = spec->stops,
                                  .stop_count = spec->stop_count,
                                  .repeat = spec->repeat,
                                  .cycle_time = spec->cycle_time};
        route_draft resolved = {0};
        bool is_resolved = routes_resolve(scenario, &own, &resolved);
        request->path = resolved.path;
        request->stops = resolved.stops;
        return is_resolved;
    }

    if (!routes_resolve_stops(scenario, spec->stops, spec->stop_count, &request->stops))
        return false;
    if (!spec->route)
        return resolve_waypoints(scenario, spec, request);
    request->routes = catalogue_use(scenario, scenario->draft->routes, spec->route);
    return request->routes != NULL;
}

/* ---- Outcomes ---- */

static bool check_lane(traffic_scenario *scenario, const char *name, choice index, const edge *road,
                       const vehicle_type *type)
{
    if (index.kind != CHOICE_GIVEN)
        return true;
    if (index.value >= road->lane_count)
        return routes_refuse(scenario, "%s is %d, but the edge '%.100s' has no such lane; use one from 0 to %d", name,
                             (int)index.value, road->id, road->lane_count - 1);

    const lane *chosen = &road->lanes[(int)index.value];
    return class_is_in(type->vehicle_class, chosen->allowed) ||
           routes_refuse(scenario, "its %s, '%.100s', is closed to the class %s; choose another lane", name, chosen->id,
                         class_name(type->vehicle_class));
}

static bool check_ends(traffic_scenario *scenario, const trip_plan *plan, const route *way, const vehicle_type *type)
{
    if (plan->depart_speed.value > type->max_speed + 0.01)
        return scenario_refuse(scenario, "departSpeed is %.10g m/s, above the maxSpeed of the type '%.100s'; lower it",
                               plan->depart_speed.value, type->id);
    return check_lane(scenario, "departLane", plan->depart_lane, way->edges[0], type) &&
           check_lane(scenario, "arrivalLane", plan->arrival_lane, way->edges[way->edge_count - 1], type);
}

static const route *route_for(traffic_scenario *scenario, const journey_request *request, int option,
                              const vehicle_type *type)
{
    const demand_draft *demand = scenario->draft->demand;
    route_draft given = {.path = request->path};
    if (request->routes)
        given = *(const route_draft *)request->routes->options[option].item;
    else if (!given.path)
        given.path = trips_find_path(scenario, &(trip_request){demand->waypoints.items, demand->waypoints.count, type,
                                                               request->stops, &request->plan});
    if (!given.path)
        return NULL;

    double position = demand_position_on(given.path->plain.edges[0], request->plan.depart_position);
    const route *way = routes_make(scenario, &given, request->stops, type, position);
    return way && check_ends(scenario, &request->plan, way, type) ? way : NULL;
}

void demand_settle_depart_position(trip_plan *plan)
{
    for (const trip_outcome *outcome = plan->outcomes; outcome < plan->outcomes + plan->outcome_count; outcome++) {
        const route *way = outcome->route;

        if (plan->depart_position.kind == POSITION_STOP && (way->stop_count == 0 || way->stops[0].route_index > 0))
            plan->depart_position.kind = POSITION_BASE;
    }
}

static const trip_plan *make_plan(traffic_scenario *scenario, const journey_request *request)
{
    int route_count = request->routes ? request->routes->count : 1;
    if ((int64_t)request->types->count * route_count > TRAFFIC_MOST_OUTCOMES) {
        scenario_refuse(scenario, "its types times its routes are more than the limit of %d; use smaller distributions",
                        TRAFFIC_MOST_OUTCOMES);
        return NULL;
    }

    trip_plan *plan = scenario_copy(scenario, &request->plan, 1, sizeof *plan);
    trip_outcome *outcomes = scenario_take(scenario, (size_t)request->types->count * route_count, sizeof *outcomes);
    if (!plan || !outcomes)
        return NULL;

    double cumulative = 0;
    for (int i = 0; i < request->types->count; i++) {
        const catalogue_option *type = &request->types->options[i];
        for (int option = 0; option < route_count; option++) {
            const route *way = route_for(scenario, request, option, type->item);
            if (!way)
                return NULL;
            cumulative += type->probability * (request->routes ? request->routes->options[option].probability : 1);
            outcomes[plan->outcome_count++] = (trip_outcome){type->item, way, fmin(cumulative, 1)};
        }
    }
    outcomes[plan->outcome_count - 1].cumulative = 1;
    plan->outcomes = outcomes;
    demand_settle_depart_position(plan);
    return plan;
}

/* ---- Sharing ---- */

static bool add_words(traffic_scenario *scenario, const uint64_t *words, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!APPEND(scenario, scenario->draft->demand->key, words[i]))
            return false;
    return true;
}

#define ADD_WORDS(scenario, ...) \
    add_words(scenario, (const uint64_t[]){__VA_ARGS__}, sizeof(const uint64_t[]){__VA_ARGS__} / sizeof(uint64_t))

/* The kinds, a byte each, say which values come before them. */
static bool add_choices_to_key(traffic_scenario *scenario, const trip_plan *plan)
{
    const choice choices[] = {plan->depart_lane,  plan->depart_position,  plan->depart_speed,
                              plan->arrival_lane, plan->arrival_position, plan->arrival_speed};
    uint64_t kinds = 0;
    for (size_t i = 0; i < sizeof choices / sizeof *choices; i++) {
        kinds = kinds << 8 | choices[i].kind;
        if (choices[i].kind == CHOICE_GIVEN && !ADD_WORDS(scenario, key_word(choices[i].value)))
            return false;
    }
    return ADD_WORDS(scenario, kinds, key_word(plan->speed_factor));
}

/* Each count follows what it counts, so that a key read from its end has only one meaning. */
static bool write_key(traffic_scenario *scenario, const journey_request *request)
{
    demand_draft *demand = scenario->draft->demand;
    demand->key.count = 0;
    for (size_t i = 0; i < demand->waypoints.count; i++) {
        const waypoint *place = &demand->waypoints.items[i];
        if (!ADD_WORDS(scenario, place->edge ? (uintptr_t)place->edge : (uintptr_t)place->junction))
            return false;
    }
    for (int i = 0; i < request->stops.count; i++) {
        const stop_draft *stop = &request->stops.items[i];
        if (!ADD_WORDS(scenario, (uintptr_t)stop->edge, (uintptr_t)stop->lane, key_word(stop->start),
                       key_word(stop->end), STOP_TIME_WORDS(stop->time), stop->parks, (uint64_t)stop->earliest_index))
            return false;
    }
    return ADD_WORDS(scenario, (uint64_t)request->stops.count, (uintptr_t)request->types,
                     request->routes ? (uintptr_t)request->routes : (uintptr_t)request->path) &&
           add_choices_to_key(scenario, &request->plan);
}

static const trip_plan *share_plan(traffic_scenario *scenario, const journey_request *request)
{
    demand_draft *demand = scenario->draft->demand;
    if (!write_key(scenario, request))
        return NULL;

    size_t size = demand->key.count * sizeof *demand->key.items;
    const trip_plan *plan = memo_find(&demand->plans, demand->key.items, size);
    if (plan)
        return plan;

    plan = make_plan(scenario, request);
    const void *key = plan ? scenario_copy_scratch(scenario, demand->key.items, size, 1) : NULL;
    return key && (memo_put(&demand->plans, key, size, plan) || scenario_no_memory(scenario)) ? plan : NULL;
}

bool demand_plan(traffic_scenario *scenario, const traffic_vehicle_spec *spec, bool is_needed, const trip_plan **plan)
{
    scenario_draft *draft = scenario->draft;
    journey_request request = {.types =
                                   catalogue_use(scenario, draft->types, spec->type ? spec->type : DEFAULT_TYPE_ID)};
    *plan = NULL;
    if (!request.types || !resolve_choices(scenario, spec, &request.plan) || !resolve_way(scenario, spec, &request))
        return false;
    if (!is_needed)
        return true;

    /* Without a recorded error, the lack of a plan is a broken route that is ignored. */
    *plan = share_plan(scenario, &request);
    draft->demand->broken_count += !*plan && !draft->failed;
    return !draft->failed;
}
