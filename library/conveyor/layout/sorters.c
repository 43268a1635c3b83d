/* Adds sorters and their taps. A tap is a station in the graph of links; the sorter itself has no links. */
#include "base/text.h"
#include "library/conveyor/layout/values.h"

#include <limits.h>

static bool check_cells(conveyor_layout *layout, int index, const conveyor_sorter_spec *spec)
{
    const sorter_plan *sorter = &layout->equipment[index].sorter;
    culprit blamed = equipment_key(index, "cell");
    if (spec->cell == 0)
        return true;
    if (!value_check(layout, blamed, spec->cell, &value_length_range))
        return false;
    micrometres cell = to_micrometres(spec->cell);
    micrometres whole = (sorter->length + cell - 1) / cell * cell;
    return !spec->loop || whole == sorter->length ||
           draft_refuse(layout, blamed, "a loop holds a whole number of cells; make its length %.10g m, or change cell",
                        to_metres(whole));
}

static bool check_overflow(conveyor_layout *layout, int index, const conveyor_sorter_spec *spec)
{
    bool has_overflow = value_count_choices(spec->overflow) > 0;
    if (spec->tries < 0 || (spec->tries > 0 && !has_overflow))
        return draft_refuse(layout, equipment_key(index, "tries"),
                            "tries needs a number from 1, and a sink for loads that have none left; add overflow");
    if (has_overflow && spec->loop && spec->tries == 0)
        return draft_refuse(layout, equipment_key(index, "overflow"),
                            "on a loop, loads would go round for ever and never overflow; add tries");
    return value_copy_choices(layout, equipment_key(index, "overflow"), spec->overflow,
                              &layout->draft->equipment[index].to);
}

int conveyor_add_sorter(conveyor_layout *layout, const conveyor_sorter_spec *spec)
{
    int index = draft_add_equipment(layout, KIND_SORTER, spec->id, spec->at);
    if (index < 0 || !value_check(layout, equipment_key(index, "length"), spec->length, &value_length_range) ||
        !value_check(layout, equipment_key(index, "speed"), spec->speed, &value_speed_range) ||
        !value_check(layout, equipment_key(index, "gap"), spec->gap, &value_spacing_range))
        return -1;
    sorter_plan *sorter = &layout->equipment[index].sorter;
    *sorter = (sorter_plan){.length = to_micrometres(spec->length),
                            .gap = to_micrometres(spec->gap),
                            .speed = spec->speed * MICROMETRES_PER_METRE,
                            .is_loop = spec->loop,
                            .tries = spec->tries ? spec->tries : INT_MAX};
    if (!check_cells(layout, index, spec) || !check_overflow(layout, index, spec) ||
        !draft_describe_downtime(layout, index, &spec->downtime))
        return -1;
    sorter->cell = to_micrometres(spec->cell);
    return index;
}

bool draft_mount(conveyor_layout *layout, int index, const char *along, double position, mount *found)
{
    found->conveyor = conveyor_find(layout, along);
    if (found->conveyor < 0 || found->conveyor == index)
        return draft_refuse(layout, equipment_key(index, "along"), "it lies along '%s', which must come before it; %s",
                            along ? along : "", "move that up, or correct the name");
    const equipment_plan *host = &layout->equipment[found->conveyor];
    bool is_eye = layout->equipment[index].kind == KIND_EYE;
    if (is_eye && !is_conveyor(host))
        return draft_refuse(layout, equipment_key(index, "along"), "'%s' is a %s; name a belt or rollers", along,
                            equipment_kind_name(host));
    if (!is_eye && host->kind != KIND_SORTER)
        return draft_refuse(layout, equipment_key(index, "along"),
                            "'%s' is a %s; it needs a belt that never stops for it, so give that one kind: sorter",
                            along, equipment_kind_name(host));
    double length = to_metres(is_eye ? host->conveyor.length : host->sorter.length);
    if (!(position >= 0 && position < length + 0.5 / MICROMETRES_PER_METRE))
        return draft_refuse(layout, equipment_key(index, "position"),
                            "it lies at %.10g m along '%s'; give a position from 0 to its length of %.10g m", position,
                            along, length);
    found->position = to_micrometres(position);
    return true;
}

static bool describe_scanner(conveyor_layout *layout, int index, const conveyor_tap_spec *spec, tap_plan *tap)
{
    culprit blamed = equipment_key(index, "no_read");
    if (!(spec->no_read >= 0 && spec->no_read <= 1))
        return draft_refuse(layout, blamed, "no_read is %g; give a share, such as 2%%", spec->no_read);
    bool goes_round = layout->equipment[tap->place.conveyor].sorter.is_loop && spec->no_read < 1;
    if (spec->no_read > 0 && !spec->no_read_to && !goes_round)
        return draft_refuse(
            layout, blamed,
            "a load that it cannot read is scanned again only on a loop, and if some scans succeed; add no_read_to");
    tap->no_read = spec->no_read;
    return !spec->no_read_to || value_copy_choices(layout, blamed, CONVEYOR_CHOICES({.name = spec->no_read_to}),
                                                   &layout->draft->equipment[index].branch);
}

static bool describe_tap(conveyor_layout *layout, int index, const conveyor_tap_spec *spec)
{
    machine_plan *station = &layout->equipment[index].machine;
    if ((unsigned)spec->kind > CONVEYOR_INDUCT)
        return draft_refuse(layout, equipment_key(index, "kind"), "its kind is unknown; give a conveyor_tap_kind");
    tap_plan *tap = draft_take(layout, 1, sizeof *tap);
    if (!tap)
        return false;
    tap->kind = spec->kind;
    station->tap = layout->draft->equipment[index].tap = tap;
    bool is_timed = rouse_highest(&spec->time) > 0 || spec->downtime.breaks_down || spec->downtime.shifts;
    if ((spec->kind != CONVEYOR_INDUCT && is_timed) ||
        (spec->kind != CONVEYOR_SCANNER && (spec->no_read != 0 || spec->no_read_to)))
        return draft_refuse(layout, equipment_key(index, NULL),
                            "only an induct has a time or downtime, and only a scanner has no-reads; remove that");
    return draft_mount(layout, index, spec->along, spec->position, &tap->place) &&
           value_copy_time(layout, equipment_key(index, "time"), &spec->time, &station->time) &&
           draft_describe_downtime(layout, index, &spec->downtime) && describe_scanner(layout, index, spec, tap);
}

int conveyor_add_tap(conveyor_layout *layout, const conveyor_tap_spec *spec)
{
    int index = draft_add_equipment(layout, KIND_STATION, spec->id, (conveyor_placement){0});
    return index >= 0 && describe_tap(layout, index, spec) ? index : -1;
}

int draft_end_of_sorter(conveyor_layout *layout, int sorter, conveyor_tap_kind kind)
{
    const equipment_plan *plan = &layout->equipment[sorter];
    bool is_start = kind == CONVEYOR_INDUCT;
    conveyor_tap_spec spec = {.id = text_format(&layout->draft->memory, "%s.%s", plan->id, is_start ? "start" : "end"),
                              .kind = kind,
                              .along = plan->id,
                              .position = is_start ? 0 : to_metres(plan->sorter.length)};
    if (!spec.id) {
        draft_no_memory(layout);
        return -1;
    }
    int known = conveyor_find(layout, spec.id);
    const tap_plan *tap = known >= 0 ? tap_of(&layout->equipment[known]) : NULL;
    return tap && tap->kind == kind && tap->place.conveyor == sorter ? known : conveyor_add_tap(layout, &spec);
}
