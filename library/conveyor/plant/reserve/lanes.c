#include "library/conveyor/plant/reserve/lanes.h"

#include "library/conveyor/plant/reserve/zones.h"

static bool can_tangle(const equipment *place)
{
    if (place->kind != KIND_BELT || place->lines == 1)
        return false;
    const conveyor_layout *layout = place->plant->layout;
    return lines_covered(place->plan, layout->class_widths[layout->class_count - 1]) > 1;
}

bool lanes_can_tangle(const plant *site)
{
    for (int at = 0; at < site->equipment_count; at++)
        if (can_tangle(&site->equipment[at]))
            return true;
    return false;
}

/* Returns whether the gap has changed. A store keeps its own, on which its capacity depends. */
static bool widen_gap(const plant *site, equipment *place)
{
    if (!can_tangle(place) || place->is_store)
        return false;
    double before = place->gap;
    for (int at = 0; at < place->plan->exit_count; at++) {
        const equipment *next = &site->equipment[place->plan->exits[at].to];
        if (next->kind == KIND_BELT)
            place->gap = greater(place->gap, next->gap);
    }
    return place->gap > before;
}

/* Loads that lie side by side may need the same line next, or room that only the one beside them can make. */
static bool must_keep_lanes(const plant *site, const equipment *place)
{
    for (int at = 0; at < place->plan->exit_count; at++) {
        const equipment *next = &site->equipment[place->plan->exits[at].to];
        if (!is_machine(next) && next->plan->conveyor.line_width != place->plan->conveyor.line_width)
            return true;
    }
    return false;
}

/* Loads must ask for a belt in time to keep its widened gap. */
static void look_ahead(const plant *site, equipment *place)
{
    for (int at = 0; at < place->plan->exit_count; at++) {
        const equipment *next = &site->equipment[place->plan->exits[at].to];
        if (can_tangle(next) && next->accel != INFINITY && place->accel != INFINITY)
            place->ahead.gap = greater(place->ahead.gap, next->gap);
    }
}

void lanes_set_up(plant *site)
{
    int count = site->equipment_count;
    /* Sweeps both ways, since a chain of belts may be listed from either end. */
    for (bool has_changed = true, backward = true; has_changed; backward = !backward) {
        has_changed = false;
        for (int step = 0; step < count; step++)
            has_changed |= widen_gap(site, &site->equipment[backward ? count - 1 - step : step]);
    }
    for (equipment *place = site->equipment; place < site->equipment + count; place++) {
        look_ahead(site, place);
        record_of(place)->keeps_lanes = can_tangle(place) && !place->is_store && must_keep_lanes(site, place);
    }
}

void lanes_judge(const load *item, way *path)
{
    hindrance why = path->verdict.why;
    if (!record_of(path->to)->keeps_lanes || item->goes_regardless || (why != CLEAR && why != HINDRANCE_SPEED))
        return;
    for (int line = path->line; line < path->line + path->lines; line++) {
        const leg *last = path->to->line[line].last;
        if (last && (last->line != path->line || last->lines != path->lines)) {
            path->verdict =
                (verdict){.why = HINDRANCE_TURN, .retry = DEVS_NEVER, .blockers = {last->load}, .blocker_count = 1};
            return;
        }
    }
}
