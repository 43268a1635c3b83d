/* Where, when and how fast vehicles depart and arrive. The meanings are those of SUMO's documentation. */
#include "rig.h"

TestSuite(departures, .init = open_rig, .fini = close_rig);
TestSuite(flows, .init = open_rig, .fini = close_rig);

typedef struct spread {
    double mean, deviation, least, most;
} spread;

/* Of one member of every trip that has ended. */
#define SPREAD_OF(member) spread_of(offsetof(traffic_trip, member))

static spread spread_of(size_t offset)
{
    spread found = {.least = INFINITY, .most = -INFINITY};
    double squares = 0;
    for (int at = 0; at < seen.trip_count; at++) {
        double value;
        memcpy(&value, (const char *)&seen.trips[at] + offset, sizeof value);
        found.mean += value / seen.trip_count;
        squares += value * value / seen.trip_count;
        found.least = fmin(found.least, value);
        found.most = fmax(found.most, value);
    }
    found.deviation = sqrt(squares - found.mean * found.mean);
    return found;
}

Test(departures, by_default_a_car_starts_from_rest_with_its_tail_at_the_start_of_the_kerb_lane)
{
    add_road(500, 2);
    CAR("car", ALONG("road"));
    run_smoothly();
    traffic_trip trip = trip_of("car");
    cr_expect_eq(trip.depart_lane, lane_number("road_0"));
    cr_expect_eq(trip.depart_speed, 0);
    EXPECT_WITHIN(trip.depart_position, CAR_LENGTH, 0.11);
    EXPECT_CLOSE(trip.position, 500);
    EXPECT_CLOSE(trip.speed, LIMIT);
}

Test(departures, a_given_lane_position_and_speed_are_taken)
{
    add_road(500, 2);
    CAR("car", ALONG("road"), ON_LANE(1), AT(-100), .depart_speed = {TRAFFIC_GIVEN, 6});
    run_smoothly();
    cr_expect_eq(trip_of("car").depart_lane, lane_number("road_1"));
    EXPECT_CLOSE(trip_of("car").depart_position, 400);
    EXPECT_CLOSE(trip_of("car").duration, 100 / LIMIT + (LIMIT - 6) * (LIMIT - 6) / (2 * ACCEL * LIMIT));
}

Test(departures, the_desired_speed_has_the_speed_factor_and_the_limit_has_not)
{
    add_road(500, 1);
    CAR("desired", ALONG("road"), .speed_factor = 1.2, .depart_speed.kind = TRAFFIC_DESIRED);
    CAR("limit", .depart = 100, ALONG("road"), .speed_factor = 1.2, .depart_speed.kind = TRAFFIC_SPEED_LIMIT);
    run_smoothly();
    EXPECT_CLOSE(trip_of("desired").depart_speed, 1.2 * LIMIT);
    EXPECT_CLOSE(trip_of("limit").depart_speed, LIMIT);
}

/* Half of the drivers want more than the limit at once, and half of the others when they draw again. SUMO 1.15 gives a
 * mean of 1.06. */
Test(departures, nobody_wants_less_than_the_speed_that_it_departs_at)
{
    add_road(100, 1);
    FLOW({"car", "usual", ALONG("road"), .depart_speed = {TRAFFIC_GIVEN, LIMIT}}, .period = 9, NUMBER(2000));
    START(.is_untraced = true);
    run_smoothly();
    EXPECT_CLOSE(SPREAD_OF(speed_factor).least, 1);
    EXPECT_WITHIN(SPREAD_OF(speed_factor).mean, 1 + 0.75 * 0.1 * sqrt(2 / M_PI), 0.005);
}

Test(departures, a_car_can_arrive_at_the_centre_of_its_last_edge)
{
    add_road(500, 1);
    CAR("car", ALONG("road"), .arrival_position.kind = TRAFFIC_CENTER);
    run_smoothly();
    EXPECT_CLOSE(trip_of("car").position, 250);
}

/* The kerb lane has fewer cars, but one of them stands at its start. */
Test(departures, the_most_probable_lane_has_the_most_room_at_its_start)
{
    add_road(500, 2);
    CAR("near", ALONG("road"), AT(10), STOP(.lane = "road_0", ENDING(10), .duration = 60));
    CAR("far", ALONG("road"), ON_LANE(1), AT(300));
    CAR("further", ALONG("road"), ON_LANE(1), AT(350));
    CAR("car", .depart = 1, ALONG("road"), .depart_lane.kind = TRAFFIC_BEST_PROB, CRUISING);
    run_smoothly();
    cr_expect_eq(trip_of("car").depart_lane, lane_number("road_1"));
    EXPECT_CLOSE(trip_of("car").depart_delay, 0);
}

/* Of 1,800 cars an hour, before a light that shows green for that share of the time. */
static uint64_t slow_to_insert(traffic_choice_kind speed, double green)
{
    open_rig();
    add_road_with_light(200);
    SIGNAL("light", PHASES(PHASE("G", 60 * green), PHASE(green < 1 ? "r" : "G", 60.01 - 60 * green)));
    FLOW({"car", "exact", ALONG("in", "out"), .depart_speed.kind = speed}, .period = 2, NUMBER(200));
    run_smoothly();
    return traffic_count(run).slow_to_insert;
}

/* From rest a car makes room in sqrt(2 * 7.5 / 2.6) = 2.4 s, so each waits 0.4 s more, and the 26th for 10 s. */
Test(departures, a_queue_is_put_down_to_standing_starts_only_while_the_road_is_free)
{
    EXPECT_WITHIN((double)slow_to_insert(TRAFFIC_DEFAULT, 1), 175, 3);
    cr_expect_eq(slow_to_insert(TRAFFIC_MAX, 1), 0);
    cr_expect_eq(slow_to_insert(TRAFFIC_DEFAULT, 0.3), 0);
}

/* A car stands with its tail 20 m ahead, from before 10 s until after 60 s. */
static traffic_trip depart_behind_a_standing_car(traffic_choice_kind speed)
{
    add_road(500, 1);
    CAR("standing", ALONG("road"), AT(30), STOP(.lane = "road_0", ENDING(35), .duration = 60));
    CAR("car", .depart = 10, ALONG("road"), AT(10), .depart_speed.kind = speed);
    run_smoothly();
    return trip_of("car");
}

Test(departures, the_maximum_speed_is_lowered_to_what_is_safe)
{
    traffic_trip trip = depart_behind_a_standing_car(TRAFFIC_MAX);
    EXPECT_CLOSE(trip.depart_delay, 0);
    cr_expect(trip.depart_speed > 5 && trip.depart_speed <= sqrt(2 * DECEL * 17.5), "at %g m/s", trip.depart_speed);
}

Test(departures, the_desired_speed_is_waited_for)
{
    traffic_trip trip = depart_behind_a_standing_car(TRAFFIC_DESIRED);
    EXPECT_CLOSE(trip.depart_speed, LIMIT);
    EXPECT_WITHIN(trip.depart, 65, 3);
    EXPECT_CLOSE(trip.depart_delay, trip.depart - 10);
}

Test(departures, the_last_position_and_speed_are_behind_the_last_vehicle)
{
    add_road(500, 1);
    VEHICLE("lorry", "slow", ALONG("road"), AT(200), CRUISING);
    CAR("placed", .depart = 10, ALONG("road"), .depart_position.kind = TRAFFIC_LAST);
    CAR("paced", .depart = 60, ALONG("road"), .depart_speed.kind = TRAFFIC_LAST);
    run_smoothly();
    EXPECT_WITHIN(trip_of("placed").depart_position, 250 - trip_of("lorry").length - 5, 5);
    EXPECT_CLOSE(trip_of("paced").depart_speed, vehicle_at("placed", 60).speed);
}

Test(departures, a_bus_can_begin_at_its_stop)
{
    add_road(500, 1);
    PLACE("stop", .lane = "road_0", .start = 180, ENDING(200));
    VEHICLE("bus", "bus", ALONG("road"), .depart_position.kind = TRAFFIC_STOP, STOP(.place = "stop", .duration = 20));
    run_smoothly();
    EXPECT_WITHIN(trip_of("bus").depart_position, 200, 0.2);
    EXPECT_CLOSE(trip_of("bus").stop_time, 20);
}

Test(departures, a_free_position_is_found_when_the_base_is_taken)
{
    add_road(500, 1);
    CAR("base", ALONG("road"));
    CAR("free", ALONG("road"), .depart_position.kind = TRAFFIC_FREE);
    CAR("anywhere", ALONG("road"), .depart_position.kind = TRAFFIC_RANDOM_FREE);
    run_smoothly();
    EXPECT_CLOSE(traffic_count(run).depart_delay, 0);
}

Test(departures, cars_that_find_no_room_wait_in_order_and_are_counted)
{
    add_road(500, 1);
    CAR("blocker", ALONG("road"), STOP(.lane = "road_0", ENDING(8), .duration = 100));
    FLOW({"car", "exact", ALONG("road")}, .has_begin = true, .begin = 10, .period = 10, NUMBER(3));
    run_until(50);
    traffic_totals totals = traffic_count(run);
    cr_expect(totals.loaded == 4 && totals.inserted == 1 && totals.waiting == 3);
    EXPECT_CLOSE(totals.waiting_delay, 40 + 30 + 20);
    run_smoothly();
    EXPECT_WITHIN(trip_of("car.0").depart, 104, 2);
    cr_expect(trip_of("car.0").depart < trip_of("car.1").depart && trip_of("car.1").depart < trip_of("car.2").depart);
}

Test(departures, a_car_does_not_depart_in_front_of_one_that_could_not_stop)
{
    CHAIN({200, LIMIT}, {200, LIMIT});
    CAR("coming", ALONG("e0", "e1"), AT(0), CRUISING);
    CAR("car", .depart = 195 / LIMIT, ALONG("e1"));
    run_smoothly();
    cr_expect_gt(arrival_time("car"), arrival_time("coming"));
}

Test(departures, the_free_lane_is_the_emptiest)
{
    add_road(500, 3);
    VEHICLE("kerb", "slow", ALONG("road"), ON_LANE(0), AT(40));
    VEHICLE("outer", "slow", ALONG("road"), ON_LANE(2), AT(40));
    CAR("car", .depart = 0.1, ALONG("road"), .depart_lane.kind = TRAFFIC_FREE);
    run_smoothly();
    cr_expect_eq(trip_of("car").depart_lane, lane_number("road_1"));
}

Test(departures, the_best_and_the_allowed_lane_lead_on)
{
    add_road(100, 3);
    JUNCTION("beyond", .x = 300);
    EDGE("onward", "end", "beyond");
    CONNECTION("road", "onward", .from_lane = 2);
    CAR("best", ALONG("road", "onward"), .depart_lane.kind = TRAFFIC_BEST);
    CAR("allowed", .depart = 100, ALONG("road", "onward"), .depart_lane.kind = TRAFFIC_ALLOWED);
    run_smoothly();
    cr_expect_eq(traffic_count(run).lane_changes, 0);
    cr_expect_eq(trip_of("best").depart_lane, lane_number("road_2"));
}

Test(departures, random_lanes_positions_and_speeds_are_uniform)
{
    CHAIN({100, LIMIT}, {100, LIMIT});
    FLOW({"car", "exact", ALONG("e0", "e1"), .depart_position.kind = TRAFFIC_RANDOM,
          .depart_speed.kind = TRAFFIC_RANDOM, .arrival_position.kind = TRAFFIC_RANDOM},
         .period = 30, NUMBER(400));
    START(.is_untraced = true);
    run_smoothly();
    EXPECT_PERCENT(SPREAD_OF(depart_position).mean, 50, 12);
    EXPECT_PERCENT(SPREAD_OF(depart_position).deviation, 100 / sqrt(12), 12);
    EXPECT_PERCENT(SPREAD_OF(depart_speed).mean, LIMIT / 2, 12);
    EXPECT_PERCENT(SPREAD_OF(depart_speed).deviation, LIMIT / sqrt(12), 12);
    EXPECT_PERCENT(SPREAD_OF(position).mean, 50, 12);

    open_rig();
    add_road(100, 3);
    FLOW({"car", "exact", ALONG("road"), .depart_lane.kind = TRAFFIC_RANDOM}, .period = 20, NUMBER(600));
    START(.is_untraced = true);
    run_smoothly();
    int on_lane[3] = {0};
    for (int at = 0; at < seen.trip_count; at++)
        on_lane[traffic_describe_lane(scenario, seen.trips[at].depart_lane).index]++;
    for (int lane = 0; lane < 3; lane++)
        EXPECT_WITHIN(on_lane[lane], 200, 45);
}

Test(departures, a_car_arrives_at_the_given_position_speed_and_lane)
{
    add_road(1000, 2);
    CAR("early", ALONG("road"), AT(0), CRUISING, .arrival_position = {TRAFFIC_GIVEN, -300});
    CAR("gentle", .depart = 100, ALONG("road"), AT(0), CRUISING, .arrival_speed = {TRAFFIC_GIVEN, 4});
    CAR("outer", .depart = 200, ALONG("road"), CRUISING, .arrival_lane = {TRAFFIC_GIVEN, 1});
    run_smoothly();
    EXPECT_CLOSE(trip_of("early").duration, 700 / LIMIT);
    EXPECT_CLOSE(trip_of("early").position, 700);
    EXPECT_WITHIN(trip_of("gentle").speed, 4, 1e-3);
    EXPECT_WITHIN(trip_of("gentle").duration, 1000 / LIMIT + (LIMIT - 4) * (LIMIT - 4) / (2 * DECEL * LIMIT), 1e-3);
    cr_expect_eq(trip_of("outer").lane, lane_number("road_1"));
}

static void expect_departures(const char *flow, int count, double first, double period)
{
    int found = 0;
    for (int at = 0; at < seen.trip_count; at++)
        found += is_of_flow(&seen.trips[at], flow);
    cr_assert_eq(found, count, "%s has %d vehicles, not %d", flow, found, count);
    for (int at = 0; at < count; at++) {
        char id[32];
        snprintf(id, sizeof id, "%s.%d", flow, at);
        EXPECT_CLOSE(trip_of(id).depart, first + at * period);
    }
}

Test(flows, regular_flows_depart_on_time_and_not_at_their_end)
{
    add_road(100, 1);
    FLOW({"period", "exact", ALONG("road")}, .period = 12.5, ENDING(100));
    FLOW({"hourly", "exact", ALONG("road")}, .has_begin = true, .begin = 200, .per_hour = 360, ENDING(255));
    FLOW({"spread", "exact", ALONG("road")}, .has_begin = true, .begin = 300, NUMBER(4), ENDING(400));
    FLOW({"limited", "exact", ALONG("road")}, .has_begin = true, .begin = 500, NUMBER(3), .period = 7);
    run_smoothly();
    expect_departures("period", 8, 0, 12.5);
    expect_departures("hourly", 6, 200, 10);
    expect_departures("spread", 4, 300, 25);
    expect_departures("limited", 3, 500, 7);
}

static double due_time(const traffic_trip *trip)
{
    return trip->depart - trip->depart_delay;
}

/* On one lane, trips end in the order in which they were due. */
static double share_of_headways_above(double headway)
{
    int count = 0;
    for (int at = 1; at < seen.trip_count; at++)
        count += due_time(&seen.trips[at]) - due_time(&seen.trips[at - 1]) > headway;
    return (double)count / (seen.trip_count - 1);
}

/* Here and below, the slack is about four standard deviations. */
Test(flows, a_rate_gives_exponential_headways)
{
    add_road(100, 1);
    FLOW({"car", "exact", ALONG("road"), CRUISING}, .rate = 0.1, ENDING(16000));
    START(.is_untraced = true);
    run_smoothly();
    EXPECT_WITHIN(seen.trip_count, 1600, 160);
    EXPECT_WITHIN(share_of_headways_above(0.5), exp(-0.05), 0.025);
    EXPECT_WITHIN(share_of_headways_above(10), exp(-1), 0.05);
    EXPECT_WITHIN(share_of_headways_above(30), exp(-3), 0.025);
}

Test(flows, a_probability_is_tried_once_in_each_whole_second)
{
    add_road(100, 1);
    FLOW({"car", "exact", ALONG("road"), CRUISING}, .probability = 0.25, ENDING(8000));
    START(.is_untraced = true);
    run_smoothly();
    EXPECT_WITHIN(seen.trip_count, 2000, 160);
    EXPECT_CLOSE(share_of_headways_above(0.999), 1);
    EXPECT_WITHIN(share_of_headways_above(1.001), 0.75, 0.04);
    EXPECT_WITHIN(share_of_headways_above(4.5), pow(0.75, 4), 0.045);
}

Test(flows, types_and_routes_are_drawn_by_their_weights)
{
    CHAIN({100, LIMIT}, {100, LIMIT});
    traffic_add_route(scenario, &(traffic_route_spec){"short", ALONG("e0")});
    traffic_add_route(scenario, &(traffic_route_spec){"long", ALONG("e0", "e1")});
    traffic_add_route_distribution(
        scenario, &(traffic_distribution_spec){"ways", .shares = TRAFFIC_SHARES({"short", 2}, {"long", 3})});
    traffic_add_type_distribution(
        scenario, &(traffic_distribution_spec){"mix", .shares = TRAFFIC_SHARES({"exact", 3}, {"bus", 1})});
    FLOW({"any", "mix", .route = "ways"}, .period = 10, NUMBER(1000));
    START(.is_untraced = true);
    run_smoothly();
    int buses = 0;
    int long_trips = 0;
    for (int at = 0; at < seen.trip_count; at++) {
        buses += strcmp(seen.trips[at].type, "bus") == 0;
        long_trips += seen.trips[at].route_length > 100;
    }
    EXPECT_WITHIN(buses, 250, 55);
    EXPECT_WITHIN(long_trips, 600, 62);
}

Test(flows, speed_factors_follow_the_cut_off_normal_of_the_type)
{
    traffic_type_spec varied = traffic_type_defaults("varied", NULL);
    varied.factor_min = 1;
    traffic_add_type(scenario, &varied);
    add_road(100, 1);
    FLOW({"car", "varied", ALONG("road")}, .period = 10, NUMBER(1000));
    START(.is_untraced = true);
    run_smoothly();
    spread factor = SPREAD_OF(speed_factor);
    cr_expect(factor.least >= 1 && factor.most <= 2);
    EXPECT_WITHIN(factor.mean, 1 + 0.1 * sqrt(2 / M_PI), 0.008);
    EXPECT_WITHIN(factor.deviation, 0.1 * sqrt(1 - 2 / M_PI), 0.007);
}

Test(flows, what_departs_before_the_clock_is_left_out)
{
    add_road(100, 1);
    CAR("early", .depart = 5, ALONG("road"));
    CAR("late", .depart = 205, ALONG("road"));
    FLOW({"car", "exact", ALONG("road")}, .period = 10, ENDING(100));
    START(.begin = 55);
    run_smoothly();
    cr_expect_eq(seen.trip_count, 5);
    EXPECT_CLOSE(SPREAD_OF(depart).least, 60);
    EXPECT_CLOSE(SPREAD_OF(depart).most, 205);
}

Test(flows, the_first_vehicle_that_a_late_run_sees_has_the_number_0)
{
    add_road(500, 1);
    FLOW({"car", "exact", ALONG("road")}, .has_begin = true, .period = 20, NUMBER(5));
    START(.begin = 30);
    run_smoothly();
    EXPECT_CLOSE(trip_of("car.0").depart, 40);
    EXPECT_CLOSE(trip_of("car.2").depart, 80);
}
