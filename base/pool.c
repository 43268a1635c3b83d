#include "base/pool.h"

#include <sanitizer/asan_interface.h>
#include <string.h>

void *pool_take_from(pool *records, arena *memory, size_t size)
{
    void *record = records->spare;
    if (!record)
        return arena_take(memory, 1, size);
    ASAN_UNPOISON_MEMORY_REGION(record, size);
    memcpy(&records->spare, record, sizeof records->spare);
    return record;
}

void pool_give(pool *records, void *record, size_t size)
{
    memcpy(record, &records->spare, sizeof records->spare);
    records->spare = record;
    ASAN_POISON_MEMORY_REGION(record, size);
}
