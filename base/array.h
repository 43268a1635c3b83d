/* Arrays that grow at the end. */
#ifndef BASE_ARRAY_H
#define BASE_ARRAY_H

#include <stddef.h>

/* Makes room for one more item after the first `count`, and returns the array, which may have moved. If memory is
 * short it returns NULL, and `items` stands. An array begins as NULL with no capacity, and ends with free(). */
void *array_grow(void *items, size_t count, size_t *capacity, size_t size);

#endif
