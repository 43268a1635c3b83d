/* Checks and copies breakdowns and shifts. */
#include "library/conveyor/layout/values.h"

/* Shorter spells would only flood the run with events. */
static const double shortest_mean_life = 1e-3;

static bool copy_shifts(conveyor_layout *layout, int index, const conveyor_period *shifts, downtime_plan *plan)
{
    double free_from = 0;
    for (const conveyor_period *shift = shifts; shift && (shift->from != 0 || shift->to != 0); shift++) {
        if (!(shift->from >= free_from && shift->to > shift->from && shift->to <= SECONDS_PER_DAY))
            return draft_refuse(layout, equipment_key(index, "shifts"),
                                "a shift runs from %g h to %g h; give them in order, from 0 h to 24 h, and split one "
                                "that passes midnight",
                                shift->from / SECONDS_PER_HOUR, shift->to / SECONDS_PER_HOUR);
        free_from = shift->to;
        plan->shift_count++;
    }
    if (plan->shift_count > 0)
        plan->shifts = draft_copy(layout, shifts, (size_t)plan->shift_count, sizeof *shifts);
    return plan->shift_count == 0 || plan->shifts;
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
