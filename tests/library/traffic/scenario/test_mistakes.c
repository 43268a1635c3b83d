/* Every mistake is refused with the origin of its spec, its cause and a remedy. */
#include "tests/library/traffic/scenario/town.h"

#include <math.h>

#define AT 7

TestSuite(mistakes, .init = town_enter, .fini = town_leave);

#define expect_on_ring(add, spec_type, cause, remedy, ...)  \
    do {                                                    \
        town_add_ring();                                    \
        add(town, &(spec_type){__VA_ARGS__, .origin = AT}); \
        expect_refusal(AT, cause, remedy);                  \
    } while (0)

#define expect_junction(...) expect_on_ring(traffic_add_junction, traffic_junction_spec, __VA_ARGS__)
#define expect_edge(...) expect_on_ring(traffic_add_edge, traffic_edge_spec, __VA_ARGS__)
#define expect_connection(...) expect_on_ring(traffic_add_connection, traffic_connection_spec, __VA_ARGS__)
#define expect_signal(...) expect_on_ring(traffic_add_signal, traffic_signal_spec, __VA_ARGS__)
#define expect_vehicle(cause, remedy, ...) \
    expect_on_ring(traffic_add_vehicle, traffic_vehicle_spec, cause, remedy, .id = "v", __VA_ARGS__)

Test(mistakes, in_junctions_and_edges)
{
    expect_junction("no id", "give it one", .x = 1);
    expect_junction("'a' is already taken", "its own", .id = "a");
    expect_junction("junction 'f': there is no junction type", "did you mean 'zipper'?", "f", "ziper");
    expect_junction("x is nan", "limits", "f", .x = NAN);
    expect_junction("the foes of request 0", "correct it", "f", .incoming_lanes = TRAFFIC_NAMES("ab_0"),
                    &(traffic_request){"0", "00", false}, 1);
    expect_junction("'ab_0' does not end here", "take it off", "f", .incoming_lanes = TRAFFIC_NAMES("ab_0"),
                    &(traffic_request){"0", "0", false}, 1);
    expect_edge("edge 'af': there is no junction 'nowhere'", "use a, b, c, d or e", "af", "a", "nowhere");
    expect_edge("names no junction", "add that", "af", "a");
    expect_edge("lanes is 33", "limits of 1 and 32", "ac", "a", "c", .lane_count = 33);
    expect_edge("speed is -1", "limits", "ac", "a", "c", .speed = -1);
    expect_edge("at one point", "give it a length", "aa", "a", "a");
}

Test(mistakes, in_connections)
{
    expect_connection("has no lane 2", "from 0 to 1", "ab", "bc", .from_lane = 2);
    expect_connection("ends at the junction 'b', but 'cd' begins at 'c'", "edges that meet", "ab", "cd");
    expect_connection("already connected", "keep one", "da", "ab", .to_lane = 1);
    expect_connection("is no internal lane", "name one", "ab", "bc", .via = "cd_0");
    expect_connection("no state 'G'", "Mm=swZOo", "ab", "bc", .state = 'G');
    expect_connection("its signal 'light' has no program", "add one", "ab", "bc", .signal = "light");
}

Test(mistakes, in_signals)
{
    expect_signal("the state 'x'", "use r, y", "b", .phases = &(traffic_phase_spec){"Gx", .duration = 5}, 1);
    expect_signal("duration is 0", "limits", "b", .phases = &(traffic_phase_spec){.states = "G"}, 1);
    expect_signal("phase 1 has 1 states", "as many", "b",
                  .phases = (traffic_phase_spec[]){{"GG", .duration = 5}, {"r", .duration = 5}}, 2);
    expect_signal("names 1 as the next", "from 0 to 0", "b",
                  .phases = &(traffic_phase_spec){"G", 5, .next = (int[]){1}, 1}, 1);
    expect_signal("no earlier program '0'", "add phases", "b", .offset = 3);

    town_add_crossing("traffic_light", 1);
    traffic_signal_spec light = {"c", .phases = &(traffic_phase_spec){"GGG", .duration = 5}, 1, .origin = AT};
    traffic_add_signal(town, &light);
    expect_refusal(AT, "has the index 3", "a state for each");

    town_add_ring();
    traffic_close_network(town);
    traffic_add_signal(town, &light);
    expect_refusal(AT, "no such signal", "the id that its connections name");
}

Test(mistakes, beside_the_road)
{
    expect_on_ring(traffic_add_detector, traffic_detector_spec, "pos is 101 m", "friendlyPos", "d", "bc_0", 101);
    expect_on_ring(traffic_add_place, traffic_place_spec, "after its end", "move one", "p", .lane = "bc_0", 50, true,
                   40);
}

Test(mistakes, in_types)
{
    traffic_type_spec type = traffic_type_defaults("car", NULL);
    type.origin = AT;
    type.decel = 0;
    traffic_add_type(town, &type);
    expect_refusal(AT, "type 'car': decel is 0", "limits");

    town_add_ring();
    traffic_add_vehicle(town, &(traffic_vehicle_spec){"v", .edges = TRAFFIC_NAMES("ab")});
    type = traffic_type_defaults("DEFAULT_VEHTYPE", NULL);
    traffic_add_type(town, &type);
    expect_refusal(0, "already taken", "its own");

    expect_on_ring(traffic_add_type_distribution, traffic_distribution_spec, "no type in it", "add one", "mix",
                   TRAFFIC_SHARES({"DEFAULT_VEHTYPE", 0}));
}

Test(mistakes, in_vehicles)
{
    expect_vehicle("does not say where it drives", "from and to", .from_junction = "a");
    expect_vehicle("no type 'DEFAULT_VEHTYP'", "did you mean 'DEFAULT_VEHTYPE'?", .type = "DEFAULT_VEHTYP");
    expect_vehicle("no connection leads from 'ab' to 'cd'", "add the edges", .edges = TRAFFIC_NAMES("ab", "cd"));
    expect_vehicle("closed to the class passenger from 'ab' to 'be'", "change", .edges = TRAFFIC_NAMES("ab", "be"));
    expect_vehicle("no lane of 'be' allows", "change", .edges = TRAFFIC_NAMES("be"));
    expect_vehicle("no way from 'cd' to 'be'", "--ignore-route-errors", .from = "cd", .to = "be");
    expect_vehicle("'ab_0', is closed", "another lane", .edges = TRAFFIC_NAMES("ab"),
                   .depart_lane = {TRAFFIC_GIVEN, 0});
    expect_vehicle("no such lane", "from 0 to 1", .edges = TRAFFIC_NAMES("ab"), .arrival_lane = {TRAFFIC_GIVEN, 2});
    expect_vehicle("above the maxSpeed", "lower it", .edges = TRAFFIC_NAMES("ab"), .depart_speed = {TRAFFIC_GIVEN, 60});
    expect_vehicle("departSpeed cannot be", "use one", .edges = TRAFFIC_NAMES("ab"), .depart_speed = {TRAFFIC_BEST, 0});
    expect_vehicle("limit of 1000000", "shorten", .edges = TRAFFIC_NAMES("ab", "bc"), .repeat = 500000);
    expect_vehicle("depart is -1", "limits", .edges = TRAFFIC_NAMES("ab"), .depart = -1);
}

Test(mistakes, a_stop_is_blamed_itself)
{
    town_add_ring();
    const traffic_stop_spec stops[] = {{.edge = "bc", .origin = 1}, {.edge = "ab", .origin = 2}};
    traffic_add_vehicle(
        town, &(traffic_vehicle_spec){"v", .edges = TRAFFIC_NAMES("ab", "bc"), .stops = stops, 2, .origin = AT});
    expect_refusal(2, "on 'ab' is not on the route ahead", "in the order");
}

Test(mistakes, in_flows)
{
    const traffic_vehicle_spec vehicle = {"f", .edges = TRAFFIC_NAMES("ab"), .origin = AT};
    const struct {
        traffic_flow_spec spec;
        const char *cause, *remedy;
    } cases[] = {
        {{vehicle, .period = 0}, "how many", "give it a number"},
        {{vehicle, .period = 1, .probability = 0.5}, "more than one", "keep one"},
        {{vehicle, .probability = 2}, "probability is 2", "limits"},
        {{vehicle, true, true, .begin = 9, .end = 8, .period = 1}, "before it begins", "later end"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        town_add_ring();
        traffic_add_flow(town, &cases[i].spec);
        expect_refusal(AT, cases[i].cause, cases[i].remedy);
    }
}

Test(mistakes, in_the_order_of_calls_and_only_the_first_is_kept)
{
    town_add_ring();
    traffic_add_route(town, &(traffic_route_spec){"r", .edges = TRAFFIC_NAMES("ab")});
    cr_expect_not(traffic_add_junction(town, &(traffic_junction_spec){"late", .origin = AT}));
    cr_expect_not(traffic_add_vehicle(town, &(traffic_vehicle_spec){"v", .route = "absent"}));
    expect_refusal(AT, "the network is closed", "before any");

    town_add_ring();
    traffic_add_vehicle(town, &(traffic_vehicle_spec){"v", .edges = TRAFFIC_NAMES("ab")});
    traffic_configure(town, &(traffic_settings){.origin = AT});
    expect_refusal(AT, "demand already", "before any vehicle");

    town_finish();
    traffic_add_route(town, &(traffic_route_spec){"r", .origin = AT});
    expect_refusal(AT, "is finished", "before traffic_finish()");
}
