/* Adds photo-eyes and the reverse directions of conveyors, and lists for each piece of equipment what can close it. */
#include "library/conveyor/layout/values.h"

#include <string.h>

enum {
    MOST_EYES_ON_A_CONVEYOR = UINT8_MAX
};

interlock_plan *draft_interlock_of(conveyor_layout *layout, int index)
{
    equipment_draft *lists = &layout->draft->equipment[index];
    if (!lists->interlock) {
        lists->interlock = draft_take(layout, 1, sizeof *lists->interlock);
        if (lists->interlock)
            lists->interlock->twin = -1;
        layout->equipment[index].interlock = lists->interlock;
    }
    return lists->interlock;
}

/* A list doubles its room whenever its count reaches a power of two. */
static void *room_for_one_more(conveyor_layout *layout, const void *items, int count, size_t size)
{
    if (count & (count - 1))
        return (void *)items;
    void *grown = draft_take(layout, count ? 2 * (size_t)count : 1, size);
    return grown && count > 0 ? memcpy(grown, items, (size_t)count * size) : grown;
}

bool draft_enlist(conveyor_layout *layout, index_list *list, int index)
{
    int *items = room_for_one_more(layout, list->items, list->count, sizeof *items);
    if (!items)
        return false;
    items[list->count++] = index;
    list->items = items;
    return true;
}

/* ---- Photo-eyes ---- */

int conveyor_add_eye(conveyor_layout *layout, const conveyor_eye_spec *spec)
{
    int index = draft_add_equipment(layout, KIND_EYE, spec->id, (conveyor_placement){0});
    if (index < 0)
        return -1;
    eye_plan *eye = &layout->equipment[index].eye;
    eye->trips_after = spec->trips_after;
    eye->resets_after = spec->resets_after;
    bool added = draft_mount(layout, index, spec->along, spec->position, &eye->place) &&
                 value_check(layout, equipment_key(index, "trips_after"), spec->trips_after, &value_time_range) &&
                 value_check(layout, equipment_key(index, "resets_after"), spec->resets_after, &value_time_range) &&
                 value_copy_names(layout, spec->closes, &layout->draft->equipment[index].closes);
    return added ? index : -1;
}

static bool add_beam(conveyor_layout *layout, int conveyor, eye_beam added)
{
    interlock_plan *plan = draft_interlock_of(layout, conveyor);
    if (plan && plan->beam_count == MOST_EYES_ON_A_CONVEYOR)
        return draft_refuse(layout, equipment_key(added.eye, "along"),
                            "'%s' passes the limit of %d photo-eyes; split it into several conveyors",
                            layout->equipment[conveyor].id, MOST_EYES_ON_A_CONVEYOR);
    eye_beam *beams = plan ? room_for_one_more(layout, plan->beams, plan->beam_count, sizeof *beams) : NULL;
    if (!beams)
        return false;
    int at = plan->beam_count++;
    for (; at > 0 && beams[at - 1].position > added.position; at--)
        beams[at] = beams[at - 1];
    beams[at] = added;
    plan->beams = beams;
    return true;
}

static bool close_by(conveyor_layout *layout, int eye, int closed)
{
    interlock_plan *plan = draft_interlock_of(layout, closed);
    return plan && draft_enlist(layout, &plan->closed_by, eye) &&
           draft_enlist(layout, &layout->equipment[eye].eye.closes, closed);
}

static bool wire_eye(conveyor_layout *layout, int index)
{
    mount place = layout->equipment[index].eye.place;
    const equipment_plan *host = &layout->equipment[place.conveyor];
    if (!add_beam(layout, place.conveyor, (eye_beam){index, place.position}) ||
        (host->interlock->twin >= 0 &&
         !add_beam(layout, host->interlock->twin, (eye_beam){index, host->conveyor.length - place.position})))
        return false;
    for (const char *const *id = layout->draft->equipment[index].closes; id && *id; id++) {
        int closed = conveyor_find(layout, *id);
        const equipment_plan *plan = closed >= 0 ? &layout->equipment[closed] : NULL;
        const tap_plan *tap = plan ? tap_of(plan) : NULL;
        if (!plan || plan->feeder_count == 0 || (tap && tap->kind != CONVEYOR_INDUCT))
            return draft_refuse(layout, equipment_key(index, "closes"),
                                "no link leads into '%s', so there is nothing to close; name an induct, or what a "
                                "source or divert feeds",
                                *id);
        if (!close_by(layout, index, closed))
            return false;
    }
    return true;
}

/* ---- Reversible conveyors ---- */

static bool check_reversible(conveyor_layout *layout, const conveyor_reverse_spec *spec, int forward)
{
    culprit blamed = equipment_key(layout->equipment_count, "of");
    if (forward < 0)
        return draft_refuse(layout, blamed, "'%s' is the reverse of '%s', which must come before it; move that up",
                            spec->id ? spec->id : "", spec->of ? spec->of : "");
    const equipment_plan *plan = &layout->equipment[forward];
    if (!is_conveyor(plan) || plan->conveyor.store || plan->conveyor.carrier || plan->conveyor.zone != NO_ZONE)
        return draft_refuse(layout, blamed, "'%s' cannot run backwards; name a belt or rollers that are no store",
                            plan->id);
    return !plan->interlock || draft_refuse(layout, blamed, "'%s' already runs both ways; remove this", plan->id);
}

static bool pair(conveyor_layout *layout, int index, int twin, const conveyor_reverse_spec *spec)
{
    interlock_plan *plan = draft_interlock_of(layout, index);
    if (!plan)
        return false;
    plan->twin = twin;
    plan->is_reverse = index > twin;
    plan->pause = spec->pause;
    plan->batch = spec->batch ? spec->batch : 1;
    return true;
}

int conveyor_add_reverse(conveyor_layout *layout, const conveyor_reverse_spec *spec)
{
    int forward = conveyor_find(layout, spec->of);
    if (!draft_is_open(layout) || !check_reversible(layout, spec, forward))
        return -1;
    int index = draft_add_equipment(layout, layout->equipment[forward].kind, spec->id, (conveyor_placement){0});
    if (index < 0)
        return -1;
    equipment_plan *plan = &layout->equipment[index];
    plan->lines = layout->equipment[forward].lines;
    plan->conveyor = layout->equipment[forward].conveyor;
    plan->conveyor.merge = NULL;
    bool added =
        value_check(layout, equipment_key(index, "pause"), spec->pause, &value_time_range) &&
        (spec->batch >= 0 || draft_refuse(layout, equipment_key(index, "batch"), "give a batch of at least 1")) &&
        draft_describe_merge(layout, index, &spec->merge) && pair(layout, index, forward, spec) &&
        pair(layout, forward, index, spec);
    return added ? index : -1;
}

bool draft_wire_interlocks(conveyor_layout *layout)
{
    for (int index = 0; index < layout->equipment_count; index++)
        if (layout->equipment[index].kind == KIND_EYE && !wire_eye(layout, index))
            return false;
    return true;
}
