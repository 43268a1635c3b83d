/* A vehicle that has slept behind one leader notices the next in time, and a collision is a fault. */
#include "library/traffic/road/state.h"

#include "rig.h"

TestSuite(collisions, .init = open_rig, .fini = close_rig);

static void add_two_lanes(double first, double second)
{
    JUNCTION("a");
    JUNCTION("b", .x = first);
    JUNCTION("c", .x = first + second);
    EDGE("first", "a", "b", .lane_count = 2);
    EDGE("second", "b", "c", .lane_count = 2);
}

/* A fast car comes between a slow one and its follower, and leaves to overtake. The three pass a junction at every
 * stage of that, since each vehicle's claims are handed back only when it happens to wake. */
Test(collisions, a_slow_vehicle_is_seen_when_the_one_between_pulls_out)
{
    for (int length = 150; length <= 450; length += 10) {
        open_rig();
        add_two_lanes(length, 1500);
        CAR("slow", ALONG("first", "second"), AT(140), CRUISING, .speed_factor = 0.6);
        CAR("between", ALONG("first", "second"), AT(40), CRUISING, .speed_factor = 1.05);
        CAR("follower", ALONG("first", "second"), AT(5), CRUISING, .speed_factor = 0.9);
        run_smoothly();
    }
}

Test(collisions, an_overlap_stops_the_run_and_names_both_vehicles)
{
    add_road(1000, 1);
    VEHICLE("lorry", "slow", ALONG("road"), AT(200), CRUISING);
    CAR("car", ALONG("road"), AT(0), CRUISING);
    START(.is_untraced = true);
    run_until(5);

    /* No scenario can cause one, so the lorry is put back to where the car is. */
    const lane_state *road = &run->lanes[lane_number("road_0")];
    road->first->owner->piece.position -= 150;
    cr_expect_eq(devs_run(sim, 100), DEVS_FAULT);
    cr_expect(strstr(devs_error(sim), "collision: 'car'") && strstr(devs_error(sim), "into 'lorry'"), "%s",
              devs_error(sim));
    cr_expect_eq(traffic_count(run).collisions, 1);
}
