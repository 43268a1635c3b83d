/* The figures of real runs, against kinematics. */
#include "library/traffic/results/findings.h"
#include "model/summary.h"
#include "tests/library/traffic/results/site.h"

TestSuite(figures, .init = site_enter, .fini = site_leave);

static void add_vehicle(const char *id, double depart, const char *const *edges)
{
    traffic_vehicle_spec vehicle = site_vehicle(id, depart, edges);
    traffic_add_vehicle(site, &vehicle);
}

Test(figures, mean_speed_is_all_distance_over_all_time_with_unfinished_trips)
{
    site_add_road();
    add_vehicle("done", 0, TRAFFIC_NAMES("road"));
    traffic_vehicle_spec slow = site_vehicle("slow", 20, TRAFFIC_NAMES("road"));
    slow.speed_factor = 0.5;
    slow.depart_speed.value = 5;
    traffic_add_vehicle(site, &slow);
    site_finish();
    site_run((results_settings){0}, 140);

    expect_number("arrived", 1, 0);
    expect_number("running", 1, 0);
    expect_number("mean_speed", (1000.0 + 600) / (100 + 120), 1e-6);
    expect_number("mean_duration", 100, 1e-6);
    expect_number("mean_route_length", 1000, 1e-6);
    expect_number("mean_time_loss", 0, 1e-6);
    expect_number("edges/road/entered", 2, 0);
    expect_number("edges/road/mean_speed", (1000.0 + 600) / (100 + 120), 0.005);
    expect_number("edges/road/flow_per_hour", 1.6 * 3600 / 140, 0.005);
    expect_contains(site_summary(), "Mean speed|7.27 m/s (26.2 km/h)|");
    expect_contains(site_summary(), "road|1000 m|2|41|26.2 km/h|36 km/h|");
}

Test(figures, vehicles_that_are_kept_out_count_against_the_run)
{
    site_add_road();
    traffic_vehicle_spec blocker = site_vehicle("blocker", 0, TRAFFIC_NAMES("road"));
    blocker.depart_position.value = 5;
    blocker.depart_speed.value = 0;
    blocker.stops = &(traffic_stop_spec){.lane = "road_0", .has_end = true, .end = 6, .duration = 1000};
    blocker.stop_count = 1;
    traffic_add_vehicle(site, &blocker);
    add_vehicle("kept out", 40, TRAFFIC_NAMES("road"));
    site_finish();
    site_run((results_settings){0}, 100);

    expect_number("loaded", 2, 0);
    expect_number("waiting", 1, 0);
    expect_number("total_depart_delay", 60, 1e-6);
    expect_number("mean_depart_delay", 30, 1e-6);
    cr_assert_gt(site_number("total_distance"), 0);
    expect_number("mean_speed_with_delay", site_number("total_distance") / (100 + 60), 1e-9);
    cr_expect(json_is_null(site_json("mean_duration")));
}

Test(figures, a_red_light_costs_the_wait_and_half_the_time_to_get_up_to_speed)
{
    const traffic_phase_spec phases[] = {{.states = "GGGr", .duration = 60}, {.states = "rrrG", .duration = 60}};
    site_add_crossing(phases, 2);
    add_vehicle("green", 0, TRAFFIC_NAMES("west", "east"));
    add_vehicle("red", 0, TRAFFIC_NAMES("south", "north"));
    site_finish();
    site_run((results_settings){0}, INFINITY);

    double wait = 60 - SITE_ARM / SITE_SPEED;
    double getting_up_to_speed = SITE_SPEED / 2.6;
    expect_number("junctions/centre/approaches/west/mean_delay", 0, 0.01);
    expect_number("junctions/centre/approaches/west/stops", 0, 0);
    expect_number("junctions/centre/approaches/south/mean_delay", wait + getting_up_to_speed / 4,
                  getting_up_to_speed / 4 + 0.5);
    expect_number("junctions/centre/approaches/south/stops", 1, 0);
    expect_number("junctions/centre/approaches/south/queue_95", 6, 1);
    expect_number("mean_time_loss", (wait + getting_up_to_speed / 2) / 2, 0.5);
}

Test(figures, an_arm_that_never_gets_green_is_the_worst)
{
    site_add_crossing(&(traffic_phase_spec){.states = "GGGr", .duration = 1000}, 1);
    add_vehicle("green", 0, TRAFFIC_NAMES("west", "east"));
    add_vehicle("first", 0, TRAFFIC_NAMES("south", "north"));
    add_vehicle("second", 10, TRAFFIC_NAMES("south", "north"));
    site_finish();
    site_run((results_settings){0}, 200);

    expect_number("junctions/centre/approaches/south/volume", 0, 0);
    expect_number("junctions/centre/approaches/south/standing", 2, 0);
    expect_contains(site_summary(), "Worst interval|centre|south|0|-|-|-|-|2 still standing|");
}

Test(figures, a_run_without_vehicles_has_no_means)
{
    site_add_road();
    site_finish();
    site_run((results_settings){0}, INFINITY);
    expect_number("loaded", 0, 0);
    cr_expect(json_is_null(site_json("mean_speed")));
    cr_expect(json_is_null(site_json("mean_depart_delay")));
    cr_expect_eq(json_object_size(site_json("edges")), 0);
}

Test(figures, gridlocks_and_teleports_are_told_with_place_and_cause)
{
    site_add_road();
    site_finish();
    const traffic_wait cycle[] = {{"a", 0, 10}, {"b", 0, 20}};
    findings found = {.scenario = site,
                      .totals = {.teleports = 6, .teleports_jam = 3, .teleports_yield = 2, .teleports_wrong_lane = 1},
                      .gridlocks = &(traffic_gridlock){42.5, cycle, 2},
                      .gridlock_count = 1,
                      .lanes = &(road_use){0},
                      .junctions = &(junction_tally){0}};

    json_t *results = findings_to_json(&found);
    json_t *causes = json_pack("{s:i, s:i, s:i}", "jam", 3, "yield", 2, "wrong_lane", 1);
    json_t *second = json_pack("{s:s, s:s, s:f, s:s, s:f, s:f}", "vehicle", "b", "lane", "road_0", "position", 20.0,
                               "junction", "end", "x", 20.0, "y", 0.0);
    json_t *gridlock = json_array_get(json_object_get(results, "gridlocks"), 0);
    cr_expect(json_equal(json_object_get(results, "teleports_by_cause"), causes));
    cr_expect_eq(json_real_value(json_object_get(gridlock, "time")), 42.5);
    cr_expect(json_equal(json_array_get(json_object_get(gridlock, "cycle"), 1), second));
    json_decref(results);
    json_decref(causes);
    json_decref(second);

    rouse_summary summary = {0};
    findings_to_summary(&found, &summary);
    expect_contains(cells_of(&summary), "Teleports|6: 3 in a jam, 2 giving way, 1 on the wrong lane|Gridlocks|1|");
    expect_contains(cells_of(&summary), "Waits for|a|road_0|10.0 m|end|b|b|road_0|20.0 m|end|a|");
    summary_release(&summary);
}

Test(figures, after_a_warm_up_only_what_follows_counts_but_trips_count_whole)
{
    site_add_road();
    add_vehicle("before", 0, TRAFFIC_NAMES("road"));
    add_vehicle("across", 80, TRAFFIC_NAMES("road"));
    add_vehicle("after", 150, TRAFFIC_NAMES("road"));
    site_finish();
    site_start((results_settings){0});
    site_warm_up(120);
    site_end(200);

    expect_number("loaded", 1, 0);
    expect_number("arrived", 1, 0);
    expect_number("running", 1, 0);
    expect_number("mean_duration", 100, 1e-6);
    expect_number("total_time", 60 + 50, 1e-6);
    expect_number("total_distance", 600 + 500, 1e-6);
    expect_number("edges/road/entered", 1, 0);
    expect_number("edges/road/flow_per_hour", 1.1 * 3600 / 80, 0.005);
}

Test(figures, after_a_warm_up_junctions_count_from_its_end)
{
    site_add_crossing(NULL, 0);
    add_vehicle("before", 0, TRAFFIC_NAMES("west", "east"));
    add_vehicle("after", 25, TRAFFIC_NAMES("west", "east"));
    site_finish();
    site_start((results_settings){0});
    site_warm_up(30);
    site_end(200);

    expect_number("junctions/centre/volume", 1, 0);
    expect_number("intervals/begin", 30, 0);
}
