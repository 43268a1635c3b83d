/* Planned stops and detectors. */
#include "rig.h"

TestSuite(stops, .init = open_rig, .fini = close_rig);
TestSuite(detectors, .init = open_rig, .fini = close_rig);

/* What braking to rest, and then starting, each cost against driving on. */
static const double braking_loss = LIMIT / (2 * DECEL);
static const double starting_loss = LIMIT / (2 * ACCEL);

Test(stops, a_stop_lasts_its_duration_and_is_no_waiting)
{
    add_road(1000, 1);
    CAR("car", ALONG("road"), AT(0), CRUISING, STOP(.lane = "road_0", ENDING(500), .duration = 20));
    run_until(50);
    cr_expect(trip_so_far("car").is_stopped && !trip_so_far("car").is_parked);
    EXPECT_CLOSE(trip_so_far("car").position, 500);
    run_smoothly();
    traffic_trip trip = trip_of("car");
    EXPECT_CLOSE(trip.duration, 1000 / LIMIT + braking_loss + 20 + starting_loss);
    EXPECT_CLOSE(trip.stop_time, 20);
    EXPECT_CLOSE(trip.time_loss, braking_loss + starting_loss);
    EXPECT_WITHIN(trip.waiting_time, 0, 0.1);
}

/* The car reaches its stop at 37.5 s. */
static double end_of_stop(double duration, double until)
{
    open_rig();
    add_road(1000, 1);
    CAR("car", ALONG("road"), AT(0), CRUISING,
        STOP(.edge = "road", ENDING(500), .duration = duration, .has_until = true, .until = until));
    run_smoothly();
    return arrival_time("car") - 500 / LIMIT - starting_loss;
}

Test(stops, a_stop_ends_when_both_its_time_has_come_and_its_duration_is_over)
{
    double reached = 500 / LIMIT + braking_loss;
    EXPECT_CLOSE(end_of_stop(0, 100), 100);
    EXPECT_CLOSE(end_of_stop(10, 100), 100);
    EXPECT_CLOSE(end_of_stop(10, 40), reached + 10);
    EXPECT_CLOSE(end_of_stop(0, 5), reached);
}

Test(stops, a_timetable_counts_from_each_departure)
{
    add_road(1000, 1);
    traffic_add_route(scenario, &(traffic_route_spec){"line", ALONG("road"),
                                                      STOP(.edge = "road", ENDING(500), .has_until = true, .until = 70,
                                                           .until_from_departure = true)});
    CAR("single", .depart = 100, .route = "line");
    FLOW({"bus", "exact", .route = "line"}, .has_begin = true, .begin = 300, .period = 200, NUMBER(2));
    run_smoothly();
    double rest = 500 / LIMIT + starting_loss;
    EXPECT_CLOSE(arrival_time("single"), 170 + rest);
    EXPECT_CLOSE(arrival_time("bus.0"), 370 + rest);
    EXPECT_CLOSE(arrival_time("bus.1"), 570 + rest);
}

/* A normal that is cut off at its mean has a mean of sqrt(2 / pi) deviations more, and 1 - 2 / pi of the variance. The
 * two stops are drawn apart, so their variances add up. */
Test(stops, each_vehicle_draws_the_duration_of_each_stop)
{
    enum {
        BUSES = 2000
    };
    add_road(200, 1);
    const traffic_stop_spec stop = {
        .edge = "road", ENDING(100), .duration = 1, .duration_deviation = 0.5, .duration_min = 1};
    FLOW({"bus", "exact", ALONG("road"), .stops = (traffic_stop_spec[]){stop, stop}, .stop_count = 2}, .period = 9,
         NUMBER(BUSES));
    START(.is_untraced = true);
    run_smoothly();

    double mean = 2 * (1 + 0.5 * sqrt(2 / M_PI));
    double sum = 0;
    double squares = 0;
    for (int at = 0; at < seen.trip_count; at++) {
        sum += seen.trips[at].stop_time;
        squares += pow(seen.trips[at].stop_time - mean, 2);
    }
    EXPECT_WITHIN(sum / BUSES, mean, 0.03);
    EXPECT_PERCENT(squares / BUSES, 2 * 0.25 * (1 - 2 / M_PI), 12);
}

Test(stops, every_stop_of_a_route_is_made_however_short_its_edge)
{
    double length = CHAIN({300, LIMIT}, {2, LIMIT}, {300, LIMIT});
    const traffic_stop_spec stops[] = {{.edge = "e0", ENDING(100), .duration = 5},
                                       {.edge = "e1", .duration = 7},
                                       {.edge = "e2", ENDING(100), .duration = 11}};
    CAR("car", ALONG("e0", "e1", "e2"), AT(0), CRUISING, .stops = stops, .stop_count = COUNT_OF(stops));
    run_smoothly();
    EXPECT_CLOSE(trip_of("car").duration, length / LIMIT + 3 * (braking_loss + starting_loss) + 23);
}

Test(stops, a_bus_changes_to_the_lane_of_its_stop)
{
    add_road(1000, 3);
    PLACE("stop", .lane = "road_2", .start = 480, ENDING(500));
    VEHICLE("bus", "bus", ALONG("road"), ON_LANE(0), CRUISING, STOP(.place = "stop", .duration = 20));
    run_smoothly();
    cr_expect_str_eq(first_halt("bus").lane, "road_2");
    EXPECT_WITHIN(first_halt("bus").position, 500, 0.1);
}

/* The first car stops at 37.5 s for a minute, and the second comes by 10 s later. */
static void follow_a_car_that_stops(int lane_count, bool parks)
{
    add_road(1000, lane_count);
    CAR("first", ALONG("road"), AT(0), CRUISING, STOP(.lane = "road_0", ENDING(500), .duration = 60, .parks = parks));
    CAR("second", .depart = 10, ALONG("road"), AT(0), CRUISING);
}

Test(stops, a_car_that_stops_on_the_only_lane_holds_up_the_next)
{
    follow_a_car_that_stops(1, false);
    run_smoothly();
    EXPECT_WITHIN(first_halt("second").position, 500 - JAM_SPACING, 0.3);
    cr_expect_gt(arrival_time("second"), arrival_time("first"));
}

Test(stops, a_car_that_stops_is_passed_on_the_next_lane)
{
    follow_a_car_that_stops(2, false);
    run_smoothly();
    cr_expect_lt(trip_of("second").time_loss, 10);
}

Test(stops, a_parked_car_is_out_of_the_way)
{
    follow_a_car_that_stops(1, true);
    run_until(60);
    cr_expect(trip_so_far("first").is_parked);
    cr_expect_eq(traffic_count(run).running, 2);
    run_smoothly();
    EXPECT_WITHIN(trip_of("second").time_loss, 0, 0.1);
    EXPECT_CLOSE(trip_of("first").duration, 1000 / LIMIT + braking_loss + 60 + starting_loss);
}

Test(stops, a_parked_car_waits_for_room_to_pull_out)
{
    add_road(1000, 1);
    CAR("parked", ALONG("road"), AT(450), STOP(.lane = "road_0", ENDING(500), .duration = 50, .parks = true));
    CAR("beside", .depart = 5, ALONG("road"), CRUISING, STOP(.lane = "road_0", ENDING(502), .duration = 60));
    run_smoothly();
    cr_expect_gt(arrival_time("parked"), arrival_time("beside"));
}

/* Both dwell for a minute. Returns how much later than the first the second leaves. */
static double lag_of_second_bus(double length_of_stop)
{
    add_road(1000, 1);
    PLACE("stop", .lane = "road_0", .start = 500 - length_of_stop, ENDING(500));
    FLOW({"bus", "bus", ALONG("road"), CRUISING, STOP(.place = "stop", .duration = 60)}, .period = 10, NUMBER(2));
    run_smoothly();
    EXPECT_WITHIN(trip_of("bus.1").stop_time, 60, 1e-3);
    return arrival_time("bus.1") - arrival_time("bus.0");
}

Test(stops, two_buses_dwell_together_at_a_long_stop)
{
    EXPECT_WITHIN(lag_of_second_bus(40), 10, 3);
}

Test(stops, a_bus_waits_its_turn_at_a_short_stop)
{
    EXPECT_WITHIN(lag_of_second_bus(13), 67, 5);
}

/* All that a detector has seen, with the parts of each detection put together. */
typedef struct reading {
    int entered, passed;
    double first, last, occupied;
} reading;

static reading reading_of(const char *id)
{
    reading sum = {.first = INFINITY};
    for (const traffic_detection *part = seen.detections; part < seen.detections + seen.detection_count; part++) {
        if (part->detector != traffic_find(scenario, TRAFFIC_DETECTOR, id))
            continue;
        sum.entered += part->has_entered;
        sum.passed += part->has_passed;
        sum.first = fmin(sum.first, part->from);
        sum.last = fmax(sum.last, part->to);
        sum.occupied += part->to - part->from;
    }
    return sum;
}

Test(detectors, a_car_covers_a_detector_from_its_front_to_its_tail)
{
    add_road(1000, 1);
    DETECTOR("loop", "road_0", 15);
    CAR("car", ALONG("road"), AT(10));
    run_smoothly();
    reading loop = reading_of("loop");
    cr_assert(loop.entered == 1 && loop.passed == 1);
    EXPECT_CLOSE(loop.first, sqrt(2 * 5 / ACCEL));
    EXPECT_CLOSE(loop.last, sqrt(2 * (5 + CAR_LENGTH) / ACCEL));
    EXPECT_CLOSE(seen.detections[0].length, CAR_LENGTH);
}

Test(detectors, a_tail_covers_a_detector_while_the_front_is_edges_ahead)
{
    CHAIN({100, LIMIT}, {2, LIMIT}, {3, LIMIT}, {100, LIMIT});
    DETECTOR("loop", "e0_0", -1);
    VEHICLE("bus", "bus", ALONG("e0", "e1", "e2", "e3"), AT(20), CRUISING);
    run_smoothly();
    EXPECT_CLOSE(reading_of("loop").first, 79 / LIMIT);
    EXPECT_CLOSE(reading_of("loop").occupied, 12 / LIMIT);
}

Test(detectors, a_car_that_stands_on_a_detector_is_reported_up_to_the_clock)
{
    add_road(1000, 1);
    DETECTOR("loop", "road_0", 498);
    CAR("car", ALONG("road"), AT(0), CRUISING, STOP(.lane = "road_0", ENDING(500), .duration = 30));
    run_until(50);
    traffic_catch_up_lane(run, lane_number("road_0"));
    EXPECT_CLOSE(reading_of("loop").last, 50);
    cr_expect_eq(reading_of("loop").passed, 0);

    run_smoothly();
    reading loop = reading_of("loop");
    cr_expect(loop.entered == 1 && loop.passed == 1);
    EXPECT_CLOSE(loop.occupied, sqrt(2 * 2 / DECEL) + 30 + sqrt(2 * 3 / ACCEL));
}

Test(detectors, a_car_that_departs_or_arrives_on_a_detector_does_not_drive_across_it)
{
    add_road(1000, 1);
    DETECTOR("early", "road_0", 8);
    DETECTOR("late", "road_0", 998);
    CAR("car", ALONG("road"), AT(10), CRUISING);
    run_smoothly();
    reading early = reading_of("early");
    reading late = reading_of("late");
    cr_expect(early.entered == 0 && early.passed == 1);
    cr_expect(late.entered == 1 && late.passed == 0);
    EXPECT_CLOSE(early.occupied, 3 / LIMIT);
    EXPECT_CLOSE(late.occupied, 2 / LIMIT);
}

Test(detectors, a_row_of_detectors_counts_each_vehicle_once)
{
    add_road(1000, 2);
    DETECTOR("kerb", "road_0", 600);
    DETECTOR("outer", "road_1", 600);
    FLOW({"lorry", "slow", ALONG("road"), CRUISING}, .period = 40, NUMBER(5));
    FLOW({"car", "usual", ALONG("road"), CRUISING}, .period = 4, NUMBER(50));
    run_smoothly();
    cr_expect_gt(reading_of("outer").entered, 0);
    cr_expect_eq(reading_of("kerb").entered + reading_of("outer").entered, 55);
    cr_expect_eq(reading_of("kerb").passed + reading_of("outer").passed, 55);
}

Test(stops, a_long_stop_is_served_at_its_end_whoever_drives_far_ahead)
{
    add_road(2000, 1);
    VEHICLE("far", "slow", ALONG("road"), AT(800), CRUISING);
    CAR("car", ALONG("road"), STOP(.lane = "road_0", .has_start = true, ENDING(200), .duration = 30));
    run_smoothly();
    EXPECT_CLOSE(vehicle_at("car", 40).position, 200);
}
