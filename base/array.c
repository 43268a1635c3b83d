#include "base/array.h"

#include <stdint.h>
#include <stdlib.h>

#define FIRST_CAPACITY 16

void *array_grow(void *items, size_t count, size_t *capacity, size_t size)
{
    if (count < *capacity)
        return items;
    if (count > SIZE_MAX / 2 / size)
        return NULL;

    size_t wanted = count < FIRST_CAPACITY ? FIRST_CAPACITY : 2 * count;
    void *grown = realloc(items, wanted * size);
    if (grown)
        *capacity = wanted;
    return grown;
}
