/* Where an actuated program begins, and which of several phases it chooses. */
#include "rig.h"

TestSuite(actuation, .init = open_rig, .fini = close_rig);

#define MAJOR "GGgrrrGGgrrr"
#define MINOR "rrrGGgrrrGGg"
#define VARIABLE(letters) .states = (letters), .duration = 30, .min_duration = 10, .max_duration = 60
#define NEXT(...) .next = (const int[]){__VA_ARGS__}, .next_count = COUNT_OF(((const int[]){__VA_ARGS__}))

/* The first tenth of a second from `from` on at which the signal shows that. */
static double time_of(const char *states, double from)
{
    for (int tenths = (int)(from * 10); tenths < 4000; tenths++) {
        run_until(tenths / 10.0);
        if (strcmp(traffic_signal_states(run, 0), states) == 0)
            return tenths / 10.0;
    }
    return INFINITY;
}

/* The major road has green until the minor one calls. A late car keeps the run going. */
static void add_resting_program(traffic_phase_spec minor)
{
    add_crossing("traffic_light");
    SIGNAL("c", .is_actuated = true,
           PHASES({VARIABLE(MAJOR), NEXT(0, 1)}, PHASE("yyyrrryyyrrr", 3), minor, PHASE("rrryyyrrryyy", 3)));
    add_crossing_car("late", 500, 'w', 'e');
}

Test(actuation, the_phase_that_an_offset_falls_in_lasts_its_whole_minimum)
{
    add_crossing("traffic_light");
    SIGNAL("c", .is_actuated = true, .offset = -25, PHASES({VARIABLE(MAJOR)}, {VARIABLE(MINOR)}));
    add_crossing_car("late", 500, 'w', 'e');
    EXPECT_WITHIN(time_of(MINOR, 0), 10, 0.11);
}

Test(actuation, a_gap_of_zero_prolongs_nothing)
{
    add_crossing("traffic_light");
    SIGNAL("c", .is_actuated = true, .has_max_gap = true, PHASES({VARIABLE(MAJOR)}, {VARIABLE(MINOR)}));
    FLOW({"f", "exact", ALONG("wc", "ce"), AT(200), CRUISING}, .period = 2, NUMBER(30));
    EXPECT_WITHIN(time_of(MINOR, 0), 10, 0.11);
}

Test(actuation, without_a_call_the_green_rests_beyond_its_maximum)
{
    add_resting_program((traffic_phase_spec){VARIABLE(MINOR)});
    cr_expect(isinf(time_of(MINOR, 0)));
}

Test(actuation, a_green_that_nobody_could_end_takes_no_events)
{
    add_resting_program((traffic_phase_spec){VARIABLE(MINOR)});
    CAR("side", ALONG("sc", "cn"), AT(-50), CRUISING);
    run_until(200);
    uint64_t events = devs_count(sim).events;
    run_until(490);
    cr_expect_eq(devs_count(sim).events, events);
    cr_expect_str_eq(traffic_signal_states(run, 0), MAJOR);
}

Test(actuation, a_car_that_departs_beyond_its_detector_ends_a_long_rest)
{
    add_resting_program((traffic_phase_spec){VARIABLE(MINOR)});
    CAR("side", .depart = 100.5, ALONG("sc", "cn"), AT(-0.1));
    EXPECT_WITHIN(time_of(MINOR, 0), 101 + 3, 0.11);
}

/* The detector lies 2 s before the line, a resting controller reads it each second, and yellow takes 3 s. */
Test(actuation, a_call_ends_a_resting_green_whether_or_not_the_called_phase_varies)
{
    const traffic_phase_spec called[] = {{VARIABLE(MINOR)}, PHASE(MINOR, 10)};
    for (int at = 0; at < COUNT_OF(called); at++) {
        open_rig();
        add_resting_program(called[at]);
        CAR("side", .depart = 100, ALONG("sc", "cn"), AT(0), CRUISING);
        double detected = 100 + lane_length("sc_0") / LIMIT - 2;
        EXPECT_WITHIN(time_of(MINOR, 0), detected + 0.5 + 3, 0.7);
    }
}

/* The side car leaves its detector by 5 s, and the major road's traffic holds the green until its maximum. */
Test(actuation, a_call_is_remembered_until_it_is_served)
{
    add_resting_program((traffic_phase_spec){VARIABLE(MINOR)});
    FLOW({"f", "exact", ALONG("wc", "ce"), AT(200), CRUISING}, .period = 2, NUMBER(100));
    CAR("side", ALONG("sc", "cn"), AT(-50), CRUISING);
    EXPECT_WITHIN(time_of(MINOR, 0), 60 + 3, 0.11);
}

Test(actuation, a_car_that_waits_beyond_its_detector_is_served)
{
    add_resting_program((traffic_phase_spec){VARIABLE(MINOR)});
    CAR("side", ALONG("sc", "cn"), AT(-5));
    EXPECT_WITHIN(time_of(MINOR, 0), 10 + 3, 0.11);
}

Test(actuation, a_phase_that_nobody_calls_for_is_skipped)
{
    const char *lefts = "rrGrrrrrGrrr";
    add_crossing("traffic_light");
    SIGNAL("c", .is_actuated = true,
           PHASES({VARIABLE(MAJOR), NEXT(1, 3)}, PHASE("yyyrrryyyrrr", 3), {VARIABLE(lefts), NEXT(0)},
                  PHASE("yyyrrryyyrrr", 3), {VARIABLE(MINOR)}));
    CAR("side", ALONG("sc", "cn"), AT(-50), CRUISING);
    EXPECT_WITHIN(time_of(MINOR, 0), 10 + 3, 0.11);
}
