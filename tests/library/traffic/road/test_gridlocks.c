/* Gridlocks are found and nothing else is taken for one. Teleports end long waits, and are counted by cause. */
#include "rig.h"

TestSuite(gridlocks, .init = open_rig, .fini = close_rig);
TestSuite(teleports, .init = open_rig, .fini = close_rig);

static size_t gridlock_count(void)
{
    size_t count;
    traffic_gridlocks(run, &count);
    return count;
}

/* Spokes cross the circle, so its junctions are kept clear unless it is a roundabout. Each arc has room for two cars,
 * and has two. The first of each pair makes a planned stop at the line, by the end of which all eight stand. */
static void fill_circle(void)
{
    static const char *const arcs[] = {"ws", "se", "en", "nw", "ws"};
    JUNCTION("hub", "dead_end");
    for (int arc = 0; arc < 4; arc++)
        EDGE(numbered("spoke", arc), numbered("r", arc), "hub");
    for (int arc = 0; arc < 4; arc++) {
        CAR(numbered("first", arc), ALONG(arcs[arc], arcs[arc + 1]), AT(14), STOP(.edge = arcs[arc], .duration = 10));
        CAR(numbered("second", arc), ALONG(arcs[arc], arcs[arc + 1]), AT(6));
    }
}

/* 0 to 3 along the circle, or -1 for any other lane. */
static int arc_of(int lane)
{
    static const char *const arcs[] = {"ws_0", "se_0", "en_0", "nw_0"};
    for (int arc = 0; arc < COUNT_OF(arcs); arc++)
        if (lane == lane_number(arcs[arc]))
            return arc;
    return -1;
}

static void expect_once_round_the_circle(const traffic_gridlock *lock)
{
    int arcs_entered = 0;
    const traffic_wait *before = NULL;
    for (int at = 0; at < 2 * lock->length; at++) {
        const traffic_wait *wait = &lock->cycle[at % lock->length];
        if (arc_of(wait->lane) < 0)
            continue;
        if (before && at >= lock->length) {
            bool is_ahead = wait->lane == before->lane ? wait->position > before->position
                                                       : arc_of(wait->lane) == (arc_of(before->lane) + 1) % 4;
            cr_expect(is_ahead, "%s does not wait for %s", before->vehicle, wait->vehicle);
            arcs_entered += wait->lane != before->lane;
        }
        before = wait;
    }
    cr_expect_eq(arcs_entered, 4);
}

static void expect_all_to_stand_from_its_time(const traffic_gridlock *lock)
{
    for (const traffic_wait *wait = lock->cycle; wait < lock->cycle + lock->length; wait++) {
        rouse_piece there = vehicle_at(wait->vehicle, lock->time + 1e-6);
        cr_expect_eq(lane_number(there.place), wait->lane);
        EXPECT_WITHIN(there.position, wait->position, 1e-3);
        EXPECT_CLOSE(there.speed, 0);
    }
    cr_expect_leq(lock->time, first_halt("first0").time + 10.1, "the gridlock is dated %g s", lock->time);
}

static void expect_the_circle_to_be_reported(void)
{
    size_t count;
    const traffic_gridlock *locks = traffic_gridlocks(run, &count);
    cr_assert_geq(count, 1);
    expect_once_round_the_circle(&locks[0]);
    expect_all_to_stand_from_its_time(&locks[0]);
}

Test(gridlocks, without_teleports_a_gridlock_is_reported_with_its_cycle_and_ends_the_run)
{
    add_circle("priority");
    fill_circle();
    START(.options.time_to_teleport = -1);
    run_to_end();
    expect_the_circle_to_be_reported();
    cr_expect_eq(gridlock_count(), 1);
    cr_expect_lt(devs_units(sim, devs_clock(sim)), 400);
    traffic_totals totals = traffic_count(run);
    cr_expect(totals.running == 8 && totals.teleports == 0);
}

Test(gridlocks, with_teleports_a_gridlock_is_reported_and_then_undone)
{
    add_circle("priority");
    fill_circle();
    START(.options.time_to_teleport = 60);
    run_to_end();
    expect_the_circle_to_be_reported();

    traffic_totals totals = traffic_count(run);
    uint64_t of_trips = 0;
    for (int at = 0; at < seen.trip_count; at++)
        of_trips += (uint64_t)seen.trips[at].teleports;
    cr_expect_eq(totals.arrived, 8);
    cr_expect_geq(totals.teleports, 1);
    cr_expect_eq(totals.teleports, of_trips);
    cr_expect_eq(totals.teleports, totals.teleports_jam + totals.teleports_yield + totals.teleports_wrong_lane);
}

Test(gridlocks, a_roundabout_that_is_as_full_keeps_moving)
{
    add_roundabout();
    fill_circle();
    START(.options.time_to_teleport = -1);
    run_smoothly();
}

Test(gridlocks, a_small_roundabout_never_locks_however_many_want_to_enter)
{
    for (uint64_t seed = 1; seed <= 3; seed++) {
        open_rig();
        add_roundabout();
        JUNCTION("hub", "dead_end");
        for (int arm = 0; arm < 4; arm++)
            EDGE(numbered("spoke", arm), numbered("r", arm), "hub");
        for (int arm = 0; arm < 4; arm++) {
            add_stream("bus", "wsen"[arm], "nwse"[arm], 400, 600);
            add_stream("usual", "wsen"[arm], "enws"[arm], 400, 600);
        }
        START(.seed = seed, .is_untraced = true, .options.time_to_teleport = -1);
        run_smoothly();
    }
}

Test(gridlocks, a_queue_at_a_long_red_is_no_gridlock)
{
    add_road_with_light(100);
    SIGNAL("light", PHASES(PHASE("r", 2000), PHASE("G", 2000)));
    FLOW({"car", "exact", ALONG("in", "out")}, .period = 2, NUMBER(30));
    START(.options.time_to_teleport = -1);
    run_smoothly();
    cr_expect_eq(gridlock_count(), 0);
}

Test(gridlocks, a_full_circle_behind_a_planned_stop_is_no_gridlock)
{
    add_roundabout();
    CAR("stopping", ALONG("ws", "cs"), STOP(.lane = "ws_0", .duration = 1000));
    FLOW({"car", "exact", ALONG("sc", "se", "en", "nw", "ws", "cs")}, .period = 3, NUMBER(20));
    START(.options.time_to_teleport = -1);
    run_smoothly();
    cr_expect_eq(gridlock_count(), 0);
    cr_expect_gt(trip_of("car.0").waiting_time, 900);
}

static void expect_teleports(uint64_t jam, uint64_t yield, uint64_t wrong_lane)
{
    traffic_totals totals = traffic_count(run);
    cr_expect(totals.teleports_jam == jam && totals.teleports_yield == yield &&
                  totals.teleports_wrong_lane == wrong_lane,
              "the teleports are %d for jams, %d for yielding and %d for a wrong lane", (int)totals.teleports_jam,
              (int)totals.teleports_yield, (int)totals.teleports_wrong_lane);
    cr_expect_eq(totals.teleports, jam + yield + wrong_lane);
    cr_expect_eq(totals.arrived, totals.loaded);
    cr_expect_eq(gridlock_count(), 0);
}

/* The car stands at the end of its edge, behind one that stops for `duration` on the next. */
static void wait_behind_a_stop(double duration)
{
    CHAIN({100, LIMIT}, {6, LIMIT}, {200, LIMIT});
    CAR("blocker", ALONG("e1", "e2"), STOP(.lane = "e1_0", .duration = duration));
    CAR("car", ALONG("e0", "e1", "e2"), CRUISING);
    run_to_end();
}

Test(teleports, a_car_that_has_stood_for_five_minutes_is_moved_on_and_one_at_its_stop_is_not)
{
    wait_behind_a_stop(1000);
    expect_teleports(1, 0, 0);
    cr_expect_eq(trip_of("car").teleports, 1);
    EXPECT_WITHIN(entry_time("car", "e2_0"), first_halt("car").time + 305, 5.1);
    EXPECT_CLOSE(trip_of("blocker").stop_time, 1000);
}

Test(teleports, a_shorter_wait_is_sat_out)
{
    wait_behind_a_stop(290);
    expect_teleports(0, 0, 0);
}

Test(teleports, a_car_that_finds_no_gap_is_counted_as_yielding)
{
    add_crossing("priority");
    FLOW({"major", "exact", ALONG("wc", "ce"), CRUISING}, .period = 2, NUMBER(60));
    add_crossing_car("minor", 5, 's', 'n');
    START(.options.time_to_teleport = 50);
    run_to_end();
    expect_teleports(0, 1, 0);
    EXPECT_WITHIN(entry_time("minor", "cn_0"), first_halt("minor").time + 50, 2);
}

Test(teleports, a_car_that_cannot_leave_a_lane_that_ends_is_counted_as_on_the_wrong_lane)
{
    JUNCTION("start");
    JUNCTION("drop", .x = 200);
    JUNCTION("end", .x = 400);
    EDGE("wide", "start", "drop", LANES({.change_left = "emergency"}, {.id = NULL}));
    EDGE("narrow", "drop", "end");
    CONNECTION("wide", "narrow", .from_lane = 1);
    CAR("car", ALONG("wide", "narrow"), ON_LANE(0));
    START(.options.time_to_teleport = 50);
    run_to_end();
    expect_teleports(0, 0, 1);
}

static void add_endless_red(void)
{
    add_road_with_light(500);
    SIGNAL("light", PHASES(PHASE("r", 5000), PHASE("G", 10)));
}

Test(teleports, a_queue_at_a_red_light_goes_one_at_a_time)
{
    add_endless_red();
    FLOW({"car", "exact", ALONG("in", "out")}, .period = 2, NUMBER(3));
    run_to_end();
    expect_teleports(0, 3, 0);
    cr_expect_gt(arrival_time("car.1") - arrival_time("car.0"), 295);
    cr_expect_gt(arrival_time("car.2") - arrival_time("car.1"), 295);
}

Test(teleports, the_wait_counts_at_the_junction_where_it_was)
{
    add_endless_red();
    CAR("car", ALONG("in", "out"), CRUISING);
    run_to_end();
    cr_assert_eq(seen.passage_count, 1);
    EXPECT_WITHIN(seen.passages[0].delay, 300 + LIMIT / (2 * DECEL), 0.1);
}

Test(teleports, a_bus_that_comes_back_at_its_stop_serves_it)
{
    add_endless_red();
    VEHICLE("bus", "bus", ALONG("in", "out"), STOP(.lane = "out_0", ENDING(12), .duration = 10));
    run_to_end();
    EXPECT_CLOSE(trip_of("bus").stop_time, 10);
    cr_expect_lt(trip_of("bus").waiting_time, 301);
}

Test(teleports, the_first_behind_a_planned_stop_on_its_lane_is_moved_on)
{
    CHAIN({300, LIMIT}, {200, LIMIT});
    CAR("blocker", ALONG("e0", "e1"), AT(100), STOP(.lane = "e0_0", ENDING(200), .duration = 1000));
    CAR("car", ALONG("e0", "e1"));
    run_to_end();
    expect_teleports(1, 0, 0);
}
