/* Who goes first at each type of junction. The audit sees to it that nobody collides. */
#include "rig.h"

TestSuite(junctions, .init = open_rig, .fini = close_rig);

static void expect_halt_at_line(const char *id, const char *lane)
{
    halt stand = first_halt(id);
    cr_expect_str_eq(stand.lane, lane, "%s first halts on '%s', not on %s", id, stand.lane, lane);
    EXPECT_WITHIN(stand.position, lane_length(lane), 1.5);
}

static void expect_order(const char *first, const char *second)
{
    cr_expect_lt(line_time(first), line_time(second), "%s crosses its line at %g s, and %s at %g s", first,
                 line_time(first), second, line_time(second));
}

Test(junctions, the_minor_road_gives_way_and_the_major_road_loses_nothing)
{
    add_crossing("priority");
    add_crossing_car("minor", 0, 's', 'n');
    add_crossing_car("major", 1, 'w', 'e');
    run_smoothly();
    expect_order("major", "minor");
    EXPECT_CLOSE(trip_of("major").time_loss, 0);
}

Test(junctions, a_car_that_joins_the_major_road_waits_for_a_gap)
{
    add_crossing("priority");
    FLOW({"major", "exact", ALONG("wc", "ce"), CRUISING}, .period = 2.5, NUMBER(10));
    add_crossing_car("minor", 2, 's', 'e');
    run_smoothly();
    expect_halt_at_line("minor", "sc_0");
    expect_order("major.9", "minor");
    EXPECT_WITHIN(trip_of("major.9").time_loss, 0, 0.01);
}

Test(junctions, a_lone_car_on_the_minor_road_slows_until_it_can_see_but_does_not_stop)
{
    add_crossing("priority");
    add_crossing_car("minor", 0, 's', 'n');
    run_smoothly();
    double sight = passing_time("minor", "sc_0", lane_length("sc_0") - 4.5);
    cr_expect_leq(vehicle_at("minor", sight).speed, sqrt(2 * DECEL * 4.5) + 1e-3);
    cr_expect(isnan(first_halt("minor").time));
}

Test(junctions, streams_that_do_not_meet_do_not_wait_for_each_other)
{
    add_crossing("priority");
    FLOW({"major", "exact", ALONG("ec", "cw"), CRUISING}, .period = 2, NUMBER(20));
    add_crossing_car("oncoming", 5, 'w', 'e');
    add_crossing_car("minor", 15, 's', 'e');
    run_smoothly();
    EXPECT_CLOSE(trip_of("oncoming").time_loss, 0);
    cr_expect(isnan(first_halt("minor").time));
}

Test(junctions, a_left_turn_gives_way_to_oncoming_traffic)
{
    add_crossing("priority");
    FLOW({"oncoming", "exact", ALONG("ec", "cw"), CRUISING}, .period = 2, NUMBER(10));
    add_crossing_car("turning", 2, 'w', 'n');
    run_smoothly();
    cr_expect_gt(entry_time("turning", "cn_0"), line_time("oncoming.9"));
    EXPECT_WITHIN(trip_of("oncoming.9").time_loss, 0, 0.01);
}

/* From each arm in turn, a car meets one that comes from its right at the same moment. */
static void meet_from_the_right(const char *type)
{
    static const char arms[] = "wsenwse";
    add_crossing(type);
    for (int arm = 0; arm < 4; arm++) {
        add_crossing_car(numbered("left", arm), 60 * arm, arms[arm], arms[arm + 2]);
        add_crossing_car(numbered("right", arm), 60 * arm, arms[arm + 1], arms[arm + 3]);
    }
    run_smoothly();
}

Test(junctions, right_goes_before_left)
{
    meet_from_the_right("right_before_left");
    for (int arm = 0; arm < 4; arm++)
        expect_order(numbered("right", arm), numbered("left", arm));
}

Test(junctions, left_goes_before_right_where_that_is_the_rule)
{
    meet_from_the_right("left_before_right");
    for (int arm = 0; arm < 4; arm++)
        expect_order(numbered("left", arm), numbered("right", arm));
}

/* `turn` counts arms anticlockwise: 2 is straight on, and 3 is left. */
static void expect_four_at_once_to_get_through(const char *type, int turn)
{
    static const char arms[] = "wsen";
    open_rig();
    add_crossing(type);
    for (int arm = 0; arm < 4; arm++)
        add_crossing_car(numbered("car", arm), 0, arms[arm], arms[(arm + turn) % 4]);
    run_smoothly();
    for (int arm = 0; arm < 4; arm++)
        cr_expect_lt(trip_of(numbered("car", arm)).time_loss, 30);
}

Test(junctions, four_cars_that_each_have_one_on_their_right_get_through)
{
    expect_four_at_once_to_get_through("right_before_left", 2);
    expect_four_at_once_to_get_through("right_before_left", 3);
}

Test(junctions, four_cars_that_reach_an_all_way_stop_together_get_through)
{
    expect_four_at_once_to_get_through("allway_stop", 2);
    expect_four_at_once_to_get_through("allway_stop", 3);
}

Test(junctions, a_stop_sign_halts_every_car_of_the_minor_road_and_none_of_the_major)
{
    add_crossing("priority_stop");
    add_crossing_car("first", 0, 's', 'n');
    add_crossing_car("second", 2, 's', 'n');
    add_crossing_car("major", 60, 'w', 'e');
    run_smoothly();
    expect_halt_at_line("first", "sc_0");
    cr_expect_leq(vehicle_at("second", line_time("second")).speed, sqrt(2 * ACCEL * 1.5));
    EXPECT_CLOSE(trip_of("major").time_loss, 0);
}

Test(junctions, an_all_way_stop_is_left_in_the_order_of_arrival)
{
    add_crossing("allway_stop");
    add_crossing_car("first", 0, 'n', 's');
    add_crossing_car("second", 1, 'w', 'e');
    add_crossing_car("third", 2, 's', 'n');
    add_crossing_car("fourth", 3, 'e', 'w');
    run_smoothly();
    expect_halt_at_line("first", "nc_0");
    expect_halt_at_line("second", "wc_0");
    expect_halt_at_line("third", "sc_0");
    expect_halt_at_line("fourth", "ec_0");
    expect_order("first", "second");
    expect_order("second", "third");
    expect_order("third", "fourth");
}

Test(junctions, two_full_roads_take_turns_at_a_zipper)
{
    JUNCTION("north", .x = -300, .y = 100);
    JUNCTION("south", .x = -300, .y = -100);
    JUNCTION("zipper", "zipper");
    JUNCTION("end", .x = 200);
    EDGE("upper", "north", "zipper");
    EDGE("lower", "south", "zipper");
    EDGE("joined", "zipper", "end");
    CONNECTION("upper", "joined");
    CONNECTION("lower", "joined");
    FLOW({"upper", "exact", ALONG("upper", "joined"), CRUISING}, .period = 2, NUMBER(30));
    FLOW({"lower", "exact", ALONG("lower", "joined"), CRUISING}, .period = 2, NUMBER(30));
    run_smoothly();

    int lead = 0;
    for (int at = 0; at < seen.trip_count; at++) {
        lead += is_of_flow(&seen.trips[at], "upper") ? 1 : -1;
        cr_assert(lead >= -3 && lead <= 3, "after %d cars, one road is %d ahead", at + 1, lead);
    }
}

Test(junctions, a_car_that_enters_a_roundabout_gives_way_to_those_in_it)
{
    add_roundabout();
    FLOW({"circling", "exact", .from = "wc", .to = "ce", CRUISING}, .period = 2.5, NUMBER(10));
    add_crossing_car("entering", 10, 's', 'n');
    run_smoothly();
    expect_halt_at_line("entering", "sc_0");
    cr_expect_gt(entry_time("entering", "se_0"), entry_time("circling.9", "se_0"));
}

Test(junctions, a_right_turn_on_red_stops_and_gives_way_and_goes)
{
    add_crossing("traffic_light_right_on_red");
    SIGNAL("c", PHASES(PHASE("GGgsrrGGgsrr", 200), PHASE("srrGGgsrrGGg", 100)));
    add_crossing_car("alone", 0, 's', 'e');
    add_crossing_car("straight", 0, 'n', 's');
    FLOW({"green", "exact", ALONG("wc", "ce"), CRUISING}, .has_begin = true, .begin = 50, .period = 2, NUMBER(10));
    add_crossing_car("hindered", 52, 's', 'e');
    run_smoothly();
    expect_halt_at_line("alone", "sc_0");
    cr_expect_lt(line_time("alone"), first_halt("alone").time + 3);
    expect_order("green.9", "hindered");
    cr_expect_lt(line_time("hindered"), 200);
    cr_expect_geq(line_time("straight"), 200);
}

Test(junctions, a_left_turn_waits_inside_and_leaves_when_the_green_ends)
{
    add_crossing("traffic_light");
    SIGNAL("c", PHASES(PHASE("GGgrrrGGgrrr", 50), PHASE("yyyrrryyyrrr", 3), PHASE("rrrGGgrrrGGg", 50),
                       PHASE("rrryyyrrryyy", 3)));
    FLOW({"oncoming", "exact", ALONG("ec", "cw"), CRUISING}, .period = 2, NUMBER(25));
    add_crossing_car("turning", 5, 'w', 'n');
    add_crossing_car("crossing", 0, 's', 'n');
    run_smoothly();
    cr_expect_str_eq(first_halt("turning").lane, way_between("wc_0", "cn_0"));
    EXPECT_WITHIN(entry_time("turning", "cn_0"), 55, 5);
    cr_expect_lt(line_time("crossing"), 62);
}

/* Until after 100 s there is room for two more cars beyond the crossing, and six come. Returns how many stand in it. */
static int block_the_exit(void)
{
    CAR("blocker", ALONG("ce"), AT(10), STOP(.lane = "ce_0", ENDING(23), .duration = 100));
    FLOW({"car", "exact", ALONG("wc", "ce"), CRUISING}, .period = 3, NUMBER(6));
    add_crossing_car("crossing", 40, 's', 'n');
    run_until(90);
    int inside = 0;
    for (int car = 0; car < 6; car++)
        inside += trip_so_far(numbered("car.", car)).lane == lane_number(way_between("wc_0", "ce_0"));
    return inside;
}

Test(junctions, a_queue_keeps_the_box_clear)
{
    add_crossing("priority");
    cr_expect_eq(block_the_exit(), 0);
    cr_expect_eq(trip_so_far("car.1").lane, lane_number("ce_0"));
    run_smoothly();
    expect_halt_at_line("car.2", "wc_0");
    cr_expect_lt(line_time("crossing"), 70);
}

Test(junctions, a_queue_stands_in_the_box_where_it_may)
{
    add_crossing("priority");
    CONNECTION("wc", "ce", .may_block = true);
    cr_expect_geq(block_the_exit(), 1);
    run_smoothly();
    cr_expect_gt(entry_time("crossing", "cn_0"), 100);
}

/* The edge between has room for one car, and the next would stand in the crossing. None of them has yet begun to
 * brake for the red light when the next asks to cross. */
Test(junctions, moving_cars_leave_the_box_clear_before_a_red_light_just_beyond)
{
    JUNCTION("w", .x = -100);
    JUNCTION("s", .y = -100);
    JUNCTION("n", .y = 100);
    JUNCTION("c", "priority", .radius = 7.2);
    JUNCTION("light", "traffic_light", .x = 25);
    JUNCTION("e", .x = 200);
    EDGE("wc", "w", "c", .priority = 2, .speed = 6);
    EDGE("between", "c", "light", .priority = 2, .length = 12, .speed = 6);
    EDGE("out", "light", "e", .speed = 6);
    EDGE("sc", "s", "c", .priority = 1);
    EDGE("cn", "c", "n", .priority = 1);
    SIGNAL("light", PHASES(PHASE("r", 100), PHASE("G", 100)));
    FLOW({"car", "exact", ALONG("wc", "between", "out"), CRUISING}, .period = 2.3, NUMBER(6));
    CAR("crossing", .depart = 40, ALONG("sc", "cn"), CRUISING);
    run_smoothly();
    expect_halt_at_line("car.1", "wc_0");
    cr_expect_lt(arrival_time("crossing"), 70);
}

/* The right turn crosses nothing. Each car stops just beyond the junction, so room there is all that counts. */
Test(junctions, a_side_road_does_not_take_the_room_that_the_major_road_waits_for)
{
    add_crossing("priority");
    FLOW({"major", "exact", ALONG("wc", "ce"), STOP(.lane = "ce_0", ENDING(40), .duration = 5)}, .period = 3,
         NUMBER(60));
    FLOW({"minor", "exact", ALONG("sc", "ce"), STOP(.lane = "ce_0", ENDING(40), .duration = 5)}, .period = 3,
         NUMBER(60));
    run_until(400);
    int major = 0;
    for (int at = 0; at < seen.trip_count; at++)
        major += is_of_flow(&seen.trips[at], "major");
    cr_expect_geq(2 * major, seen.trip_count, "%d of %d came by the major road", major, seen.trip_count);
}

Test(junctions, two_junctions_with_no_room_between_are_kept_clear_as_one)
{
    JUNCTION("w", .x = -100);
    JUNCTION("e", .x = 200);
    for (int at = 0; at < 2; at++) {
        JUNCTION(numbered("c", at), "priority", .x = 16.0 * at, .radius = 7.2);
        JUNCTION(numbered("s", at), .x = 16.0 * at, .y = -100);
        JUNCTION(numbered("n", at), .x = 16.0 * at, .y = 100);
        EDGE(numbered("up", at), numbered("s", at), numbered("c", at), .priority = 1);
        EDGE(numbered("on", at), numbered("c", at), numbered("n", at), .priority = 1);
    }
    EDGE("in", "w", "c0", .priority = 2);
    EDGE("between", "c0", "c1", .priority = 2, .length = 0.2);
    EDGE("out", "c1", "e", .priority = 2);
    CAR("blocker", ALONG("out"), AT(6), STOP(.lane = "out_0", ENDING(6), .duration = 100));
    CAR("car", ALONG("in", "between", "out"), CRUISING);
    CAR("crossing", .depart = 20, ALONG("up0", "on0"), CRUISING);
    run_smoothly();
    expect_halt_at_line("car", "in_0");
    cr_expect_lt(arrival_time("crossing"), 50);
}

/* Each lane of the bay holds four cars, and nobody may change lane there. */
Test(junctions, a_lane_that_fans_out_fills_all_the_lanes_that_lead_on)
{
    JUNCTION("a", .x = -300);
    JUNCTION("b");
    JUNCTION("light", "traffic_light", .x = 40);
    JUNCTION("d", .x = 300);
    EDGE("in", "a", "b");
    EDGE("bay", "b", "light", .length = 30, LANES({.change_left = "bus"}, {.change_right = "bus"}));
    EDGE("out", "light", "d", .lane_count = 2);
    CONNECTION("in", "bay");
    CONNECTION("in", "bay", .to_lane = 1);
    SIGNAL("light", PHASES(PHASE("rr", 100), PHASE("GG", 100)));
    FLOW({"car", "exact", ALONG("in", "bay", "out"), CRUISING}, .period = 3, NUMBER(7));
    run_until(90);
    for (int car = 0; car < 7; car++)
        cr_expect_eq(strncmp(vehicle_at(numbered("car.", car), 90).place, "bay_", 4), 0, "car %d", car);
    run_smoothly();
}
