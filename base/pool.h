/* Records of one size, taken from an arena and recycled. */
#ifndef BASE_POOL_H
#define BASE_POOL_H

#include "base/arena.h"

/* The zero value is an empty pool. */
typedef struct pool {
    void *spare;
} pool;

/* A record with no defined content, or NULL if memory is short. */
void *pool_take_from(pool *records, arena *memory, size_t size);

/* AddressSanitizer reports any later use of the record. */
void pool_give(pool *records, void *record, size_t size);

#endif
