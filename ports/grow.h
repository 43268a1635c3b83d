/* The kernel's one way to grow an array. */
#ifndef ROUSE_PORTS_GROW_H
#define ROUSE_PORTS_GROW_H

#include <stdbool.h>
#include <stddef.h>

/* Doubles the array whose pointer is at `array` until `needed` items fit. False, and no change, if memory is short. */
bool ports_grow(void *array, size_t *capacity, size_t needed, size_t item_size);

/* Makes room for `needed` items in a struct with the members `items` and `capacity`. */
#define PORTS_RESERVE(list, needed) \
    ((needed) <= (list)->capacity || ports_grow(&(list)->items, &(list)->capacity, needed, sizeof *(list)->items))

#endif
