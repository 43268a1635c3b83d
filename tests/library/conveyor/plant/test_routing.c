/* Merges, splits, and the way that each load takes. */
#include "rig.h"

TestSuite(routing, .init = open_layout, .fini = close_rig);

static double share_of(const char *id)
{
    return (double)usage_of(id).entered / (double)totals().created;
}

Test(routing, busy_feeders_share_a_merge_evenly_and_keep_it_full)
{
    ROLLER("main", .length = 5, .speed = 1, .gap = 0.25);
    SINK("out");
    FLOW("main", "out");
    for (int i = 0; i < 3; i++) {
        SOURCE(numbered("in", i), .load = ONE("box"));
        ROLLER(numbered("feed", i), .length = 3, .speed = 1);
        FLOW(numbered("in", i), numbered("feed", i), "main");
    }
    start_untraced(1);
    run_until(903.1);

    /* A load enters every 0.75 s from 3 s on. */
    cr_expect_eq(usage_of("main").entered, 1201);
    for (int i = 0; i < 3; i++)
        EXPECT_WITHIN((double)usage_of(numbered("feed", i)).left, 400, 2);
}

Test(routing, one_feeder_at_a_time_even_onto_different_lines)
{
    SOURCE("in0", BOXES(1, 0, 1));
    SOURCE("in1", BOXES(1, 0.1, 1));
    ROLLER("feed0", .length = 3, .speed = 1);
    ROLLER("feed1", .length = 3, .speed = 1);
    ROLLER("main", .length = 5, .speed = 1, .lines = 2, .gap = 0.25);
    SINK("out");
    FLOW("in0", "feed0", "main", "out");
    FLOW("in1", "feed1");
    LINK("feed1", "main", .shift = 1);
    run_to_end();
    EXPECT_CLOSE(entry_time(1, "main"), 3);
    EXPECT_CLOSE(entry_time(2, "main"), 3.75);
}

static void add_two_ways(double far_speed, double far_delay, double sink_time)
{
    ROLLER("fork", .length = 2, .speed = 1);
    ROLLER("near", .length = 10, .speed = 1);
    ROLLER("far", .length = 20, .speed = far_speed);
    SINK("out", .time = rouse_fixed(sink_time));
    FLOW("in", "fork", "near", "out");
    LINK("fork", "far", .delay = far_delay);
    FLOW("far", "out");
}

Test(routing, on_fixed_routes_the_quickest_way_wins_over_the_shortest_however_full_it_is)
{
    conveyor_set_control(layout, &(conveyor_control_spec){.routes_quickest = true});
    SOURCE("in", BOXES(60, 0, 0));
    add_two_ways(4, 0, 10);
    run_to_end();
    cr_expect_eq(usage_of("far").entered, 60);
}

Test(routing, a_link_delay_counts_towards_a_way)
{
    SOURCE("in", BOXES(5, 0, 0));
    add_two_ways(4, 5.1, 0);
    run_to_end();
    cr_expect_eq(usage_of("near").entered, 5);
}

Test(routing, equal_ways_are_filled_evenly)
{
    SOURCE("in", BOXES(19, 0, 2));
    add_two_ways(2, 0, 1e6);
    start();
    run_until(200);

    /* The far way is twice as long, so at equal fullness it holds 12 of the 18 that wait. */
    cr_expect_eq(totals().in_system, 18);
    EXPECT_WITHIN((double)(usage_of("far").entered - usage_of("far").left), 12, 1);
}

Test(routing, via_sends_a_load_the_slower_way)
{
    SOURCE("in", BOXES(1, 0, 1), .via = CONVEYOR_NAMES("far"));
    add_two_ways(1, 0, 0);
    run_to_end();
    EXPECT_CLOSE(totals().lead_time_mean, 22);
}

Test(routing, via_is_followed_in_order_even_round_a_loop)
{
    SOURCE("in", BOXES(1, 0, 1), .via = CONVEYOR_NAMES("back", "back"));
    ROLLER("forth", .length = 4, .speed = 1);
    ROLLER("back", .length = 6, .speed = 1);
    SINK("out");
    FLOW("in", "forth", "back", "forth", "out");
    run_to_end();
    EXPECT_CLOSE(totals().lead_time_mean, 3 * 4 + 2 * 6);
}

Test(routing, a_wide_load_goes_round_a_narrow_conveyor)
{
    add_load("wide", 0.5, 1.2);
    SOURCE("in0", BOXES(1, 0, 1));
    SOURCE("in1", .load = ONE("wide"), ARRIVALS(1, 50, 1));
    ROLLER("fork", .length = 2, .speed = 1, .lines = 2, .line_width = 0.7);
    ROLLER("narrow", .length = 3, .speed = 1, .line_width = 0.7);
    ROLLER("broad", .length = 9, .speed = 1, .line_width = 1.4);
    SINK("out");
    FLOW("in0", "fork", "narrow", "out");
    FLOW("in1", "fork", "broad", "out");
    run_to_end();
    EXPECT_CLOSE(totals().lead_time_min, 5);
    EXPECT_CLOSE(totals().lead_time_max, 11);
}

static void add_two_sinks(void)
{
    ROLLER("fork", .length = 2, .speed = 1);
    ROLLER("spur", .length = 3, .speed = 1);
    SINK("distant");
    SINK("close");
    FLOW("in", "fork", "spur", "distant");
    FLOW("fork", "close");
}

Test(routing, without_a_destination_a_load_goes_to_the_nearest_sink)
{
    SOURCE("in", BOXES(4, 0, 0));
    add_two_sinks();
    run_to_end();
    cr_expect_eq(usage_of("close").entered, 4);
}

Test(routing, destinations_are_drawn_by_weight)
{
    SOURCE("in", BOXES(10000, 0, 1), .to = CONVEYOR_CHOICES({"distant", 3, NULL}, {"close", 1, NULL}));
    add_two_sinks();
    start_untraced(1);
    run_until(20000);
    cr_expect_eq(totals().delivered, 10000);
    EXPECT_WITHIN(share_of("distant"), 0.75, 0.02);
}

Test(routing, branches_are_drawn_anew_on_every_pass)
{
    SOURCE("in", BOXES(10000, 0, 20), .to = ONE("out"));
    ROLLER("feed", .length = 10, .speed = 2);
    STATION("test", .time = rouse_fixed(1),
            .branch = CONVEYOR_CHOICES({"out", 0.6, NULL}, {"rework", 0.2, NULL}, {"scrap", 0.2, NULL}));
    ROLLER("rework", .length = 10, .speed = 2);
    ROLLER("chute", .length = 2, .speed = 2);
    SINK("out");
    SINK("scrap");
    FLOW("in", "feed", "test", "out");
    FLOW("test", "rework", "feed");
    FLOW("test", "chute", "scrap");
    start_untraced(1);
    run_until(300000);
    cr_expect_eq(totals().delivered, 10000);
    EXPECT_WITHIN(share_of("test"), 1 / 0.8, 0.025);
    EXPECT_WITHIN(share_of("scrap"), 0.2 / 0.8, 0.02);
}
