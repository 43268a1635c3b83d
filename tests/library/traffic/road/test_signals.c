/* Fixed and actuated programs, and a controller of the user's own. */
#include "rig.h"

TestSuite(signals, .init = open_rig, .fini = close_rig);

static char light_at(double time)
{
    run_until(time);
    return traffic_signal_states(run, traffic_find(scenario, TRAFFIC_SIGNAL, "light"))[0];
}

/* The run is over once no vehicle is to come. */
static void add_latecomer(void)
{
    CAR("latecomer", .depart = 1000, ALONG("in", "out"));
}

Test(signals, a_car_waits_at_red_and_leaves_at_green)
{
    add_road_with_light(200);
    SIGNAL("light", PHASES(PHASE("r", 60), PHASE("G", 60)));
    CAR("car", ALONG("in", "out"), AT(0), CRUISING);
    run_smoothly();
    halt stand = first_halt("car");
    traffic_trip trip = trip_of("car");
    EXPECT_WITHIN(stand.position, 199.5, 0.51);
    EXPECT_WITHIN(line_time("car"), 60.5, 0.5);
    EXPECT_WITHIN(trip.time_loss, 60 - 200 / LIMIT + LIMIT / (2 * ACCEL), 0.1);
    EXPECT_WITHIN(trip.waiting_time, 60 - stand.time, 0.1);
    cr_expect_eq(trip.waiting_count, 1);
}

Test(signals, a_passage_tells_the_delay_the_stops_and_the_queue)
{
    add_road_with_light(200);
    SIGNAL("light", PHASES(PHASE("r", 60), PHASE("G", 100)));
    FLOW({"car", "exact", ALONG("in", "out"), AT(0), CRUISING}, .period = 4, NUMBER(3));
    CAR("unhindered", .depart = 100, ALONG("in", "out"), CRUISING);
    run_smoothly();
    cr_assert_eq(seen.passage_count, 4);
    traffic_passage third = seen.passages[2];
    cr_expect_eq(third.link, traffic_find_link(scenario, "in_0", "out_0"));
    EXPECT_CLOSE(third.time, line_time("car.2"));
    EXPECT_WITHIN(third.delay, third.time - 8 - 200 / LIMIT, 0.5);
    EXPECT_WITHIN(third.queue, 2 * JAM_SPACING + CAR_LENGTH + 0.5, 1);
    cr_expect_eq(third.stops, 1);

    traffic_passage last = seen.passages[3];
    EXPECT_CLOSE(last.delay, 0);
    cr_expect(last.stops == 0 && last.queue == 0);
}

/* The car is that far from the line when the yellow begins, at 20 s. */
static double line_time_after_yellow(double distance)
{
    open_rig();
    add_road_with_light(200);
    SIGNAL("light", PHASES(PHASE("G", 20), PHASE("y", 3), PHASE("r", 37)));
    CAR("car", .depart = 20 - (200 - distance) / LIMIT, ALONG("in", "out"), AT(0), CRUISING);
    run_smoothly();
    return line_time("car");
}

Test(signals, at_yellow_a_car_stops_if_it_can)
{
    double braking_distance = LIMIT * LIMIT / (2 * DECEL);
    EXPECT_CLOSE(line_time_after_yellow(braking_distance - 2), 20 + (braking_distance - 2) / LIMIT);
    EXPECT_WITHIN(line_time_after_yellow(braking_distance + 2), 60.5, 0.5);
}

Test(signals, an_offset_delays_the_program)
{
    add_road_with_light(200);
    SIGNAL("light", .offset = 10, PHASES(PHASE("G", 27), PHASE("y", 3), PHASE("r", 30)));
    add_latecomer();
    cr_expect_eq(light_at(0.1), 'r');
    cr_expect_eq(light_at(9.9), 'r');
    cr_expect_eq(light_at(10.1), 'G');
    cr_expect_eq(light_at(36.9), 'G');
    cr_expect_eq(light_at(37.1), 'y');
    cr_expect_eq(light_at(40.1), 'r');
    cr_expect_eq(light_at(609.9), 'r');
    cr_expect_eq(light_at(610.1), 'G');
}

Test(signals, a_negative_offset_advances_the_program)
{
    add_road_with_light(200);
    SIGNAL("light", .offset = -35, PHASES(PHASE("G", 27), PHASE("y", 3), PHASE("r", 30)));
    CAR("car", ALONG("in", "out"), CRUISING);
    run_smoothly();
    EXPECT_WITHIN(line_time("car"), 25.5, 0.5);
}

Test(signals, a_phase_names_the_next)
{
    add_road_with_light(200);
    SIGNAL("light", PHASES({"G", 10, .next = (const int[]){2}, .next_count = 1}, PHASE("y", 10), PHASE("r", 10)));
    add_latecomer();
    cr_expect_eq(light_at(15), 'r');
    cr_expect_eq(light_at(25), 'G');
}

Test(signals, a_signal_that_is_switched_off_holds_nobody)
{
    add_road_with_light(200);
    SIGNAL("light", PHASES(PHASE("r", 100), PHASE("G", 100)));
    SIGNAL("light", "off");
    CAR("car", ALONG("in", "out"), CRUISING);
    run_smoothly();
    cr_expect_null(traffic_signal_states(run, 0));
    cr_expect_eq(trip_of("car").waiting_count, 0);
}

/* The green lasts from 10 to 40 s. The cars set out 100 m before the line, `headway` apart. SUMO looks only at whole
 * seconds, and so ends the greens that gap out below at 23 and 13 s. */
static double end_of_actuated_green(uint64_t cars, double headway)
{
    add_road_with_light(100);
    SIGNAL("light", .is_actuated = true,
           PHASES({"G", 20, .min_duration = 10, .max_duration = 40}, PHASE("y", 3), PHASE("r", 20)));
    if (cars > 0)
        FLOW({"car", "exact", ALONG("in", "out"), AT(0), CRUISING}, .period = headway, NUMBER(cars));
    add_latecomer();
    int tenths = 1;
    while (tenths < 600 && light_at(tenths / 10.0) == 'G')
        tenths++;
    return tenths / 10.0;
}

Test(signals, an_actuated_green_without_traffic_lasts_its_minimum)
{
    EXPECT_WITHIN(end_of_actuated_green(0, 0), 10, 0.11);
}

Test(signals, an_actuated_green_ends_one_gap_after_the_last_car_has_left_the_detector)
{
    double detector = 100 - 2 * LIMIT;
    EXPECT_WITHIN(end_of_actuated_green(8, 2), 14 + (detector + CAR_LENGTH) / LIMIT + 3, 0.5);
}

/* The second car leaves the detector at 9.56 s, and the third would reach it at 13.2 s. */
Test(signals, an_actuated_green_ends_in_the_first_long_gap)
{
    double detector = 100 - 2 * LIMIT;
    EXPECT_WITHIN(end_of_actuated_green(20, 4), 4 + (detector + CAR_LENGTH) / LIMIT + 3, 0.5);
}

Test(signals, an_actuated_green_in_steady_traffic_ends_at_its_maximum)
{
    EXPECT_WITHIN(end_of_actuated_green(40, 2), 40, 0.11);
}

typedef struct consultation {
    traffic_signal_request request;
    traffic_approach approach;
} consultation;

typedef struct controller {
    consultation first, at_green;
} controller;

/* Looks every 5 s, and gives 20 s of green to three standing cars. */
static traffic_signal_answer wait_for_three(void *data, const traffic_signal_request *request,
                                            const traffic_approach *by_link)
{
    controller *self = data;
    if (request->phase < 0)
        self->first = (consultation){*request, by_link[0]};
    if (by_link[0].standing < 3)
        return (traffic_signal_answer){.phase = 1, .duration = 5};
    self->at_green = (consultation){*request, by_link[0]};
    return (traffic_signal_answer){.phase = 0, .duration = 20};
}

/* The third car comes to a stand between 56 and 60 s, when the fourth has just set out. */
Test(signals, a_rule_of_the_users_own_sees_the_approach_and_chooses_the_phase)
{
    controller own = {0};
    add_road_with_light(200);
    SIGNAL("light", PHASES(PHASE("G", 1000), PHASE("r", 1)));
    traffic_set_signal_rule(scenario, "light", (traffic_signal_rule){wait_for_three, &own});
    FLOW({"car", "exact", ALONG("in", "out"), AT(0), CRUISING}, .has_begin = true, .begin = 2, .period = 20, NUMBER(3));
    CAR("fourth", .depart = 58, ALONG("in", "out"), AT(0), CRUISING);
    run_smoothly();

    cr_expect(own.first.request.phase_count == 2 && own.first.request.link_count == 1);
    cr_expect(own.first.approach.vehicles == 0 && isinf(own.first.approach.nearest));
    EXPECT_CLOSE(own.at_green.request.time, 60);
    EXPECT_CLOSE(own.at_green.request.elapsed, 60);
    cr_expect_eq(own.at_green.request.phase, 1);
    cr_expect_eq(own.at_green.approach.vehicles, 4);
    cr_expect_eq(own.at_green.approach.standing, 3);
    EXPECT_WITHIN(own.at_green.approach.nearest, 0.5, 0.51);
    EXPECT_WITHIN(own.at_green.approach.longest_wait, 60 - first_halt("car.0").time, 0.1);
    EXPECT_WITHIN(line_time("car.0"), 60.5, 0.5);
}

static traffic_signal_answer give_answer(void *data, const traffic_signal_request *request,
                                         const traffic_approach *by_link)
{
    (void)request;
    (void)by_link;
    return *(const traffic_signal_answer *)data;
}

Test(signals, an_impossible_answer_of_a_rule_is_a_fault_that_names_the_signal)
{
    traffic_signal_answer answers[] = {{2, 5}, {-1, 5}, {0, 0}, {0, NAN}};
    for (int at = 0; at < COUNT_OF(answers); at++) {
        open_rig();
        add_road_with_light(200);
        SIGNAL("light", PHASES(PHASE("G", 10), PHASE("r", 10)));
        traffic_set_signal_rule(scenario, "light", (traffic_signal_rule){give_answer, &answers[at]});
        add_latecomer();
        START(.seed = 1);
        cr_expect_eq(devs_run(sim, 100), DEVS_FAULT);
        cr_expect_not_null(strstr(devs_error(sim), "light"), "%s", devs_error(sim));
    }
}
