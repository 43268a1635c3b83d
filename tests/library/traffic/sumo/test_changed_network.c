/* The same demand on a changed network, and what `check` says of it. */
#include "library/traffic/sumo/description.h"
#include "model/summary.h"
#include "tests/library/traffic/sumo/sample.h"

TestSuite(changed, .init = sample_enter, .fini = sample_leave);

#define CHANGED WITH_OPTION("changed-net-file", "changed.xml")

/* The signal and "south" are gone, "east" is shorter, and "ring" lies between it and "west". */
static const char ring_network[] =
    "<net><edge id='west' from='w' to='a'><lane id='west_0' speed='9' length='80' shape='-100,0 -20,0'/></edge>"
    "<edge id='ring' from='a' to='b'><lane id='ring_0' speed='9' length='40' shape='-20,0 20,0'/></edge>"
    "<edge id='east' from='b' to='e'><lane id='east_0' speed='9' length='80' shape='20,0 100,0'/></edge>"
    "<junction id='w' type='dead_end' x='-100' y='0' incLanes=''/>"
    "<junction id='a' type='unregulated' x='-20' y='0' incLanes='west_0'/>"
    "<junction id='b' type='unregulated' x='20' y='0' incLanes='ring_0'/>"
    "<junction id='e' type='dead_end' x='100' y='0' incLanes='east_0'/>"
    "<connection from='west' to='ring' fromLane='0' toLane='0' state='M'/>"
    "<connection from='ring' to='east' fromLane='0' toLane='0' state='M'/></net>";

static const char program[] = "<tlLogic id='centre' programID='mine'><phase duration='7' state='Gr'/></tlLogic>";

static void load_ring(void)
{
    write_file("changed.xml", ring_network);
    load(CHANGED);
}

static void expect_edges(const route *way, const char *const *ids)
{
    int count = 0;
    for (; ids[count]; count++) {
        cr_assert_lt(count, way->edge_count);
        cr_expect_str_eq(way->edges[count]->id, ids[count]);
    }
    cr_expect_eq(way->edge_count, count);
}

static void expect_told(const char *group, const char *key, int count, const char *note)
{
    rouse_summary summary = {0};
    json_t *results = describe_scenario(loaded, &summary);
    cr_expect_eq(json_integer_value(json_object_get(json_object_get(results, group), key)), count, "%s", key);
    bool is_noted = false;
    for (size_t i = 0; i < summary.cell_count; i++)
        is_noted |= strstr(summary.cells[i].text, note) != NULL;
    cr_expect(is_noted, "no note says '%s'", note);
    json_decref(results);
    summary_release(&summary);
}

Test(changed, a_broken_route_keeps_its_ends_and_its_stops)
{
    write_routes("<route id='r' edges='west east'><stop lane='east_0' startPos='80' endPos='90' duration='5'/></route>"
                 "<vehicle id='v' depart='0' route='r'/><flow id='f' route='r' number='3' end='9'/>");
    load_ring();
    const route *way = scenario->flows[0].plan->outcomes[0].route;
    expect_edges(way, TRAFFIC_NAMES("west", "ring", "east"));
    cr_assert_eq(way->stop_count, 1);
    cr_expect(way->stops[0].route_index == 2 && way->stops[0].start == 70 && way->stops[0].end == 80);
    expect_told("changed_network", "rerouted", 2, "rerouted: 2.");
    expect_told("changed_network", "moved_stops", 2, "stop moved onto a shorter lane: 2.");
}

Test(changed, a_trip_is_still_routed_when_it_departs_and_a_mended_route_is_not)
{
    write_routes("<vehicle id='fixed' depart='0'><route edges='west east'/></vehicle>");
    load_ring();
    cr_expect(!scenario->has_trips);

    write_routes("<trip id='v' depart='0' from='west' to='east'/>");
    load_ring();
    const route *way = scenario->departures[0].plan->outcomes[0].route;
    cr_expect(scenario->has_trips && way->is_trip);
    expect_edges(way, TRAFFIC_NAMES("west", "east"));
    expect_told("changed_network", "rerouted", 1, "rerouted: 1.");
}

Test(changed, a_trip_whose_edge_is_gone_starts_on_the_next_or_is_left_out)
{
    write_routes("<trip id='v' depart='0' from='south' to='east' departPos='50'>"
                 "<stop lane='south_0' duration='5'/></trip>"
                 "<vehicle id='lost' depart='1'><route edges='south'/></vehicle>");
    load_ring();
    cr_assert_eq(scenario->departure_count, 1);
    expect_edges(scenario->departures[0].plan->outcomes[0].route, TRAFFIC_NAMES("east"));
    cr_expect_eq(scenario->departures[0].plan->depart_position.kind, POSITION_BASE);
    expect_told("changed_network", "moved_ends", 1, "another edge: 1.");
    expect_told("changed_network", "lost_stops", 1, "lose a stop: 1.");
    expect_told("changed_network", "left_out", 1, "left out: 1.");
}

Test(changed, a_lane_that_is_gone_falls_back_to_the_default)
{
    write_file("net.xml", replaced(sample_network, "shape='5,0 100,0'/>",
                                   "shape='5,0 100,0'/><lane id='east_1' speed='9' length='95' shape='5,3 100,3'/>"));
    write_routes("<vehicle id='v' depart='0' departLane='1' arrivalLane='1'><route edges='east'/></vehicle>");
    load_ring();
    cr_expect_eq(scenario->departures[0].plan->depart_lane.kind, LANE_FIRST);
    cr_expect_eq(scenario->departures[0].plan->arrival_lane.kind, LANE_CURRENT);
    expect_told("changed_network", "default_lanes", 1, "default lane: 1.");
}

Test(changed, what_stood_on_a_lane_that_is_gone_is_dropped)
{
    write_additional("<e1Detector id='gone' lane='south_0' pos='5' file='loops.xml'/>"
                     "<e1Detector id='moved' lane='west_0' pos='90' file='loops.xml'/>"
                     "<busStop id='halt' lane='south_0'/>");
    load_ring();
    cr_assert_eq(scenario->detector_count, 1);
    cr_expect_eq(scenario->detectors[0].position, 80);
    expect_told("changed_network", "dropped_detectors", 1, "detectors that are dropped: 1.");
    expect_told("changed_network", "dropped_places", 1, "places that are dropped: 1.");
    expect_told("changed_network", "moved_roadside", 1, "places moved onto a shorter lane: 1.");
}

Test(changed, a_program_runs_only_while_its_indices_mean_the_same)
{
    write_additional(program);
    write_file("changed.xml", sample_network);
    load(CHANGED);
    cr_expect_str_eq(scenario->signals[0].program, "mine");

    write_file("changed.xml",
               replaced(replaced(sample_network, "linkIndex='1'", "linkIndex='0'"), "linkIndex='0'", "linkIndex='1'"));
    load(CHANGED);
    cr_expect_str_eq(scenario->signals[0].program, "0");

    load_ring();
    cr_expect_eq(scenario->signal_count, 0);
    expect_told("changed_network", "dropped_programs", 1, "programs that are dropped: 1.");
}

Test(changed, a_setting_for_a_signal_that_is_gone_is_counted)
{
    write_file("changed.xml", ring_network);
    rouse_request request = CHANGED;
    request.sets = &(rouse_setting){"centre.cycle", "90"};
    request.set_count = 1;
    load(request);
    expect_told("changed_network", "dropped_settings", 1, "signal that is gone: 1.");
}

Test(changed, a_misspelt_edge_is_still_a_mistake)
{
    write_file("changed.xml", ring_network);
    write_routes("<route id='r' edges='west eastt'/>");
    expect_refused(CHANGED, "routes.xml:2:", "no edge 'eastt'", "did you mean 'east'?");
}

Test(changed, input_that_is_not_modelled_gets_a_note)
{
    write_routes("<person id='p' depart='0'/>");
    load(PLAINLY);
    expect_told("not_modelled", loaded->omitted.items[0].what, 1, "Some input is not modelled, such as <person>");
}
