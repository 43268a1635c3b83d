#include "library/conveyor/plant/memory.h"

#include "model/array.h"

#include <sanitizer/asan_interface.h>
#include <string.h>

void *pool_take(plant *site, pool *records, size_t size)
{
    void *record = records->spare;
    if (record) {
        ASAN_UNPOISON_MEMORY_REGION(record, size);
        memcpy(&records->spare, record, sizeof records->spare);
        return record;
    }
    record = arena_take(&site->memory, 1, size);
    if (!record)
        devs_fail_no_memory(site->sim);
    return record;
}

void pool_give(pool *records, void *record, size_t size)
{
    memcpy(record, &records->spare, sizeof records->spare);
    records->spare = record;
    ASAN_POISON_MEMORY_REGION(record, size);
}

void *scratch_push(plant *site, scratch *space, size_t size)
{
    if (space->count == space->capacity) {
        void *items = array_grow(space->items, space->count, &space->capacity, size);
        if (!items) {
            devs_fail_no_memory(site->sim);
            return NULL;
        }
        space->items = items;
    }
    return (char *)space->items + space->count++ * size;
}
