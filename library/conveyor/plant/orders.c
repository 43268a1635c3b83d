#include "library/conveyor/plant/orders.h"

const batch_plan *orders_batch_of(const source_plan *plan, uint64_t ordinal)
{
    ordinal %= plan->scheduled;
    int low = 0;
    int high = plan->batch_count - 1;
    while (low < high) {
        int middle = high - (high - low) / 2;
        if (plan->schedule[middle].first <= ordinal)
            low = middle;
        else
            high = middle - 1;
    }
    return &plan->schedule[low];
}

bool orders_allow_call(const equipment *sink, const load *item)
{
    if (!item->batch || item->batch->machine < 0)
        return true;
    return item->is_opening_stock ? item->batch->machine == index_of(sink) : item->batch == sink->machine.batch;
}

void orders_settle(plant *site, const load *item)
{
    if (item->batch->machine < 0 || item->is_opening_stock)
        return;
    equipment *sink = &site->equipment[item->batch->machine];
    const batch_plan **current = &sink->machine.batch;
    site->settled[item->batch->number]++;
    while (*current && site->settled[(*current)->number] == (*current)->count) {
        *current = (*current)->next;
        chain_append(&site->calling, &sink->calling);
    }
}
