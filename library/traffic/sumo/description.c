#include "library/traffic/sumo/description.h"

typedef struct counted {
    const char *key, *label;
    uint64_t count;
} counted;

static uint64_t parts(const loaded_scenario *loaded, traffic_part part)
{
    return (uint64_t)traffic_part_count(loaded->scenario, part);
}

json_t *describe_scenario(const loaded_scenario *loaded, rouse_summary *summary)
{
    uint64_t lanes = 0;
    double lane_length = 0;
    for (int number = 0; number < traffic_part_count(loaded->scenario, TRAFFIC_LANE); number++) {
        traffic_lane_facts lane = traffic_describe_lane(loaded->scenario, number);
        if (lane.edge >= 0) {
            lanes++;
            lane_length += lane.length;
        }
    }

    const input_counts *read = &loaded->counts;
    const counted figures[] = {
        {"edges", "Edges", parts(loaded, TRAFFIC_EDGE)},
        {"lanes", "Lanes", lanes},
        {"junctions", "Junctions", parts(loaded, TRAFFIC_JUNCTION)},
        {"links", "Links", parts(loaded, TRAFFIC_LINK)},
        {"signals", "Signals", parts(loaded, TRAFFIC_SIGNAL)},
        {"detectors", "Induction loops", read->detectors},
        {"stopping_places", "Stopping places", read->stopping_places},
        {"types", "Vehicle types", read->types},
        {"routes", "Shared routes", read->routes},
        {"vehicles", "Vehicles with a route", read->vehicles},
        {"trips", "Trips to route", read->trips},
        {"flows", "Flows", read->flows},
        {"stops", "Stops", read->stops},
    };

    json_t *results = json_pack("{s:f}", "lane_length", lane_length);
    rouse_add_figure(summary, "Length of lanes", "%.1f km", lane_length / 1000);
    for (const counted *figure = figures; figure < figures + sizeof figures / sizeof *figures; figure++) {
        if (figure->count > 0)
            rouse_add_figure(summary, figure->label, "%s", rouse_count(figure->count).text);
        if (json_object_set_new(results, figure->key, json_integer((json_int_t)figure->count)) != 0) {
            json_decref(results);
            return NULL;
        }
    }
    return add_what_is_left_out(loaded, results, summary);
}

json_t *add_what_is_left_out(const loaded_scenario *loaded, json_t *results, rouse_summary *summary)
{
    size_t broken = traffic_broken_route_count(loaded->scenario);
    if (json_object_set_new(results, "broken_routes", json_integer((json_int_t)broken)) != 0) {
        json_decref(results);
        return NULL;
    }

    results = omissions_report(&loaded->omitted, results, summary);
    if (broken > 0)
        rouse_add_note(summary, "Vehicles and flows that are left out because their route is broken: %s.",
                       rouse_count(broken).text);
    return results;
}
