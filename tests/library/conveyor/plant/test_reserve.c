/* admit: reserve keeps loops from filling, and holds no load without need. */
#include "rig.h"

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

Test(reserve, a_load_that_is_longer_than_its_loop_is_reported_as_a_jam)
{
    add_load("beam", 2, 0.5);
    SOURCE("in", .load = ONE("beam"), ARRIVALS(1, 0, 0), .via = CONVEYOR_NAMES("back"));
    ROLLER("forth", .length = 0.5, .speed = 1);
    ROLLER("back", .length = 0.5, .speed = 1);
    SINK("out");
    FLOW("in", "forth", "back", "forth", "out");
    start();
    cr_expect_eq(devs_run(sim, 100), DEVS_PAUSED);
    cr_expect_not_null(conveyor_plant_jam(plant));
}
