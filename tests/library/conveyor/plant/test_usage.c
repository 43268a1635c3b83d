/* The figures of a run, and its repeatability. */
#include "rig.h"

TestSuite(usage, .init = open_layout, .fini = close_rig);

Test(usage, of_a_belt_that_stops_and_goes)
{
    /* Loads arrive at 0, 3 and 6 s and leave at 10, 20 and 30 s. The belt runs until 13 s, and from 20 to 23 s. */
    SOURCE("in", BOXES(3, 0, 3));
    BELT("belt", .length = 10, .speed = 1);
    SINK("out", .time = rouse_fixed(10));
    FLOW("in", "belt", "out");
    start();
    run_until(50);

    conveyor_usage belt = usage_of("belt");
    cr_expect(belt.entered == 3 && belt.left == 3);
    cr_expect_eq(belt.motor_starts, 2);
    EXPECT_CLOSE(belt.time_moving, 16);
    EXPECT_CLOSE(belt.time_blocked, 14);
    EXPECT_CLOSE(belt.time_starved, 20);
    EXPECT_CLOSE(belt.mean_loads, (10 + 17 + 24) / 50.0);
    EXPECT_WITHIN(belt.occupancy, belt.mean_loads * 0.5 / 10, 0.001);
    EXPECT_CLOSE(usage_of("out").time_moving, 30);
    EXPECT_CLOSE(usage_of("out").occupancy, 0.6);
}

Test(usage, of_a_station_that_is_blocked)
{
    /* It works from 0 to 4 s on two loads, and the second waits for the sink until 12 s. */
    SOURCE("in", BOXES(2, 0, 0));
    STATION("work", .time = rouse_fixed(2));
    SINK("out", .time = rouse_fixed(10));
    FLOW("in", "work", "out");
    start();
    run_until(40);

    conveyor_usage work = usage_of("work");
    EXPECT_CLOSE(work.time_moving, 4);
    EXPECT_CLOSE(work.time_blocked, 8);
    EXPECT_CLOSE(work.time_starved, 28);
    EXPECT_CLOSE(work.occupancy, 12.0 / 40);
}

/* Two loads of 10 s each. The set-up of 8 s between them is cut in two by a repair, from 15 to 20 s. */
Test(usage, set_up_and_repair_are_neither_work_nor_blocking)
{
    add_load("crate", 1, 1);
    SOURCE("boxes", BOXES(1, 0, 0));
    SOURCE("crates", .load = ONE("crate"), ARRIVALS(1, 1, 0));
    STATION("work", .time = rouse_fixed(10), .setup = rouse_fixed(8),
            .downtime = {.breaks_down = true, .fails_after = rouse_fixed(15), .repair = rouse_fixed(5)});
    SINK("out");
    FLOW("boxes", "work", "out");
    FLOW("crates", "work");
    start();
    run_until(38);

    conveyor_usage work = usage_of("work");
    EXPECT_CLOSE(entry_time(2, "out"), 33);
    EXPECT_CLOSE(work.time_moving, 20);
    EXPECT_CLOSE(work.time_setup, 8);
    EXPECT_CLOSE(work.time_down, 5 + 3);
    EXPECT_CLOSE(work.time_blocked, 0);
    EXPECT_CLOSE(work.time_starved, 2);
}

Test(usage, every_line_under_a_load_counts_a_motor_start)
{
    add_load("wide", 1, 2);
    SOURCE("in", .load = ONE("wide"), ARRIVALS(5, 0, 100));
    BELT("a", .length = 5, .speed = 1, .accel = 0.5, .lines = 4, .line_width = 0.7);
    BELT("b", .length = 5, .speed = 1, .accel = 0.5, .lines = 4, .line_width = 0.7);
    SINK("out");
    FLOW("in", "a", "b", "out");
    run_to_end();
    cr_expect_eq(usage_of("a").motor_starts, 5 * 3);
    cr_expect_eq(usage_of("b").motor_starts, 5 * 3);
}

/* The first load runs onto the empty lane. The second must stop at the loaded one, and both start at once. */
Test(usage, a_stop_that_takes_no_time_counts_a_motor_start)
{
    SOURCE("in", BOXES(2, 0, 100), .to = ONE("lane"));
    BELT("feed", .length = 5, .speed = 1, .accel = 0.5);
    BELT("lane", .length = 5, .speed = 1, .accel = 0.5, .store = true);
    FLOW("in", "feed", "lane");
    run_to_end();
    cr_assert(stood_at(2, "feed", 5) || stood_at(2, "lane", 0));
    EXPECT_CLOSE(usage_of("feed").time_blocked, 0);
    cr_expect_eq(usage_of("feed").motor_starts, 1 + 2);
    cr_expect_eq(usage_of("lane").motor_starts, 2);
}

/* A load leaves after 6 s, and the belt coasts for 2 s. The next comes just then. */
Test(usage, a_belt_that_has_just_coasted_to_rest_counts_a_motor_start)
{
    SOURCE("in", BOXES(3, 0, 8));
    BELT("belt", .length = 5, .speed = 1, .accel = 0.5);
    SINK("out");
    FLOW("in", "belt", "out");
    run_to_end();
    EXPECT_CLOSE(totals().lead_time_min, 6);
    cr_expect_eq(usage_of("belt").motor_starts, 3);
}

static void add_busy_plant(void)
{
    add_load("wide", 1, 1.2);
    SOURCE("in", .load = CONVEYOR_CHOICES({"box", 2, NULL}, {"wide", 1, NULL}), .every = rouse_exponential(12),
           .to = CONVEYOR_CHOICES({"store", 1, NULL}, {"out", 1, NULL}));
    BELT("feed", .length = 5, .speed = 0.5, .accel = 0.3, .lines = 2, .line_width = 0.7, .gap = 0.2);
    BELT("store", .length = 9, .speed = 0.4, .accel = 0.3, .lines = 2, .line_width = 0.7, .gap = 0.2, .store = true,
         .has_dwell = true, .dwell = rouse_uniform(5, 30));
    STATION("work", .time = rouse_exponential(5));
    ROLLER("away", .length = 4, .speed = 0.6, .accel = 0.3, .lines = 2, .line_width = 0.7);
    SINK("out", .time = rouse_exponential(6));
    FLOW("in", "feed", "store", "away", "out");
    FLOW("feed", "work", "away");
}

Test(usage, the_times_add_up_whenever_they_are_read)
{
    add_busy_plant();
    start_untraced(1);
    for (int reading = 1; reading <= 100; reading++) {
        double now = reading * 17.3;
        run_until(now);
        for (const char *const *id = CONVEYOR_NAMES("feed", "store", "work", "away", "out"); *id; id++) {
            conveyor_usage used = usage_of(*id);
            EXPECT_CLOSE(used.time_moving + used.time_blocked + used.time_storing + used.time_starved, now);
            cr_expect(used.occupancy >= 0 && used.occupancy <= 1, "%s: occupancy %g", *id, used.occupancy);
        }
        cr_assert_eq(totals().created, totals().delivered + totals().in_system);
    }
    cr_expect_gt(totals().delivered, 50);
}

static uint64_t fingerprint_of(uint64_t seed, int slices)
{
    start_untraced(seed);
    for (int slice = 1; slice <= slices; slice++)
        run_until(2000.0 * slice / slices);
    return devs_count(sim).fingerprint;
}

Test(usage, the_seed_alone_decides_the_run)
{
    add_busy_plant();
    uint64_t first = fingerprint_of(1, 1);
    cr_expect_eq(fingerprint_of(1, 1), first);
    cr_expect_eq(fingerprint_of(1, 37), first);
    cr_expect_neq(fingerprint_of(2, 1), first);
}

Test(usage, tracing_does_not_change_the_results)
{
    add_busy_plant();
    start();
    run_until(2000);
    conveyor_totals traced = totals();
    start_untraced(1);
    run_until(2000);
    cr_expect_eq(totals().transfers, traced.transfers);
    cr_expect_eq(totals().lead_time_mean, traced.lead_time_mean);
}

/* From 100 s on, five loads of 0.5 m are always on their way. */
Test(usage, after_a_warm_up_only_what_follows_counts)
{
    SOURCE("in", BOXES(1000, 5, 10));
    BELT("belt", .length = 50, .speed = 1);
    SINK("out");
    FLOW("in", "belt", "out");
    start();
    run_until(100);
    conveyor_plant_restart_figures(plant);
    run_until(1100);

    conveyor_totals totals = conveyor_plant_totals(plant);
    cr_expect(totals.created == 100 && totals.delivered == 100 && totals.in_system == 5);
    EXPECT_CLOSE(totals.lead_time_min, 50);
    EXPECT_CLOSE(usage_of("belt").mean_loads, 5);
    EXPECT_CLOSE(usage_of("belt").time_moving, 1000);
    EXPECT_WITHIN(usage_of("belt").occupancy, 5 * 0.5 / 50, 0.001);
}
