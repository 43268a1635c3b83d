/* A run depends on its seed, and on nothing about how it is watched. */
#include "generator.h"
#include "rig.h"

TestSuite(repeatability, .init = open_rig, .fini = close_rig);

enum {
    TOWNS = 8,
    HORIZON = 400
};

typedef struct outcome {
    uint64_t fingerprint;
    traffic_totals totals;
} outcome;

static void open_town(int town)
{
    open_rig();
    add_random_town((uint64_t)town, NULL);
}

static outcome run_on(void)
{
    run_until(HORIZON);
    return (outcome){devs_count(sim).fingerprint, traffic_count(run)};
}

static outcome unwatched(int town, uint64_t seed)
{
    open_town(town);
    START(.seed = seed, .is_untraced = true, .is_unobserved = true);
    return run_on();
}

/* Sums may differ in their rounding, since catching up adds them in other parts. */
static void expect_same_totals(outcome found, outcome expected)
{
    cr_expect_eq(found.totals.arrived, expected.totals.arrived);
    cr_expect_eq(found.totals.lane_changes, expected.totals.lane_changes);
    EXPECT_CLOSE(found.totals.distance, expected.totals.distance);
    EXPECT_CLOSE(found.totals.time, expected.totals.time);
    EXPECT_CLOSE(found.totals.arrived_time_loss, expected.totals.arrived_time_loss);
    EXPECT_CLOSE(found.totals.arrived_waiting_time, expected.totals.arrived_waiting_time);
}

static void expect_same(outcome found, outcome expected, int town)
{
    cr_expect_eq(found.fingerprint, expected.fingerprint, "town %d has another fingerprint", town);
    expect_same_totals(found, expected);
}

Test(repeatability, one_seed_gives_one_run_and_another_seed_another)
{
    for (int town = 1; town <= TOWNS; town++) {
        outcome first = unwatched(town, 5);
        expect_same(unwatched(town, 5), first, town);
        cr_expect_neq(unwatched(town, 6).fingerprint, first.fingerprint);
    }
}

/* A traced vehicle also wakes at the start of each lane, which the fingerprint counts. */
Test(repeatability, tracing_changes_no_result)
{
    for (int town = 1; town <= TOWNS; town++) {
        outcome expected = unwatched(town, 5);
        open_town(town);
        START(.seed = 5);
        expect_same_totals(run_on(), expected);
    }
}

static void count_vehicle(void *data, const traffic_trip *trip)
{
    (void)trip;
    ++*(uint64_t *)data;
}

Test(repeatability, catching_up_and_looking_change_nothing)
{
    for (int town = 1; town <= TOWNS; town++) {
        outcome expected = unwatched(town, 5);
        open_town(town);
        START(.seed = 5, .is_untraced = true);
        for (int look = 0; look < HORIZON; look++) {
            run_until(0.7 * look);
            traffic_catch_up_lane(run, look % traffic_part_count(scenario, TRAFFIC_LANE));
            traffic_catch_up(run);
            uint64_t visited = 0;
            traffic_each_vehicle(run, count_vehicle, &visited);
            cr_assert_eq(visited, traffic_count(run).running);
        }
        expect_same(run_on(), expected, town);
    }
}

Test(repeatability, after_catching_up_the_stays_add_up_to_the_totals)
{
    add_crossing("priority");
    add_stream("usual", 'w', 'e', 600, 200);
    add_stream("usual", 's', 'w', 400, 200);
    for (int look = 1; look <= 5; look++) {
        run_until(47.3 * look);
        traffic_catch_up(run);
        double distance = seen.stay_distance;
        double time = seen.stay_time;
        cr_assert_gt(distance, 0);
        EXPECT_CLOSE(distance, traffic_count(run).distance);
        EXPECT_CLOSE(time, traffic_count(run).time);
    }
}

/* Common random numbers: what two plans are compared on must not depend on the plan. */
Test(repeatability, a_flow_draws_the_same_whatever_else_is_on_the_road)
{
    traffic_trip trips[2];
    for (int plan = 0; plan < 2; plan++) {
        open_rig();
        add_crossing(plan == 0 ? "priority" : "allway_stop");
        if (plan == 1)
            add_stream("usual", 's', 'n', 300, 300);
        add_stream("usual", 'w', 'e', 400, 300);
        run_smoothly();
        trips[plan] = trip_of("we.12");
    }
    EXPECT_CLOSE(trips[0].depart - trips[0].depart_delay, trips[1].depart - trips[1].depart_delay);
    cr_expect_eq(trips[0].speed_factor, trips[1].speed_factor);
}
