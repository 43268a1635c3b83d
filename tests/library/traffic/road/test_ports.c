/* Entities that go by road, and traffic as one part of a simulation. */
#include "rig.h"

#include <stdlib.h>

#include <rouse/process.h>

TestSuite(ports, .init = open_rig, .fini = close_rig);

#define SOURCE(name, ...) process_add_source(sim, devs_root(sim), name, &(process_source_spec){__VA_ARGS__})

static void feed(devs_model source, const char *flow)
{
    devs_connect(sim, source, "out", traffic_run_model(run), flow);
}

static devs_model drain(const char *flow)
{
    devs_model sink = process_add_sink(sim, devs_root(sim), NULL);
    devs_connect(sim, traffic_run_model(run), flow, sink, "in");
    return sink;
}

Test(ports, entities_depart_as_a_flows_vehicles_whatever_its_own_begin_end_and_number)
{
    for (int own = 0; own < 3; own++) {
        open_rig();
        add_road(1000, 1);
        FLOW({"van", "slow", ALONG("road"), AT(0), CRUISING}, .period = 1, NUMBER(own), .has_begin = true, .begin = 50,
             ENDING(60));
        START(.seed = 1);
        feed(SOURCE("works", .every = rouse_fixed(30), .limit = 10), "van");
        devs_model depot = drain("van");
        cr_expect_eq(devs_run(sim, INFINITY), DEVS_IDLE, "%s", devs_error(sim));
        process_times lead = process_measure(sim, depot).times;
        cr_expect(lead.count == 10 && traffic_count(run).arrived == 10);
        EXPECT_CLOSE(lead.min, 1000 / 5.0);
        EXPECT_CLOSE(lead.max, 1000 / 5.0);
        EXPECT_CLOSE(arrival_time("van.9"), 9 * 30 + 1000 / 5.0);
        cr_expect(!traffic_is_over(run));
    }
}

Test(ports, entities_take_turns_with_a_backlog_of_other_traffic)
{
    add_road(200, 1);
    FLOW({"car", "exact", ALONG("road")}, .period = 0.5, ENDING(1000));
    FLOW({"van", "exact", ALONG("road")}, NUMBER(0));
    START(.seed = 1);
    feed(SOURCE("works", .first = rouse_fixed(100)), "van");
    run_until(400);
    int vans = 0;
    int cars = 0;
    for (const traffic_trip *trip = seen.trips; trip < seen.trips + seen.trip_count; trip++)
        *(is_of_flow(trip, "van") ? &vans : &cars) += trip->depart > 110;
    cr_expect(vans > 40 && abs(vans - cars) <= 1, "%d vans and %d cars", vans, cars);
}

Test(ports, a_full_road_blocks_upstream)
{
    add_road_with_light(10 * JAM_SPACING);
    SIGNAL("light", PHASES(PHASE("r", 200), PHASE("G", 1000)));
    FLOW({"van", "exact", ALONG("in", "out")}, NUMBER(0));
    START(.seed = 1);
    devs_model works = SOURCE("works", .limit = 50);
    feed(works, "van");
    run_until(199);
    traffic_totals totals = traffic_count(run);
    cr_expect_eq(totals.running, (uint64_t)((lane_length("in_0") + 2.3) / JAM_SPACING));
    cr_expect(totals.waiting == 1 && process_measure(sim, works).left == totals.running + 1);
    run_until(1000);
    cr_expect_eq(traffic_count(run).arrived, 50);
}

Test(ports, an_entity_that_another_takes_meanwhile_makes_no_vehicle)
{
    add_road(500, 1);
    FLOW({"car", "exact", ALONG("road")}, .period = 1, NUMBER(40));
    FLOW({"van", "exact", ALONG("road")}, NUMBER(0));
    START(.seed = 1);
    devs_model works = SOURCE("works", .first = rouse_fixed(20.5), .every = rouse_fixed(500), .limit = 1);
    feed(works, "van");
    devs_connect(sim, works, "out", process_add_sink(sim, devs_root(sim), "rail"), "in");
    feed(SOURCE("later", .first = rouse_fixed(300), .limit = 1), "van");
    run_until(2000);
    traffic_totals totals = traffic_count(run);
    cr_expect(totals.loaded == 41 && totals.arrived == 41 && totals.waiting == 0);
    EXPECT_CLOSE(trip_of("van.0").depart, 300);
}

static void keep_entity(devs_context *ctx, void *last)
{
    *(process_entity **)last = process_take(ctx, 0);
}

static const devs_class keeper = {
    .state_size = sizeof(void *), .inputs = PORTS(PROCESS_PORT("in")), .external = keep_entity};

static void weigh(devs_context *ctx, process_entity *entity, void *data)
{
    (void)data;
    process_set_number(devs_sim_of(ctx), entity, "kg", 40);
}

Test(ports, cargo_arrives_with_its_id_age_type_and_attributes)
{
    add_road(500, 1);
    FLOW({"car", "exact", ALONG("road")}, .period = 1, NUMBER(3));
    FLOW({"van", "bus", ALONG("road")}, NUMBER(0));
    START(.seed = 1);
    feed(SOURCE("works", .first = rouse_fixed(7), .limit = 1, .type = "crate", .describe = weigh), "van");
    devs_model depot = devs_add(sim, devs_root(sim), &keeper, "depot", NULL);
    devs_connect(sim, traffic_run_model(run), "van", depot, "in");
    run_until(200);
    const process_entity *kept = *(process_entity **)devs_state(sim, depot);
    cr_assert_not_null(kept);
    cr_expect(kept->id == 1 && kept->created == devs_ticks(sim, 7) && process_attribute_of(kept, "kg")->number == 40);
    cr_expect(strcmp(kept->type, "crate") == 0 && kept->length == 0);
}

Test(ports, a_vehicle_that_carries_nothing_arrives_as_an_entity_of_its_own_type)
{
    add_road(500, 1);
    FLOW({"van", "bus", ALONG("road")}, .period = 1, NUMBER(1));
    START(.seed = 1);
    devs_model depot = devs_add(sim, devs_root(sim), &keeper, "depot", NULL);
    devs_connect(sim, traffic_run_model(run), "van", depot, "in");
    run_until(200);
    const process_entity *kept = *(process_entity **)devs_state(sim, depot);
    cr_expect(kept && strcmp(kept->type, "bus") == 0 && kept->length == 12);
}

Test(ports, entities_wait_behind_an_output_and_hold_no_vehicle_up)
{
    add_road(1000, 1);
    FLOW({"van", "slow", ALONG("road"), AT(0), CRUISING}, .period = 10, NUMBER(5));
    START(.seed = 1);
    devs_model dock = process_add_server(sim, devs_root(sim), "dock", &(process_server_spec){.time = rouse_fixed(100)});
    devs_model store = process_add_sink(sim, devs_root(sim), "store");
    devs_connect(sim, traffic_run_model(run), "van", dock, "in");
    devs_connect(sim, dock, "out", store, "in");
    cr_expect_eq(devs_run(sim, INFINITY), DEVS_IDLE, "the last arrival must not pause");
    EXPECT_CLOSE(arrival_time("van.4"), 240);
    EXPECT_CLOSE(process_measure(sim, store).times.max, 200 + 5 * 100 - 40);
}

/* Adds and runs a network for each name, and gives the time that each one's vehicles have spent. */
static void run_side_by_side(const char *const *names, double *times)
{
    devs_sim *shared = devs_create(NULL);
    devs_model county = devs_add_coupled(shared, devs_root(shared), "county", NULL, NULL);
    traffic_run *towns[3] = {0};
    for (int at = 0; names[at]; at++)
        towns[at] = traffic_run_create(shared, names[at], scenario, &(traffic_options){.parent = county});
    cr_expect_eq(devs_run(shared, 2000), DEVS_OK, "a part must not pause");
    for (int at = 0; names[at]; at++) {
        cr_expect_eq(devs_find(shared, county, names[at]).index, traffic_run_model(towns[at]).index);
        times[at] = traffic_count(towns[at]).time;
        traffic_run_destroy(towns[at]);
    }
    devs_destroy(shared);
}

Test(ports, copies_of_a_network_draw_apart_and_leave_each_other_alone)
{
    add_crossing("traffic_light");
    add_two_phases();
    add_stream("usual", 'w', 'e', 500, 600);
    add_stream("usual", 's', 'w', 300, 600);
    finish();
    double alone[1];
    double among[3];
    run_side_by_side(TRAFFIC_NAMES("b"), alone);
    run_side_by_side(TRAFFIC_NAMES("a", "b", "c"), among);
    cr_expect(alone[0] > 0 && among[1] == alone[0] && among[0] != among[1] && among[2] != among[1]);
}

Test(ports, a_scenario_with_more_flows_than_ports_runs)
{
    add_road(100, 1);
    for (int number = 0; number < TRAFFIC_MOST_FLOW_PORTS + 2; number++)
        FLOW({numbered("f", number), "exact", ALONG("road")}, .period = 1, NUMBER(number >= TRAFFIC_MOST_FLOW_PORTS));
    START(.seed = 1);
    const char *last = numbered("f", TRAFFIC_MOST_FLOW_PORTS - 1);
    feed(SOURCE("works", .limit = 1), last);
    devs_model depot = drain(last);
    run_until(100);
    cr_expect(seen.trip_count == 3 && process_measure(sim, depot).entered == 1);
}

Test(ports, a_flow_without_vehicles_that_could_not_be_driven_is_no_mistake)
{
    CHAIN({100, LIMIT}, {100, LIMIT});
    FLOW({"back", "exact", .from = "e1", .to = "e0"}, NUMBER(0));
    FLOW({"rocket", "slow", ALONG("e0"), .depart_speed = {TRAFFIC_GIVEN, 50}}, NUMBER(0));
    CAR("car", ALONG("e0", "e1"));
    run_smoothly();
    cr_expect(seen.trip_count == 1 && traffic_broken_route_count(scenario) == 0);
}
