/* Sources, stations and sinks against queueing theory. Tolerances are about four standard errors. */
#include "rig.h"

TestSuite(queues, .init = open_layout, .fini = close_rig);

Test(queues, the_first_load_comes_after_one_interval)
{
    SOURCE("in", .load = ONE("box"), .every = rouse_fixed(7), .has_limit = true, .limit = 3);
    ROLLER("line", .length = 2, .speed = 1);
    SINK("out");
    FLOW("in", "line", "out");
    run_to_end();
    cr_expect_eq(totals().created, 3);
    for (int load = 1; load <= 3; load++)
        EXPECT_CLOSE(entry_time(load, "line"), 7.0 * load);
}

Test(queues, waiting_at_the_source_counts_towards_the_lead_time)
{
    SOURCE("in", BOXES(5, 0, 1));
    SINK("out", .time = rouse_fixed(4));
    FLOW("in", "out");
    start();
    run_until(5);
    cr_expect_eq(totals().created, 2);
    cr_expect_eq(totals().waiting, 3);
    run_until(100);
    EXPECT_CLOSE(totals().lead_time_min, 0);
    EXPECT_CLOSE(totals().lead_time_mean, 6);
    EXPECT_CLOSE(totals().lead_time_max, 12);
}

Test(queues, a_blocked_source_can_lose_its_loads)
{
    SOURCE("in", BOXES(99, 1, 1), .lose_when_blocked = true);
    STATION("work", .time = rouse_fixed(2.5));
    SINK("out");
    FLOW("in", "work", "out");
    run_to_end();
    cr_expect_eq(totals().delivered, 33);
    cr_expect_eq(totals().lost, 66);
}

static double time_in_single_queue(double arrival_rate, rouse_distribution service)
{
    SOURCE("in", .load = ONE("box"), .every = rouse_exponential(1 / arrival_rate));
    STATION("work", .time = service);
    SINK("out");
    FLOW("in", "work", "out");
    start_untraced(1);
    run_until(300000);
    EXPECT_WITHIN(usage_of("work").occupancy, arrival_rate, 0.01);
    return totals().lead_time_mean;
}

Test(queues, m_m_1)
{
    double time = time_in_single_queue(0.5, rouse_exponential(1));
    EXPECT_WITHIN(time, 2, 0.07);
}

Test(queues, m_d_1)
{
    double time = time_in_single_queue(0.8, rouse_fixed(1));
    EXPECT_WITHIN(time, 3, 0.14);
}

Test(queues, m_m_1_with_four_waiting_places_on_a_conveyor)
{
    add_load("token", 0.01, 0.01);
    SOURCE("in", .load = ONE("token"), .every = rouse_exponential(1.0 / 4), .lose_when_blocked = true);
    ROLLER("places", .length = 0.04, .speed = 1000);
    STATION("work", .time = rouse_exponential(1.0 / 6));
    SINK("out");
    FLOW("in", "places", "work", "out");
    start_untraced(1);
    run_until(50000);
    EXPECT_WITHIN((double)totals().lost / (double)(totals().lost + totals().created), 0.048120, 0.004);
    EXPECT_WITHIN(totals().lead_time_mean, 0.373618, 0.008);
    EXPECT_WITHIN(usage_of("places").mean_loads, 0.787970, 0.025);
}

Test(queues, stations_in_tandem_block_after_service)
{
    SOURCE("in", .load = ONE("box"));
    for (int i = 0; i < 3; i++)
        STATION(numbered("work", i), .time = rouse_exponential(1));
    SINK("out");
    FLOW("in", "work0", "work1", "work2", "out");
    start_untraced(1);
    run_until(100000);
    EXPECT_WITHIN((double)totals().delivered / 100000, 22.0 / 39, 0.007);
}

Test(queues, a_station_is_free_once_the_front_edge_has_entered_the_next_conveyor)
{
    SOURCE("in", BOXES(3, 0, 0));
    STATION("work", .time = rouse_fixed(1));
    ROLLER("slow", .length = 5, .speed = 0.1);
    SINK("out");
    FLOW("in", "work", "slow", "out");
    run_to_end();
    EXPECT_CLOSE(entry_time(2, "work"), 1);
    EXPECT_CLOSE(entry_time(2, "slow"), 6);
    EXPECT_CLOSE(entry_time(3, "work"), 6);
}

/* Two exponential machines with N places between them work for (N + 2) / (N + 3) of the time. */
Test(queues, a_buffer_between_two_machines_holds_only_what_fits)
{
    static const double lengths[] = {1, 1.001, 1.499, 1.5};
    for (size_t at = 0; at < 2 * sizeof lengths / sizeof *lengths; at++) {
        close_rig();
        open_layout();
        ROLLER("buffer", .length = lengths[at / 2], .speed = 1e4);
        STATION("second", .time = rouse_exponential(1));
        SINK("out");
        if (at % 2) {
            SOURCE("first", .load = ONE("box"), .every = rouse_exponential(1), .stop_when_blocked = true);
        } else {
            SOURCE("in", .load = ONE("box"));
            STATION("first", .time = rouse_exponential(1));
            FLOW("in", "first");
        }
        FLOW("first", "buffer", "second", "out");
        start_untraced(1);
        run_until(50000);
        double places = floor(lengths[at / 2] / 0.5);
        EXPECT_WITHIN((double)totals().delivered / 50000, (places + 2) / (places + 3), 0.012);
        EXPECT_WITHIN(usage_of("first").time_blocked / 50000, 1 / (places + 3), 0.012);
    }
}

/* The sink has one load, the buffer two, and the station the fourth. */
Test(queues, a_quick_station_stays_blocked_while_its_buffer_moves_up)
{
    SOURCE("in", .load = ONE("box"));
    STATION("work", .time = rouse_fixed(0.1));
    ROLLER("buffer", .length = 1, .speed = 0.3);
    SINK("out", .time = rouse_fixed(100));
    FLOW("in", "work", "buffer", "out");
    start();
    for (int round = 0; round < 10; round++) {
        run_until(100 * round + 50);
        cr_expect_eq(totals().in_system, 3);
    }
}

/* The second load stands half out of the station from 2.25 s, when the third is already inside, until 101.25 s. */
Test(queues, a_station_finishes_and_holds_a_load_that_it_took_before_it_was_blocked)
{
    SOURCE("in", BOXES(4, 0, 0));
    STATION("work", .time = rouse_fixed(1));
    ROLLER("stub", .length = 0.25, .speed = 1);
    SINK("out", .time = rouse_fixed(100));
    FLOW("in", "work", "stub", "out");
    start();
    run_until(101);
    EXPECT_CLOSE(usage_of("work").time_moving, 3);
    EXPECT_CLOSE(usage_of("work").time_blocked, 98);
    run_until(500);
    EXPECT_CLOSE(entry_time(4, "work"), 101.25);
}

/* The second load is made at 20 s, and stands half out of the source from 20.25 s until 110.25 s. */
Test(queues, the_clock_of_a_source_that_stops_stands_while_it_is_blocked)
{
    SOURCE("in", BOXES(3, 10, 10), .stop_when_blocked = true);
    ROLLER("stub", .length = 0.25, .speed = 1);
    SINK("out", .time = rouse_fixed(100));
    FLOW("in", "stub", "out");
    run_to_end();
    EXPECT_CLOSE(entry_time(3, "stub"), 120);
    EXPECT_CLOSE(usage_of("in").time_moving, 30);
}
