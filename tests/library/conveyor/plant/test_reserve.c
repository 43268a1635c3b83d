/* admit: reserve keeps loops from filling, and holds no load without need. */
#include "rig.h"

#include <string.h>

static void open_reserving_layout(void)
{
    open_layout();
    conveyor_set_control(layout, &(conveyor_control_spec){.reserves = true});
}

TestSuite(reserve, .init = open_reserving_layout, .fini = close_rig);

/* The fourth load would fill the loop, so it is an M/M/1/3 queue whose server lets 2.5 loads a second go. */
Test(reserve, a_rework_loop_admits_one_load_fewer_than_would_jam_it)
{
    add_load("token", 0.01, 0.01);
    SOURCE("in", .load = ONE("token"), .every = rouse_exponential(1.0 / 6), .lose_when_blocked = true);
    ROLLER("places", .length = 0.025, .speed = 1000);
    STATION("test", .time = rouse_exponential(1.0 / 5),
            .branch = CONVEYOR_CHOICES({"out", 0.5, NULL}, {"places", 0.5, NULL}));
    SINK("out");
    FLOW("in", "places", "test", "out");
    FLOW("test", "places");
    start_untraced(1);
    run_until(40000);
    double load = 6 / 2.5;
    double idle = 1 / (1 + load + load * load + load * load * load);
    EXPECT_WITHIN((double)totals().delivered / 40000, 2.5 * (1 - idle), 0.025);
}

Test(reserve, loads_that_need_two_stations_in_opposite_order_go_one_after_the_other)
{
    SOURCE("in0", BOXES(1, 0, 1), .via = CONVEYOR_NAMES("saw", "drill"));
    SOURCE("in1", BOXES(1, 1, 1), .via = CONVEYOR_NAMES("drill", "saw"));
    STATION("saw", .time = rouse_fixed(3));
    STATION("drill", .time = rouse_fixed(8));
    SINK("out");
    FLOW("in0", "saw", "drill", "out");
    FLOW("in1", "drill", "saw", "out");
    run_to_end();
    EXPECT_CLOSE(entry_time(1, "out"), 3 + 8);
    EXPECT_CLOSE(entry_time(2, "out"), 2 * (3 + 8));
}

/* Each flow needs three of the four belts, and together they need all. */
static void add_ring_of_belts(int first_count, int second_count)
{
    SOURCE("in0", BOXES(first_count, 0, 0), .to = ONE("out0"));
    SOURCE("in1", BOXES(second_count, 0, 0), .to = ONE("out1"));
    for (int at = 0; at < 4; at++)
        BELT(numbered("ring", at), .length = 10, .speed = 0.5, .gap = 0.1);
    SINK("out0");
    SINK("out1");
    FLOW("in0", "ring0", "ring1", "ring2", "out0");
    FLOW("in1", "ring2", "ring3", "ring0", "out1");
}

Test(reserve, a_flow_that_closes_no_circle_runs_packed)
{
    add_ring_of_belts(100, 0);
    run_to_end();
    EXPECT_CLOSE(entry_time(100, "out0"), (99 * 0.6 + 30) / 0.5);
}

/* A batch lasts two laps, 160 s, at one load in 1.2 s, and the ring drains in at most 60 s. */
Test(reserve, flows_that_cannot_share_a_ring_take_it_in_batches)
{
    add_ring_of_belts(100000, 100000);
    start_untraced(1);
    run_until(44000);
    double least = 0.95 * 44000 / (160 + 60) * 160 / 1.2 / 2;
    cr_expect_gt((double)usage_of("out0").entered, least);
    cr_expect_gt((double)usage_of("out1").entered, least);
}

Test(reserve, loads_bound_for_a_store_in_a_loop_do_not_count_once_they_are_stored)
{
    SOURCE("in", BOXES(15, 0, 0), .to = ONE("lane"));
    BELT("aisle", .length = 2, .speed = 1);
    ROLLER("lane", .length = 10, .speed = 1, .store = true);
    SINK("out");
    FLOW("in", "aisle", "lane", "aisle", "out");
    run_to_end();
    cr_expect_eq(totals().stored, 15);
}

static void add_loop_for_beam(double back_length, const char *via)
{
    add_load("beam", 2, 0.5);
    SOURCE("in", .load = ONE("beam"), ARRIVALS(3, 0, 0), .via = CONVEYOR_NAMES(via));
    ROLLER("forth", .length = 0.5, .speed = 1, .gap = 0.25);
    ROLLER("back", .length = back_length, .speed = 1);
    SINK("out");
    FLOW("in", "forth", "back", "forth", "out");
}

Test(reserve, a_route_round_a_loop_no_longer_than_the_load_and_its_gap_is_refused)
{
    add_loop_for_beam(1.75, "back");
    cr_assert_not(conveyor_finish(layout));
    const char *message = conveyor_layout_error(layout)->message;
    cr_expect(strstr(message, "'forth'") && strstr(message, "'back'") && strstr(message, "more than 2.25 m"), "%s",
              message);
}

Test(reserve, a_loop_that_is_just_long_enough_carries_every_load)
{
    add_loop_for_beam(1.76, "back");
    run_to_end();
    cr_expect_eq(totals().delivered, 3);
}

Test(reserve, a_short_loop_that_no_load_goes_round_is_accepted)
{
    add_loop_for_beam(0.5, "forth");
    run_to_end();
    cr_expect_eq(totals().delivered, 3);
}

/* Packed side by side, the short ones would lie out of step, and be half on the car when the next arrives. */
Test(reserve, a_full_belt_store_of_mixed_widths_drains_over_a_car)
{
    add_load("short", 0.7, 0.6);
    add_load("long", 1.9, 0.6);
    add_load("wide", 1, 1.2);
    SOURCE("in", .load = CONVEYOR_CHOICES({"short", 2, NULL}, {"long", 2, NULL}, {"wide", 1, NULL}),
           ARRIVALS(100, 0, 0), .to = ONE("lane"));
    BELT("lane", .length = 30, .speed = 1, .lines = 2, .line_width = 0.7, .gap = 0.1, .store = true, .has_dwell = true,
         .dwell = rouse_fixed(20), .stock = CONVEYOR_FULL);
    conveyor_add_carrier(
        layout, &(conveyor_carrier_spec){.deck = {.id = "car", .length = 2, .speed = 1, .lines = 2, .line_width = 0.7},
                                         .stops = (const conveyor_stop[]){{"lane", 0}, {"out", 5}, {0}},
                                         .travel_speed = 1});
    SINK("out");
    FLOW("in", "lane", "car", "out");
    run_to_end();
    cr_expect_gt(totals().created, 100);
    cr_expect_eq(totals().delivered, totals().created);
}
