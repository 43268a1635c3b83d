/* Arrays that grow at the end. */
#ifndef BASE_ARRAY_H
#define BASE_ARRAY_H

#include <stdbool.h>
#include <stddef.h>

/* Makes room for `needed` items in the array `items`, which may move. False, and no change, if memory is short.
 * An array begins as NULL with no capacity, and ends with free(). The arguments may be evaluated twice. */
#define ARRAY_RESERVE(items, capacity, needed) \
    ((size_t)(needed) <= (capacity) || array_reserve(&(items), &(capacity), needed, sizeof(__typeof__(*(items)))))

/* The same, but the items that it adds are zero. */
#define ARRAY_RESERVE_ZEROED(items, capacity, needed) \
    ((size_t)(needed) <= (capacity) ||                \
     array_reserve_zeroed(&(items), &(capacity), needed, sizeof(__typeof__(*(items)))))

/* For items of no known type. `array` is the address of the pointer to them. */
bool array_reserve(void *array, size_t *capacity, size_t needed, size_t size);
bool array_reserve_zeroed(void *array, size_t *capacity, size_t needed, size_t size);

#endif
