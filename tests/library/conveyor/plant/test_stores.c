/* Storing loads, and sending or calling them off. */
#include "rig.h"

enum {
    MOST_CALLS = 16
};

typedef struct call_log {
    double times[MOST_CALLS];
    uint64_t loads[MOST_CALLS];
    int count;
    int on_their_way, most_on_their_way;
} call_log;

static call_log calls;

TestSuite(stores, .init = open_layout, .fini = close_rig);

static void note_call(void *data, const conveyor_notice *notice)
{
    call_log *log = data;
    if (notice->what == CONVEYOR_ENTERED && notice->at == index_of("out"))
        log->on_their_way--;
    if (notice->what != CONVEYOR_CALLED)
        return;
    cr_assert_lt(log->count, MOST_CALLS);
    log->times[log->count] = notice->time;
    log->loads[log->count++] = notice->load.number;
    if (++log->on_their_way > log->most_on_their_way)
        log->most_on_their_way = log->on_their_way;
}

/* A load is wholly in the store 4.5 s after it arrives. The sink "out" must have been added. */
static void add_store_line(int loads, bool has_dwell, double dwell)
{
    conveyor_set_control(layout, &(conveyor_control_spec){.rules = {.data = &calls, .notice = note_call}});
    SOURCE("in", BOXES(loads, 0, 2), .to = ONE("store"));
    BELT("feed", .length = 4, .speed = 1);
    BELT("store", .length = 10, .speed = 1, .store = true, .has_dwell = has_dwell, .dwell = rouse_fixed(dwell));
    ROLLER("away", .length = 6, .speed = 1);
    FLOW("in", "feed", "store", "away", "out");
}

Test(stores, without_a_dwell_time_or_a_caller_loads_stay)
{
    SINK("out");
    add_store_line(5, false, 0);
    run_to_end();
    cr_expect_eq(totals().stored, 5);
    cr_expect_eq(totals().in_system, 5);
}

Test(stores, a_load_leaves_after_its_dwell_time)
{
    SINK("out");
    add_store_line(1, true, 100);
    start();
    run_until(50);
    cr_expect_eq(totals().stored, 1);
    run_until(200);
    cr_expect_eq(totals().stored, 0);
    EXPECT_CLOSE(totals().lead_time_mean, 20 + 100);
    EXPECT_CLOSE(usage_of("store").time_storing, 100);
}

Test(stores, after_its_dwell_time_a_load_goes_where_the_store_says)
{
    SOURCE("in", BOXES(3, 0, 2), .to = ONE("store"));
    BELT("store", .length = 10, .speed = 1, .store = true, .has_dwell = true, .dwell = rouse_fixed(9),
         .to = ONE("distant"));
    ROLLER("spur", .length = 6, .speed = 1);
    SINK("close");
    SINK("distant");
    FLOW("in", "store", "close");
    FLOW("store", "spur", "distant");
    run_to_end();
    cr_expect_eq(usage_of("distant").entered, 3);
}

Test(stores, a_store_that_is_not_the_destination_is_driven_through)
{
    SOURCE("in", BOXES(1, 0, 1), .to = ONE("out"));
    BELT("store", .length = 10, .speed = 1, .store = true, .has_dwell = true, .dwell = rouse_fixed(100));
    SINK("out");
    FLOW("in", "store", "out");
    run_to_end();
    EXPECT_CLOSE(totals().lead_time_mean, 10);
}

Test(stores, a_sink_keeps_as_many_loads_on_their_way_as_it_calls_ahead)
{
    for (int ahead = 1; ahead <= 3; ahead += 2) {
        close_rig();
        open_layout();
        calls = (call_log){0};
        SINK("out", .time = rouse_fixed(50), .call_from = CONVEYOR_NAMES("store"), .call_ahead = ahead);
        add_store_line(8, false, 0);
        run_to_end();
        cr_expect_eq(totals().delivered, 8);
        cr_expect_eq(calls.most_on_their_way, ahead);
        for (int call = 0; call < 8; call++)
            cr_expect_eq(calls.loads[call], (uint64_t)call + 1);
        EXPECT_CLOSE(entry_time(8, "out") - entry_time(1, "out"), 7 * 50);
    }
}

Test(stores, no_load_is_called_before_its_dwell_time_is_over)
{
    SINK("out", .call_from = CONVEYOR_NAMES("store"));
    add_store_line(1, true, 100);
    run_to_end();
    EXPECT_CLOSE(calls.times[0], 104.5);
    EXPECT_CLOSE(totals().lead_time_mean, 120);
}

Test(stores, each_demand_calls_one_load)
{
    SINK("out", .call_from = CONVEYOR_NAMES("store"), .has_call_every = true, .call_every = rouse_fixed(100));
    add_store_line(8, false, 0);
    start();
    run_until(450);
    cr_assert_eq(calls.count, 4);
    for (int call = 0; call < 4; call++)
        EXPECT_CLOSE(calls.times[call], 100.0 * (call + 1));
    cr_expect_eq(totals().delivered, 4);
    cr_expect_eq(totals().stored, 4);
}

Test(stores, any_of_several_stores_fills_every_line_of_all)
{
    add_load("stack", 1, 1.2);
    SOURCE("in", .load = ONE("stack"), .to = ANY_OF("lane0", "lane1", "lane2"));
    for (int i = 0; i < 3; i++) {
        BELT(numbered("lane", i), .length = 5, .speed = 0.5, .accel = 0.3, .lines = 4, .line_width = 0.7, .gap = 0.25,
             .store = true);
        FLOW("in", numbered("lane", i));
    }
    start();
    run_until(3600);
    cr_expect_eq(totals().stored, 3 * 2 * 4);
}

Test(stores, a_load_goes_to_a_store_that_is_long_enough_for_it)
{
    add_load("beam", 3, 0.5);
    SOURCE("in", .load = ONE("beam"), ARRIVALS(3, 0, 10), .to = ANY_OF("short", "long"));
    BELT("short", .length = 2, .speed = 1, .store = true);
    BELT("long", .length = 20, .speed = 1, .store = true);
    FLOW("in", "short");
    FLOW("in", "long");
    run_to_end();
    cr_expect_eq(usage_of("long").entered, 3);
    cr_expect_eq(totals().stored, 3);
}
