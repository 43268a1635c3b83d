/* A store between one infeed and one outfeed has no loop, so it never jams, whatever the mix of widths.
 *
 * ROUSE_WAREHOUSES=5000 tries that many. */
#include "rig.h"

#include <stdlib.h>

#define ONE_OF(...) one_of((const double[]){__VA_ARGS__}, sizeof((double[]){__VA_ARGS__}) / sizeof(double))

enum {
    USUAL_WAREHOUSES = 300,
    LOADS = 120
};

static devs_random stream;

TestSuite(warehouses, .init = open_layout, .fini = close_rig);

static double one_of(const double *values, size_t count)
{
    return values[devs_random_bits(&stream) % count];
}

static void add_conveyor(conveyor_spec spec, const char *id, double length, bool is_belt)
{
    spec.id = id;
    spec.length = length;
    spec.overlap = is_belt ? spec.overlap : 0;
    (is_belt ? conveyor_add_belt : conveyor_add_roller)(layout, &spec);
}

static void add_warehouse(conveyor_spec aisle, conveyor_spec lane, int lanes, bool has_belts[3])
{
    add_conveyor(aisle, "infeed", 6, has_belts[0]);
    add_conveyor(aisle, "outfeed", 6, has_belts[2]);
    for (int at = 0; at < lanes; at++) {
        add_conveyor(lane, numbered("lane", at), lane.length, has_belts[1]);
        FLOW("infeed", numbered("lane", at), "outfeed");
    }
    FLOW("in", "infeed");
    FLOW("outfeed", "press");
}

static void draw_warehouse(uint64_t seed)
{
    static const char *const names[] = {"lane3", "lane2", "lane1", "lane0", NULL};
    stream = devs_random_from(seed);
    int lanes = (int)ONE_OF(1, 2, 3, 4);
    const char *const *stores = names + 4 - lanes;
    conveyor_spec aisle = {.speed = 0.3, .line_width = 0.7};
    aisle.lines = (int)ONE_OF(2, 3, 4, 4);
    aisle.accel = ONE_OF(0, 0.1, 0.3);
    aisle.gap = ONE_OF(0, 0.1, 0.3, 0.3);
    aisle.overlap = ONE_OF(0, 0, 0.1);
    bool is_called = ONE_OF(0, 1) > 0;
    conveyor_spec lane = aisle;
    lane.store = true;
    lane.speed = ONE_OF(0.3, 0.3, 0.2, 0.5);
    lane.length = ONE_OF(5, 10, 27.5);
    lane.has_dwell = true;
    lane.dwell = rouse_fixed(ONE_OF(0, 60, 300));
    bool has_belts[3];
    for (int part = 0; part < 3; part++)
        has_belts[part] = ONE_OF(0, 1, 1, 1) > 0;

    add_load("narrow", 1, 0.6);
    add_load("wide", 2, 1.2);
    add_load("odd", 1.3, 0.7 * ONE_OF(1, 2, aisle.lines));
    rouse_distribution every = ONE_OF(0, 1) > 0 ? rouse_exponential(15) : rouse_fixed(0);
    SOURCE("in", .every = every, .has_limit = true, .limit = LOADS,
           .load = CONVEYOR_CHOICES({.name = "narrow", .weight = 3}, {.name = "wide", .weight = 2},
                                    {.name = "odd", .weight = 1}),
           .to = CONVEYOR_CHOICES({.weight = 1, .any_of = stores}));
    double press_time = ONE_OF(0, 10, 80);
    int call_ahead = (int)ONE_OF(1, 3);
    SINK("press", .time = rouse_fixed(press_time), .call_from = is_called ? stores : NULL,
         .call_ahead = is_called ? call_ahead : 0);
    add_warehouse(aisle, lane, lanes, has_belts);
}

static void expect_all_delivered(uint64_t seed)
{
    close_rig();
    open_layout();
    draw_warehouse(seed);
    start_untraced(seed);
    devs_status status = devs_run(sim, INFINITY);
    cr_expect(status == DEVS_IDLE && totals().delivered == LOADS, "warehouse %d delivers %d loads, and %s %s",
              (int)seed, (int)totals().delivered, conveyor_plant_jam(plant) ? "jams" : "stops", devs_error(sim));
}

Test(warehouses, deliver_every_load)
{
    const char *wish = getenv("ROUSE_WAREHOUSES");
    uint64_t count = wish ? strtoull(wish, NULL, 10) : USUAL_WAREHOUSES;
    for (uint64_t seed = 1; seed <= count; seed++)
        expect_all_delivered(seed);
}

/* Rare warehouses, each of which needs one safeguard. */
Test(warehouses, deliver_every_load_in_hard_cases)
{
    static const uint64_t seeds[] = {
        1217,                /* a lane is booked while it brakes */
        5819,  25318,        /* a load gives up its claim on a lane */
        791,   9365,  14015, /* a wide load joins lines whose loads have yet to part */
        9029,                /* rounding leaves tied loads a hair closer than the gap */
        19678, 23955,        /* two pairs of tied loads ask for the outfeed in turns */
    };
    for (size_t at = 0; at < sizeof seeds / sizeof *seeds; at++)
        expect_all_delivered(seeds[at]);
}

static conveyor_admission admit_one_at_a_time(void *data, double time, const conveyor_move *move)
{
    (void)data;
    (void)time;
    return (conveyor_admission){.hold = move->to == index_of("lane") && move->load.number > totals().delivered + 1};
}

/* The second load books the lane at 20 s, 15 s from its far end, and the rule holds it until the first has left. */
Test(warehouses, stop_waiting_for_a_load_that_is_long_overdue)
{
    conveyor_set_control(layout, &(conveyor_control_spec){.rules.admit = admit_one_at_a_time});
    SOURCE("in", BOXES(2, 0, 20), .to = ONE("lane"));
    BELT("infeed", .length = 5, .speed = 1);
    BELT("lane", .length = 10, .speed = 1, .store = true, .has_dwell = true, .dwell = rouse_fixed(60));
    SINK("press");
    FLOW("in", "infeed", "lane", "press");
    run_to_end();
    cr_expect_eq(totals().delivered, 2);
    EXPECT_CLOSE(entry_time(1, "press"), 20 + 10 * 15 + 9.5);
}

/* Twelve lanes hold hours of work, so the press need never wait once the first load has dwelt and come to it. */
Test(warehouses, keep_the_press_busy)
{
    const char *const *stores = CONVEYOR_NAMES("lane0", "lane1", "lane2", "lane3", "lane4", "lane5", "lane6", "lane7",
                                               "lane8", "lane9", "lane10", "lane11");
    for (uint64_t seed = 0; seed < 16; seed++) {
        close_rig();
        open_layout();
        bool is_called = seed & 1;
        conveyor_spec aisle = {.speed = 0.3, .lines = 4, .line_width = 0.7, .gap = 0.3};
        aisle.accel = seed & 2 ? 0.3 : 0;
        aisle.overlap = seed & 4 ? 0.1 : 0;
        conveyor_spec lane = aisle;
        lane.store = true;
        lane.length = 27.5;
        lane.has_dwell = true;
        lane.dwell = rouse_fixed(1800);
        add_load("narrow", 1, 0.6);
        add_load("wide", 2, 1.2);
        SOURCE("in", .load = CONVEYOR_CHOICES({.name = "narrow", .weight = 7}, {.name = "wide", .weight = 3}),
               .to = CONVEYOR_CHOICES({.weight = 1, .any_of = stores}));
        SINK("press", .time = rouse_fixed(80), .call_from = is_called ? stores : NULL, .call_ahead = is_called ? 3 : 0);
        add_warehouse(aisle, lane, 12, (bool[]){seed < 8, true, seed < 8});
        start_untraced(seed);
        run_until(3600);
        double worked = usage_of("press").time_moving;
        run_until(16 * 3600);
        double share = (usage_of("press").time_moving - worked) / (15 * 3600);
        cr_expect_gt(share, 0.95, "in warehouse %d the press works %.3f of the time", (int)seed, share);
    }
}
