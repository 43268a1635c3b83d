#include "library/conveyor/plant/memory.h"

#include "base/array.h"

void *pool_take(plant *site, pool *records, size_t size)
{
    void *record = pool_take_from(records, &site->memory, size);
    if (!record)
        devs_fail_no_memory(site->sim);
    return record;
}

void *scratch_push(plant *site, scratch *space, size_t size)
{
    if (space->count == space->capacity && !array_reserve(&space->items, &space->capacity, space->count + 1, size)) {
        devs_fail_no_memory(site->sim);
        return NULL;
    }
    return (char *)space->items + space->count++ * size;
}
