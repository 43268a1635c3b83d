#include "base/array.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define FIRST_CAPACITY 16

bool array_reserve(void *array, size_t *capacity, size_t needed, size_t size)
{
    if (needed <= *capacity)
        return true;
    if (needed > SIZE_MAX / 2 / size)
        return false;

    size_t wanted = *capacity < FIRST_CAPACITY ? FIRST_CAPACITY : 2 * *capacity;
    wanted = wanted < needed ? needed : wanted;
    void *items;
    memcpy((void *)&items, array, sizeof items);
    items = realloc(items, wanted * size);
    if (!items)
        return false;

    memcpy(array, (void *)&items, sizeof items);
    *capacity = wanted;
    return true;
}

bool array_reserve_zeroed(void *array, size_t *capacity, size_t needed, size_t size)
{
    size_t known = *capacity;
    if (needed <= known)
        return true;
    if (!array_reserve(array, capacity, needed, size))
        return false;

    char *items;
    memcpy((void *)&items, array, sizeof items);
    memset(items + known * size, 0, (*capacity - known) * size);
    return true;
}
