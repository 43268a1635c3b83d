/* Finds what was made earlier from the same key, in constant time. A key is a run of 64-bit words or of pointers. */
#ifndef TRAFFIC_MEMO_H
#define TRAFFIC_MEMO_H

#include <stdbool.h>
#include <stddef.h>

/* The zero value is an empty memo. */
typedef struct memo {
    struct memo_slot *slots;
    size_t capacity; /* 0 or a power of two, and at least twice `count` */
    size_t count;
} memo;

/* NULL if there is nothing. `size` is in bytes, and below 4 GB. */
const void *memo_find(const memo *table, const void *key, size_t size);

/* The key must be new, and is borrowed. False if memory is short. */
bool memo_put(memo *table, const void *key, size_t size, const void *value);

void memo_release(memo *table);

#endif
