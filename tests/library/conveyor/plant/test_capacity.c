/* What saturated belts carry. Loads are 1.2 m long and 0.3 m apart, so one passes in 3 s at 0.5 m/s. */
#include "rig.h"

static const double pitch = 1.2 + 0.3;
static const double speed = 0.5;

TestSuite(capacity, .init = open_layout, .fini = close_rig);

static double settled_headway(double seconds)
{
    start_untraced(1);
    run_until(1000);
    uint64_t before = totals().delivered;
    run_until(1000 + seconds);
    return seconds / (double)(totals().delivered - before);
}

/* The seconds from load to load, once the belt `onward` is running under loads from `feeders` equal belts. */
static double headway(int feeders, conveyor_spec onward)
{
    close_rig();
    open_layout();
    add_load("stack", 1.2, 1);
    onward.id = "onward";
    onward.length = 10;
    conveyor_add_belt(layout, &onward);
    SINK("out");
    FLOW("onward", "out");
    for (int at = 0; at < feeders; at++) {
        SOURCE(numbered("in", at), .load = ONE("stack"));
        BELT(numbered("feed", at), .length = 10, .speed = speed, .accel = onward.accel, .gap = 0.3);
        FLOW(numbered("in", at), numbered("feed", at), "onward");
    }
    return settled_headway(10000);
}

Test(capacity, a_packed_line_runs_at_the_speed_of_its_slowest_belt)
{
    static const double accels[] = {0, 0.3, 1, 3};
    for (size_t at = 0; at < sizeof accels / sizeof *accels; at++) {
        EXPECT_WITHIN(headway(1, (conveyor_spec){.speed = 0.49, .accel = accels[at], .gap = 0.3}), pitch / 0.49, 0.005);
        EXPECT_WITHIN(headway(1, (conveyor_spec){.speed = 0.4, .accel = accels[at], .gap = 0.3}), pitch / 0.4, 0.005);
        EXPECT_WITHIN(headway(1, (conveyor_spec){.speed = 0.6, .accel = accels[at], .gap = 0.3}), pitch / speed, 0.005);
    }
}

Test(capacity, a_wider_gap_costs_only_the_gap)
{
    static const double gaps[] = {0.301, 0.35, 2};
    for (size_t at = 0; at < sizeof gaps / sizeof *gaps; at++)
        EXPECT_WITHIN(headway(1, (conveyor_spec){.speed = speed, .accel = 0.3, .gap = gaps[at]}),
                      (1.2 + gaps[at]) / speed, 0.005);
}

/* A start and a stop together lose speed / accel. */
Test(capacity, a_merge_costs_each_load_one_stop_however_fast_the_belt_beyond)
{
    double with_one_stop = pitch / speed + speed / 0.3;
    EXPECT_WITHIN(headway(2, (conveyor_spec){.speed = speed, .accel = 0.3, .gap = 0.3}), with_one_stop, 0.005);
    EXPECT_WITHIN(headway(2, (conveyor_spec){.speed = 2 * speed, .accel = 0.3, .gap = 0.3}), with_one_stop, 0.005);
}

typedef struct section {
    bool is_belt;
    double speed, gap;
} section;

/* The seconds from load to load on a packed row of three conveyors. */
static double headway_of_row(const section *row)
{
    close_rig();
    open_layout();
    add_load("stack", 1.2, 1);
    SOURCE("in", .load = ONE("stack"));
    for (int at = 0; at < 3; at++) {
        conveyor_spec spec = {numbered("c", at), .length = 10, .speed = row[at].speed, .accel = 0.3,
                              .gap = row[at].gap};
        (row[at].is_belt ? conveyor_add_belt : conveyor_add_roller)(layout, &spec);
    }
    SINK("out");
    FLOW("in", "c0", "c1", "c2", "out");
    return settled_headway(3000);
}

Test(capacity, any_row_of_belts_and_rollers_carries_what_its_widest_gap_allows)
{
    for (unsigned belts = 0; belts < 8; belts++) {
        section slightly_wider[] = {{belts & 1, speed, 0.3}, {belts & 2, speed, 0.3}, {belts & 4, speed, 0.301}};
        section ever_wider[] = {{belts & 1, speed, 0}, {belts & 2, speed, 0.1}, {belts & 4, speed, 0.3}};
        section slower[] = {{belts & 1, 1, 0.1}, {belts & 2, speed, 0.1}, {belts & 4, speed, 0.3}};
        EXPECT_WITHIN(headway_of_row(slightly_wider), 1.501 / speed, 0.01);
        EXPECT_WITHIN(headway_of_row(ever_wider), pitch / speed, 0.01);
        EXPECT_WITHIN(headway_of_row(slower), pitch / speed, 0.01);
    }
}

Test(capacity, a_wide_gap_on_a_spur_does_not_space_the_loads_that_pass_it)
{
    add_load("stack", 1.2, 1);
    SOURCE("in", .load = ONE("stack"), .to = ONE("out"));
    BELT("feed", .length = 10, .speed = speed, .accel = 0.3, .gap = 0.3);
    BELT("onward", .length = 10, .speed = speed, .accel = 0.3, .gap = 0.3);
    BELT("spur", .length = 10, .speed = speed, .accel = 0.3, .gap = 2);
    SINK("out");
    SINK("scrap");
    FLOW("in", "feed", "onward", "out");
    FLOW("feed", "spur", "scrap");
    start();
    run_until(200);
    EXPECT_CLOSE(entry_time(31, "out") - entry_time(30, "out"), pitch / speed);
}
