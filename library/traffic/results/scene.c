#include "library/traffic/results/scene.h"

#include "library/traffic/scenario/geometry.h"
#include "model/json_building.h"

static double to_centimetre(double metres)
{
    return round(100 * metres) / 100;
}

/* The shape covers `length` metres of the lane, from `start` on. */
static json_t *with_shape(json_t *path, shape outline, double start, double length)
{
    double drawn = outline_length(outline);
    double distance = 0;
    for (int at = 0; at < outline.count; at++) {
        point here = outline.points[at];
        distance += at > 0 ? distance_between(outline.points[at - 1], here) : 0;
        path = with(path, NULL,
                    json_pack("[f, f, f]", to_centimetre(here.x), to_centimetre(here.y),
                              to_centimetre(start + (drawn > 0 ? distance / drawn * length : 0))));
    }
    return path;
}

static json_t *path_of(const lane *road)
{
    const lane_link *link = road->link;
    if (!link)
        return with_shape(json_array(), road->outline, 0, road->length);
    if (link->part_count == 0) {
        point ends[] = {link->from->outline.points[link->from->outline.count - 1], link->to->outline.points[0]};
        return with_shape(json_array(), (shape){ends, 2}, 0, road->length);
    }
    json_t *path = json_array();
    double start = 0;
    for (const link_part *part = link->parts; part < link->parts + link->part_count; start += part++->length)
        path = with_shape(path, part->outline, start, part->length);
    return path;
}

static json_t *place_of(const traffic_scenario *scenario, const lane *road)
{
    const lane_link *link = road->link;
    json_t *place = json_pack("{s:s, s:s, s:s, s:o, s:f, s:f}", "id", road->id ? road->id : "", "kind",
                              link ? "crossing" : "lane", "shape", "way", "path", path_of(road), "width",
                              link ? link->from->width : road->width, "speed", road->speed);
    if (!link)
        return with_count(place, "road", (uint64_t)road->edge->number);
    place = with(place, "joins", json_pack("[i, i]", link->from->number, link->to->number));
    if (link->signal < 0)
        return place;
    return with(place, "signal", json_pack("[s, i]", scenario->signals[link->signal].id, link->signal_index));
}

json_t *traffic_scene(const traffic_scenario *scenario)
{
    json_t *places = json_array();
    for (const lane *road = scenario->lanes; places && road < scenario->lanes + scenario->lane_count; road++)
        places = with(places, NULL, place_of(scenario, road));
    return json_pack("{s:s, s:o, s:[]}", "style", "roads", "places", places, "links");
}

void traffic_trace_gridlocks(const traffic_run *run, const rouse_tracer *tracer)
{
    size_t count;
    const traffic_gridlock *gridlocks = traffic_gridlocks(run, &count);
    for (size_t at = 0; tracer && tracer->wait && at < count && at < TRAFFIC_MOST_GRIDLOCKS; at++)
        for (int rank = 0; rank < gridlocks[at].length; rank++)
            tracer->wait(tracer->data, gridlocks[at].time, rank, gridlocks[at].cycle[rank].vehicle, 0);
}
