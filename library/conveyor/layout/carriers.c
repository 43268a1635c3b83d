/* Adds cars, lifts and turntables, and gives each of their links its stop. */
#include "library/conveyor/layout/values.h"

#include <stdlib.h>

static const value_range position_range = {-1e5, 1e5, "m"};

static bool copy_stops(conveyor_layout *layout, int index, const conveyor_stop *given)
{
    culprit blamed = equipment_key(index, "stops");
    size_t count = 0;
    while (given && given[count].name)
        count++;
    if (count == 0)
        return draft_refuse(layout, blamed, "it has no stops; give one for each piece of equipment that it serves");
    conveyor_stop *stops = draft_copy(layout, given, count + 1, sizeof *stops);
    for (size_t at = 0; stops && at < count; at++) {
        stops[at].name = draft_copy_text(layout, given[at].name);
        if (!stops[at].name || !value_check(layout, blamed, given[at].position, &position_range))
            return false;
    }
    layout->draft->equipment[index].stops = stops;
    return stops != NULL;
}

static bool describe_carrier(conveyor_layout *layout, int index, const conveyor_carrier_spec *spec)
{
    conveyor_plan *deck = &layout->equipment[index].conveyor;
    if ((unsigned)spec->kind > CONVEYOR_TURNTABLE)
        return draft_refuse(layout, equipment_key(index, "kind"), "its kind is unknown; give a conveyor_carrier_kind");
    carrier_plan *carrier = draft_take(layout, 1, sizeof *carrier);
    if (!carrier)
        return false;
    *carrier = (carrier_plan){.kind = spec->kind,
                              .speed = spec->travel_speed,
                              .accel = spec->travel_accel == 0 ? INFINITY : spec->travel_accel,
                              .fetches_nearest = spec->fetches_nearest};
    deck->carrier = carrier;
    if (deck->store || deck->merge)
        return draft_refuse(layout, equipment_key(index, deck->store ? "store" : "merge"),
                            "its deck can neither store nor merge loads; remove that");
    if (!value_check(layout, equipment_key(index, "travel_speed"), spec->travel_speed, &value_speed_range) ||
        (spec->travel_accel != 0 &&
         !value_check(layout, equipment_key(index, "travel_accel"), spec->travel_accel, &value_accel_range)) ||
        !copy_stops(layout, index, spec->stops))
        return false;
    carrier->start = spec->stops[0].position;
    return true;
}

int conveyor_add_carrier(conveyor_layout *layout, const conveyor_carrier_spec *spec)
{
    int index = conveyor_add_roller(layout, &spec->deck);
    return index >= 0 && describe_carrier(layout, index, spec) ? index : -1;
}

/* What the carrier in hand says of a piece of equipment. */
typedef struct mention {
    const conveyor_stop *stop;
    bool is_linked;
} mention;

static bool find_stop(conveyor_layout *layout, int carrier, mention *mentions, int other, double *position)
{
    if (!mentions[other].stop)
        return draft_refuse(layout, equipment_key(carrier, "stops"),
                            "it is linked to '%s', but has no stop there; add it to stops",
                            layout->equipment[other].id);
    mentions[other].is_linked = true;
    *position = mentions[other].stop->position;
    return true;
}

/* Leaves `mentions` blank again, if it succeeds. */
static bool place_stops_of(conveyor_layout *layout, int index, mention *mentions)
{
    const equipment_draft *lists = &layout->draft->equipment[index];
    culprit blamed = equipment_key(index, "stops");
    for (const conveyor_stop *stop = lists->stops; stop->name; stop++) {
        int other = conveyor_find(layout, stop->name);
        if (other < 0)
            return draft_refuse(layout, blamed, "it stops at '%s', but no equipment has that id; correct it",
                                stop->name);
        if (mentions[other].stop)
            return draft_refuse(layout, blamed, "it has two stops at '%s'; remove one", stop->name);
        mentions[other].stop = stop;
    }
    for (int at = 0; at < layout->equipment[index].exit_count; at++)
        if (!find_stop(layout, index, mentions, lists->exits[at].to, &lists->exits[at].from_stop))
            return false;
    for (int at = 0; at < layout->equipment[index].feeder_count; at++) {
        layout_link *link = draft_exit_of(layout, &lists->feeders[at]);
        if (!find_stop(layout, index, mentions, link->from, &link->to_stop))
            return false;
    }
    for (const conveyor_stop *stop = lists->stops; stop->name; stop++) {
        mention *other = &mentions[conveyor_find(layout, stop->name)];
        if (!other->is_linked)
            return draft_refuse(layout, blamed, "it stops at '%s', but no link joins them; add one, or remove the stop",
                                stop->name);
        *other = (mention){0};
    }
    return true;
}

bool draft_place_stops(conveyor_layout *layout)
{
    mention *mentions = calloc((size_t)layout->equipment_count, sizeof *mentions);
    if (!mentions)
        return draft_no_memory(layout);
    bool placed = true;
    for (int index = 0; placed && index < layout->equipment_count; index++)
        placed = !layout->draft->equipment[index].stops || place_stops_of(layout, index, mentions);
    free(mentions);
    return placed;
}
