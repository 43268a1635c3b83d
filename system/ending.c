/* Whether a system would come to an end by itself. */
#include "system/reading.h"

/* A part on a circle of couplings for entities, or -1. Parts that nothing leads to are taken away until none is left.
 */
static int part_on_circle(const system_plan *plan)
{
    int feeder[MOST_PARTS];
    bool is_gone[MOST_PARTS] = {false};
    int left = -1;
    for (bool has_shrunk = true; has_shrunk;) {
        for (int at = 0; at < plan->structure.part_count; at++)
            feeder[at] = -1;
        for (const coupling_plan *each = plan->ends; each < plan->ends + plan->structure.coupling_count; each++)
            if (each->from && each->to && !is_gone[each->from->part])
                feeder[each->to->part] = each->from->part;
        has_shrunk = false;
        left = -1;
        for (int at = 0; at < plan->structure.part_count; at++) {
            has_shrunk |= !is_gone[at] && feeder[at] < 0;
            is_gone[at] = feeder[at] < 0;
            left = is_gone[at] ? left : at;
        }
    }
    for (int step = 0; left >= 0 && step < plan->structure.part_count; step++)
        left = feeder[left];
    return left;
}

static bool find_endless(const system_plan *plan, const char *prefix, char *reason, size_t size)
{
    for (int at = 0; at < plan->structure.part_count; at++) {
        const rouse_part *part = &plan->parts[at];
        char text[300];
        if (plan->plans[at].inner) {
            snprintf(text, sizeof text, "%.190s%.100s.", prefix, part->name);
            if (find_endless(plan->plans[at].inner, text, reason, size))
                return true;
        } else if (part->kind->is_endless && part->kind->is_endless(&part->model, text, sizeof text)) {
            snprintf(reason, size, "the system has no `until`, and in its part '%s%s' %s", prefix, part->name, text);
            return true;
        }
    }
    int circling = part_on_circle(plan);
    if (circling >= 0)
        snprintf(reason, size, "the system has no `until`, and its couplings lead from '%s%s' back to it", prefix,
                 plan->parts[circling].name);
    return circling >= 0;
}

bool system_is_endless(const rouse_model *model, char *reason, size_t size)
{
    return find_endless(model->description, "", reason, size);
}
