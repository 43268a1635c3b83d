#include "library/traffic/scenario/memo.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum {
    FIRST_CAPACITY = 64
};

typedef struct memo_slot {
    const void *key; /* NULL in a free slot */
    const void *value;
    uint32_t size, hash;
} memo_slot;

static uint32_t hash_of(const unsigned char *key, size_t size)
{
    uint64_t hash = size;
    for (size_t at = 0; at + sizeof(uintptr_t) <= size; at += sizeof(uintptr_t)) {
        uintptr_t word;
        memcpy(&word, key + at, sizeof word);
        hash = (hash ^ word) * UINT64_C(0x9E3779B97F4A7C15);
        hash ^= hash >> 32;
    }
    return (uint32_t)hash;
}

/* The slot that holds the key of `wanted`, or the free one where it belongs. */
static memo_slot *slot_for(const memo *table, const memo_slot *wanted)
{
    size_t mask = table->capacity - 1;
    for (size_t at = wanted->hash & mask;; at = (at + 1) & mask) {
        memo_slot *slot = &table->slots[at];
        if (!slot->key || (slot->hash == wanted->hash && slot->size == wanted->size &&
                           memcmp(slot->key, wanted->key, wanted->size) == 0))
            return slot;
    }
}

static bool grow(memo *table)
{
    memo larger = {.capacity = table->capacity ? 2 * table->capacity : FIRST_CAPACITY, .count = table->count};
    larger.slots = calloc(larger.capacity, sizeof *larger.slots);
    if (!larger.slots)
        return false;
    for (size_t at = 0; at < table->capacity; at++)
        if (table->slots[at].key)
            *slot_for(&larger, &table->slots[at]) = table->slots[at];
    free(table->slots);
    *table = larger;
    return true;
}

const void *memo_find(const memo *table, const void *key, size_t size)
{
    if (table->count == 0)
        return NULL;
    return slot_for(table, &(memo_slot){key, NULL, (uint32_t)size, hash_of(key, size)})->value;
}

bool memo_put(memo *table, const void *key, size_t size, const void *value)
{
    if (2 * table->count >= table->capacity && !grow(table))
        return false;
    memo_slot entry = {key, value, (uint32_t)size, hash_of(key, size)};
    *slot_for(table, &entry) = entry;
    table->count++;
    return true;
}

void memo_release(memo *table)
{
    free(table->slots);
    *table = (memo){0};
}
