#include "ports/grow.h"

#include "ports/hints.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum {
    FIRST_CAPACITY = 32
};

NOT_INLINED bool ports_grow(void *array, size_t *capacity, size_t needed, size_t item_size)
{
    if (needed > SIZE_MAX / 2 / item_size)
        return false;

    size_t larger = *capacity ? *capacity : FIRST_CAPACITY;
    while (larger < needed)
        larger *= 2;

    void *items;
    memcpy(&items, array, sizeof items);
    items = realloc(items, larger * item_size);
    if (!items)
        return false;

    memcpy(array, &items, sizeof items);
    *capacity = larger;
    return true;
}
