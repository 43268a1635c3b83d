/* Checks and copies breakdowns and shifts. */
#include "library/conveyor/layout/values.h"

#include <math.h>
#include <stdlib.h>

/* Shorter spells would only flood the run with events. */
static const double shortest_mean_life = 1e-3;

static int compare_starts(const void *first, const void *second)
{
    const conveyor_period *a = first;
    const conveyor_period *b = second;
    return (a->from > b->from) - (a->from < b->from);
}

/* Adds a shift to the periods of one day: as two, if it passes midnight. False if it is no shift. */
static bool add_shift(conveyor_period shift, conveyor_period *periods, int *count)
{
    double end = shift.to < shift.from ? shift.to + SECONDS_PER_DAY : shift.to;
    if (!(shift.from >= 0 && shift.from < SECONDS_PER_DAY && shift.to >= 0 && end > shift.from &&
          end <= shift.from + SECONDS_PER_DAY))
        return false;
    periods[(*count)++] = (conveyor_period){shift.from, fmin(end, SECONDS_PER_DAY)};
    if (end > SECONDS_PER_DAY)
        periods[(*count)++] = (conveyor_period){0, shift.to < shift.from ? shift.to : end - SECONDS_PER_DAY};
    return true;
}

static bool copy_shifts(conveyor_layout *layout, int index, const conveyor_period *shifts, downtime_plan *plan)
{
    culprit blamed = equipment_key(index, "shifts");
    size_t count = 0;
    while (shifts && (shifts[count].from != 0 || shifts[count].to != 0))
        count++;
    if (count == 0)
        return true;
    conveyor_period *periods = draft_take(layout, 2 * count, sizeof *periods);
    if (!periods)
        return false;
    for (size_t at = 0; at < count; at++)
        if (!add_shift(shifts[at], periods, &plan->shift_count))
            return draft_refuse(layout, blamed,
                                "a shift runs from %g h to %g h; begin it before 24 h, and end it within a day",
                                shifts[at].from / SECONDS_PER_HOUR, shifts[at].to / SECONDS_PER_HOUR);
    qsort(periods, (size_t)plan->shift_count, sizeof *periods, compare_starts);
    for (int at = 1; at < plan->shift_count; at++)
        if (periods[at].from < periods[at - 1].to)
            return draft_refuse(layout, blamed, "two shifts overlap at %g h; end one before the other begins",
                                periods[at].from / SECONDS_PER_HOUR);
    plan->shifts = periods;
    return true;
}

static bool copy_breakdowns(conveyor_layout *layout, int index, const conveyor_downtime_spec *spec, downtime_plan *plan)
{
    culprit life = equipment_key(index, "fails_after");
    if (!value_copy_time(layout, life, &spec->fails_after, &plan->fails_after) ||
        !value_copy_time(layout, equipment_key(index, "repair"), &spec->repair, &plan->repair))
        return false;
    return rouse_mean(&plan->fails_after) >= shortest_mean_life ||
           draft_refuse(layout, life, "it would never work; give fails_after a mean of at least %g s",
                        shortest_mean_life);
}

bool draft_describe_downtime(conveyor_layout *layout, int index, const conveyor_downtime_spec *spec)
{
    downtime_plan plan = {.breaks_down = spec->breaks_down};
    if (!copy_shifts(layout, index, spec->shifts, &plan) ||
        (plan.breaks_down && !copy_breakdowns(layout, index, spec, &plan)))
        return false;
    if (!plan.breaks_down && plan.shift_count == 0)
        return true;
    layout->equipment[index].downtime = draft_copy(layout, &plan, 1, sizeof plan);
    return layout->equipment[index].downtime != NULL;
}
