/* Checks the rules of merges, and ranks their feeders. */
#include "library/conveyor/layout/values.h"

static bool check_keys(conveyor_layout *layout, int index, const conveyor_merge_spec *spec)
{
    if ((unsigned)spec->rule > CONVEYOR_SLUG)
        return draft_refuse(layout, equipment_key(index, "merge"), "its rule is unknown; give a conveyor_merge_rule");
    if (spec->rule != CONVEYOR_PRIORITY && (spec->lookahead != 0 || value_count_names(spec->priority) > 0)) {
        const char *key = spec->lookahead != 0 ? "lookahead" : "priority";
        return draft_refuse(layout, equipment_key(index, key), "%s needs merge: priority; add that, or remove it", key);
    }
    if (spec->rule != CONVEYOR_SLUG && spec->slug != 0)
        return draft_refuse(layout, equipment_key(index, "slug"), "slug needs merge: slug; add that, or remove it");
    if (spec->rule == CONVEYOR_SLUG && spec->slug < 1)
        return draft_refuse(layout, equipment_key(index, "merge"), "a slug needs a size; add it, as in slug: 5");
    return value_check(layout, equipment_key(index, "lookahead"), spec->lookahead, &value_time_range) &&
           value_check(layout, equipment_key(index, "switch_over"), spec->switch_over, &value_time_range);
}

bool draft_describe_merge(conveyor_layout *layout, int index, const conveyor_merge_spec *spec)
{
    equipment_draft *lists = &layout->draft->equipment[index];
    if (!check_keys(layout, index, spec))
        return false;
    if (spec->rule == CONVEYOR_FIRST_COME && spec->switch_over == 0)
        return true;
    merge_plan merge = {spec->rule, spec->slug ? spec->slug : 1, spec->lookahead, spec->switch_over, NULL};
    layout->equipment[index].conveyor.merge = lists->merge = draft_copy(layout, &merge, 1, sizeof merge);
    return lists->merge && value_copy_names(layout, spec->priority, &lists->priority);
}

static bool rank_feeders_of(conveyor_layout *layout, int index)
{
    const equipment_draft *lists = &layout->draft->equipment[index];
    int count = layout->equipment[index].feeder_count;
    if (count < 2)
        return draft_refuse(layout, equipment_key(index, lists->merge->rule ? "merge" : "switch_over"),
                            "nothing merges here; put the rule on the conveyor that several links lead into");
    layout_link *ranked = draft_copy(layout, lists->feeders, (size_t)count, sizeof *ranked);
    if (!ranked)
        return false;
    for (int rank = 0; rank < value_count_names(lists->priority); rank++) {
        int feeder = conveyor_find(layout, lists->priority[rank]);
        int at = rank;
        while (at < count && ranked[at].from != feeder)
            at++;
        if (at >= count)
            return draft_refuse(layout, equipment_key(index, "priority"),
                                "'%s' does not feed it, or is named twice; name each feeder once",
                                lists->priority[rank]);
        for (layout_link found = ranked[at]; at > rank; ranked[--at] = found)
            ranked[at] = ranked[at - 1];
    }
    for (int rank = 0; rank < count; rank++)
        draft_exit_of(layout, &ranked[rank])->rank = rank;
    lists->merge->feeders = ranked;
    return true;
}

bool draft_rank_feeders(conveyor_layout *layout)
{
    for (int index = 0; index < layout->equipment_count; index++)
        if (layout->draft->equipment[index].merge && !rank_feeders_of(layout, index))
            return false;
    return true;
}
