/* Types, routes, stops, vehicles and flows. */
#include "library/traffic/scenario/router.h"
#include "tests/library/traffic/scenario/town.h"

#include <math.h>
#include <stdio.h>

static void enter_ring(void)
{
    town_enter();
    town_add_ring();
    traffic_type_spec bus = traffic_type_defaults("bus", "bus");
    traffic_add_type(town, &bus);
}

TestSuite(demand, .init = enter_ring, .fini = town_leave);

static void add_vehicle(traffic_vehicle_spec spec)
{
    static int count;
    char id[16];
    snprintf(id, sizeof id, "v%d", count++);
    spec.id = spec.id ? spec.id : id;
    traffic_add_vehicle(town, &spec);
}

static void add_flow(const char *id, traffic_flow_spec spec)
{
    spec.vehicle = (traffic_vehicle_spec){.id = id, .edges = TRAFFIC_NAMES("ab")};
    traffic_add_flow(town, &spec);
}

static const route *route_of(size_t index)
{
    cr_assert_lt(index, town->departure_count);
    return town->departures[index].plan->outcomes->route;
}

Test(demand, classes_have_the_defaults_of_sumos_documentation)
{
    traffic_type_spec truck = traffic_type_defaults("t", "truck");
    cr_expect(truck.length == 7.1 && truck.accel == 1.3 && truck.decel == 4 && truck.factor_deviation == 0.05);
    expect_near(truck.max_speed * 3.6, 130, 1e-9);
    expect_near(traffic_type_defaults("b", "bicycle").desired_max_speed * 3.6, 20, 1e-9);
    cr_expect_str_eq(traffic_type_defaults("old", "public_transport").vehicle_class, "bus");
    cr_expect_null(traffic_type_defaults("odd", "busses").vehicle_class);
}

Test(demand, distributions_nest_and_multiply_with_routes)
{
    traffic_type_spec van = traffic_type_defaults("van", "delivery");
    van.probability = 3;
    traffic_add_type(town, &van);
    traffic_add_type_distribution(
        town, &(traffic_distribution_spec){"big", .shares = TRAFFIC_SHARES({"bus", -1}, {"van", -1})});
    traffic_add_type_distribution(
        town,
        &(traffic_distribution_spec){"DEFAULT_VEHTYPE", .shares = TRAFFIC_SHARES({"big", 2}, {"DEFAULT_RAILTYPE", 0})});
    traffic_add_route(town, &(traffic_route_spec){"short", .edges = TRAFFIC_NAMES("ab")});
    traffic_add_route(town, &(traffic_route_spec){"long", .edges = TRAFFIC_NAMES("ab", "bc")});
    traffic_add_route_distribution(
        town, &(traffic_distribution_spec){"either", .shares = TRAFFIC_SHARES({"short", 4}, {"long", -1})});
    add_vehicle((traffic_vehicle_spec){.route = "either"});
    town_finish();

    const trip_plan *plan = town->departures->plan;
    cr_assert_eq(plan->outcome_count, 4);
    for (int i = 0; i < 4; i++) {
        expect_near(plan->outcomes[i].cumulative, ((double[]){0.2, 0.25, 0.85, 1})[i], 1e-12);
        cr_expect_str_eq(plan->outcomes[i].type->id, i < 2 ? "bus" : "van");
        cr_expect_eq(plan->outcomes[i].route->edge_count, 1 + i % 2);
    }
}

Test(demand, what_is_alike_is_shared_and_nothing_else)
{
    add_vehicle((traffic_vehicle_spec){.from = "ab", .to = "cd"});
    add_vehicle((traffic_vehicle_spec){.from = "ab", .to = "cd"});
    add_vehicle((traffic_vehicle_spec){.edges = TRAFFIC_NAMES("ab", "bc", "cd"), .type = "bus"});
    add_vehicle((traffic_vehicle_spec){.from = "ab", .to = "cd", .depart_speed = {TRAFFIC_GIVEN, 3}});
    add_vehicle((traffic_vehicle_spec){.from = "ab", .to = "cd", .arrival_position = {TRAFFIC_GIVEN, 3}});
    town_finish();

    const departure *all = town->departures;
    cr_expect(all[0].plan == all[1].plan && route_of(0) == route_of(3) && route_of(0) != route_of(2));
    cr_expect(all[0].plan->depart_speed.kind == CHOICE_GIVEN && all[0].plan->depart_speed.value == 0);
    cr_expect(all[0].plan->depart_lane.kind == LANE_FIRST && all[0].plan->arrival_position.kind == POSITION_MAX);
    cr_expect(all[3].plan->depart_speed.value == 3 && all[4].plan->depart_speed.value == 0);
}

Test(demand, trips_pass_their_via_and_stops_and_loop_to_reach_what_lies_behind)
{
    const traffic_stop_spec stops[] = {{.edge = "bc", .has_end = true, .end = 60},
                                       {.edge = "bc", .has_end = true, .end = 30}};
    add_vehicle((traffic_vehicle_spec){.from = "ab", .to = "bc", .via = TRAFFIC_NAMES("da")});
    add_vehicle((traffic_vehicle_spec){.from = "bc", .to = "bc"});
    add_vehicle((traffic_vehicle_spec){
        .from = "bc", .to = "bc", .depart_position = {TRAFFIC_GIVEN, -10}, .arrival_position = {TRAFFIC_GIVEN, 10}});
    add_vehicle((traffic_vehicle_spec){.from = "ab", .stops = stops, .stop_count = 2});
    add_vehicle((traffic_vehicle_spec){.from_junction = "b", .to_junction = "a"});
    add_vehicle((traffic_vehicle_spec){.from = "da", .to_junction = "e", .type = "bus"});
    town_finish();

    const char *const expected[] = {"ab bc cd da ab bc", "bc",       "bc cd da ab bc",
                                    "ab bc cd da ab bc", "bc cd da", "da ab be"};
    router *finder = router_create(town, (travel_times){0}, ROUTER_MEMORY);
    for (size_t i = 0; i < 6; i++) {
        route found;
        cr_assert(router_complete(finder, route_of(i), town->departures[i].plan->outcomes->type, NULL, &found));
        cr_expect_str_eq(edges_of(&found), expected[i]);
        cr_expect(i != 3 || (found.stops[0].route_index == 1 && found.stops[1].route_index == 5));
    }
    router_destroy(finder);
}

Test(demand, stops_repeat_with_their_route_and_take_the_first_lane_that_is_allowed)
{
    traffic_add_place(town, &(traffic_place_spec){"park", TRAFFIC_PARKING_AREA, "da_0", .start = -30});
    const traffic_stop_spec timed = {.edge = "ab", .has_until = true, .until = 50};
    const traffic_stop_spec parked = {"park", TRAFFIC_PARKING_AREA, .duration = 5};
    traffic_add_route(town, &(traffic_route_spec){"round", TRAFFIC_NAMES("ab", "bc", "cd", "da"), &timed, 1,
                                                  .repeat = 1, .cycle_time = 300});
    add_vehicle((traffic_vehicle_spec){.route = "round", .stops = &parked, .stop_count = 1});
    add_vehicle((traffic_vehicle_spec){.route = "round", .type = "bus"});
    town_finish();

    const planned_stop *stops = route_of(0)->stops;
    cr_assert(route_of(0)->edge_count == 8 && route_of(0)->stop_count == 3);
    cr_expect(stops[0].lane == town_lane("ab_1") && route_of(1)->stops[0].lane == town_lane("ab_0"));
    cr_expect(stops[0].end == 100 && stops[0].time.until == 50 && stops[1].time.until == 350 &&
              stops[1].route_index == 4);
    cr_expect(stops[2].route_index == 7 && stops[2].start == 70 && stops[2].parks && stops[2].time.until < 0);
}

Test(demand, departures_are_in_the_order_of_time_and_then_of_adding)
{
    uint64_t state = 5;
    for (int i = 0; i < 300; i++) {
        char id[16];
        snprintf(id, sizeof id, "%03d", i);
        add_vehicle((traffic_vehicle_spec){id, .depart = floor(20 * draw(&state)), .edges = TRAFFIC_NAMES("ab")});
    }
    town_finish();

    cr_assert_eq(town->departure_count, 300);
    for (const departure *next = town->departures + 1; next < town->departures + 300; next++)
        cr_assert(next[-1].time < next->time || (next[-1].time == next->time && strcmp(next[-1].id, next->id) < 0));
}

Test(demand, the_span_leaves_out_and_the_scale_multiplies)
{
    traffic_configure(town,
                      &(traffic_settings){.begin = 10, .has_end = true, .end = 20, .has_scale = true, .scale = 1.5});
    for (int second = 0; second < 26; second++)
        add_vehicle((traffic_vehicle_spec){(char[]){(char)('a' + second), '\0'}, .depart = second,
                                           .edges = TRAFFIC_NAMES("ab")});
    add_flow("even", (traffic_flow_spec){.period = 3});
    add_flow("dense", (traffic_flow_spec){.probability = 0.8});
    add_flow("past", (traffic_flow_spec){.has_begin = true, .has_end = true, .end = 10, .period = 1});
    town_finish();

    cr_assert(town->departure_count == 15 && town->flow_count == 3 && town->flows[2].limit == 0);
    cr_expect(town->departures[0].time == 10 && town->departures[14].time == 19);
    cr_expect_str_eq(town->departures[1].id, "k.1");
    cr_expect(town->flows[0].begin == 10 && town->flows[0].end == 20 && town->flows[0].period == 2);
    cr_expect_eq(town->flows[1].kind, FLOW_POISSON);
    expect_near(1 / town->flows[1].period, 1.2, 1e-12);
}

Test(demand, every_form_of_flow_has_its_period_and_its_end)
{
    add_flow("hourly", (traffic_flow_spec){.has_end = true, .end = 3600, .per_hour = 700});
    add_flow("spread", (traffic_flow_spec){.has_end = true, .end = 100, .has_number = true, .number = 8});
    add_flow("counted", (traffic_flow_spec){.has_number = true, .number = 3, .period = 1e5});
    add_flow("chance", (traffic_flow_spec){.has_begin = true, .begin = 5, .probability = 0.25});
    add_flow("poisson", (traffic_flow_spec){.rate = 0.5});
    add_flow("none", (traffic_flow_spec){.has_number = true});
    town_finish();

    const flow *flows = town->flows;
    cr_assert(town->flow_count == 6 && flows[5].limit == 0);
    cr_expect(flows[0].kind == FLOW_PERIODIC && flows[0].limit == 700);
    cr_expect(flows[1].period == 12.5 && flows[1].limit == 8);
    cr_expect(flows[2].limit == 3 && flows[2].end == INFINITY);
    cr_expect(flows[3].kind == FLOW_CHANCE && flows[3].period == 4 && flows[3].end == 86405);
    cr_expect(flows[4].kind == FLOW_POISSON && flows[4].period == 2 && flows[4].limit == UINT64_MAX);
}

Test(demand, broken_routes_can_be_left_out_and_counted)
{
    traffic_configure(town, &(traffic_settings){.ignore_route_errors = true});
    add_vehicle((traffic_vehicle_spec){.edges = TRAFFIC_NAMES("ab", "cd")});
    add_vehicle((traffic_vehicle_spec){.from = "ab", .to = "be"});
    add_vehicle((traffic_vehicle_spec){"sound", .from = "ab", .to = "be", .type = "bus"});
    town_finish();
    cr_assert(town->departure_count == 1 && traffic_broken_route_count(town) == 2);
    cr_expect_str_eq(town->departures->id, "sound");
}
