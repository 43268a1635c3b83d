/* One load on its own: ramps, tipping and hand-overs. A ramp from rest to speed v costs v / 2a seconds. */
#include "rig.h"

typedef struct drive {
    double length, speed, accel;
} drive;

typedef int conveyor_adder(conveyor_layout *layout, const conveyor_spec *spec);

#define DRIVES(...) ((const drive[]){__VA_ARGS__, {0, 0, 0}})

TestSuite(motion, .init = open_layout, .fini = close_rig);

/* Ends at the last conveyor, whose id it returns. */
static const char *add_row(conveyor_adder *add, const char *load, const drive *drives)
{
    SOURCE("in", .load = ONE(load), ARRIVALS(1, 0, 1));
    const char *last = "in";
    for (int i = 0; drives[i].length > 0; i++) {
        int index = add(layout, &(conveyor_spec){.id = numbered("c", i),
                                                 .length = drives[i].length,
                                                 .speed = drives[i].speed,
                                                 .accel = drives[i].accel});
        FLOW(last, conveyor_id(layout, index));
        last = conveyor_id(layout, index);
    }
    SINK("out");
    return last;
}

static double travel_time(conveyor_adder *add, const char *load, const drive *drives)
{
    FLOW(add_row(add, load, drives), "out");
    run_to_end();
    cr_expect_eq(totals().delivered, 1);
    return totals().lead_time_mean;
}

/* A load on its own moves alike on belts and on rollers. */
static void expect_travel(double length, const drive *drives, double expected)
{
    conveyor_adder *const kinds[] = {conveyor_add_belt, conveyor_add_roller};
    for (int kind = 0; kind < 2; kind++) {
        close_rig();
        open_layout();
        add_load("sample", length, 0.5);
        double taken = travel_time(kinds[kind], "sample", drives);
        cr_expect_float_eq(taken, expected, 1e-5, "%.7f s on %s, not %.7f s", taken, kind ? "rollers" : "belts",
                           expected);
    }
}

Test(motion, without_ramps_a_load_takes_length_over_speed)
{
    expect_travel(0.5, DRIVES({7, 0.35, 0}, {3.5, 0.35, 0}), 30);
    cr_expect_eq(totals().transfers, 2);
}

Test(motion, a_line_ramps_up_from_rest_and_a_sink_takes_the_load_on_the_fly)
{
    expect_travel(0.5, DRIVES({12, 0.6, 0.2}), 20 + 1.5);
}

Test(motion, a_short_line_is_left_before_it_reaches_its_speed)
{
    expect_travel(0.5, DRIVES({0.9, 2, 0.2}), 3);
}

Test(motion, from_rest_to_rest)
{
    const double lengths[] = {10, 0.5};
    const double times[] = {22, 2.828427};
    for (int i = 0; i < 2; i++) {
        close_rig();
        open_layout();
        LINK(add_row(conveyor_add_belt, "box", DRIVES({lengths[i], 0.5, 0.25})), "out", .delay = 3);
        run_to_end();
        EXPECT_CLOSE(totals().lead_time_mean, times[i] + 3);
    }
}

Test(motion, a_slender_load_is_accelerated_gently)
{
    expect_travel(0.2, DRIVES({8, 1, 5}), 8 + 1 / (2 * 9.81 * 0.2 / 2));
}

Test(motion, the_tip_margin_divides_the_limit)
{
    conveyor_set_control(layout, &(conveyor_control_spec){.tip_margin = 5});
    double taken = travel_time(conveyor_add_belt, "box", DRIVES({8, 1, 5}));
    EXPECT_CLOSE(taken, 8 + 1 / (2 * 9.81 * 0.5 / 5));
}

Test(motion, without_ramps_tipping_is_not_checked)
{
    expect_travel(0.01, DRIVES({8, 1, 0}), 8);
}

Test(motion, the_next_line_is_started_ahead_of_time)
{
    expect_travel(0.5, DRIVES({6, 0.6, 0.2}, {6, 0.6, 0.2}, {0.3, 0.6, 0.2}, {5.7, 0.6, 0.2}), 30 + 1.5);
    cr_expect_gt(devs_count(sim).interrupts, 0);
}

Test(motion, a_load_brakes_to_the_speed_of_a_slower_conveyor_just_in_time)
{
    /* Braking from v to u costs (v - u)^2 / 2av. */
    expect_travel(0.5, DRIVES({8, 0.8, 0.4}, {4, 0.2, 0.4}), 10 + 1 + 0.36 / 0.64 + 20);
    expect_travel(0.5, DRIVES({8, 0.8, 0}, {4, 0.2, 0}), 10 + 20);
}

Test(motion, a_load_speeds_up_only_when_its_tail_has_left_the_slower_conveyor)
{
    expect_travel(0.8, DRIVES({4, 0.2, 0.4}, {8, 0.8, 0.4}), 4.8 / 0.2 + 0.25 + 7.2 / 0.8 + 0.36 / 0.64);
    expect_travel(0.8, DRIVES({4, 0.2, 0}, {8, 0.8, 0}), 4.8 / 0.2 + 7.2 / 0.8);
}

Test(motion, a_long_load_keeps_to_the_slowest_of_three_conveyors_under_it)
{
    expect_travel(2, DRIVES({5, 1, 0}, {0.5, 0.5, 0}, {5, 1, 0}), 5 + 2.5 / 0.5 + 3);
}

Test(motion, a_station_takes_a_load_on_the_fly_and_passes_it_on_from_rest)
{
    SOURCE("in", BOXES(1, 0, 1));
    BELT("before", .length = 6, .speed = 0.6, .accel = 0.2);
    STATION("work", .time = rouse_fixed(7));
    BELT("after", .length = 3, .speed = 0.5);
    SINK("out");
    FLOW("in", "before", "work", "after", "out");
    run_to_end();
    EXPECT_CLOSE(entry_time(1, "work"), 11.5);
    EXPECT_CLOSE(totals().lead_time_mean, 11.5 + 7 + 6);
    cr_expect_eq(totals().transfers, 2);
}

Test(motion, a_link_delay_holds_each_load_at_the_end)
{
    SOURCE("in", BOXES(2, 0, 0));
    ROLLER("a", .length = 4, .speed = 1);
    ROLLER("b", .length = 3, .speed = 1);
    SINK("out");
    FLOW("in", "a");
    LINK("a", "b", .delay = 2);
    FLOW("b", "out");
    run_to_end();
    EXPECT_CLOSE(load_at(1, 5).position, 4);
    EXPECT_CLOSE(entry_time(1, "b"), 6);
    EXPECT_CLOSE(entry_time(2, "b"), 6 + 0.5 + 2);
}
