/* The future events: a calendar, with heaps for what does not fit it.
 *
 * Time is cut into buckets of one width. Entries up to the end of the open bucket are near: they are in a short sorted
 * list or, if that was full, in the near heap. Those within one turn of the ring lie unsorted in their buckets, and the
 * rest are in the far heap. The width follows the measured rate of events. A wrong width only fills one of the heaps,
 * so every operation stays O(log n), amortised, and the order never depends on it. A small set has no ring: all of it
 * is near.
 */
#ifndef ROUSE_DEVS_EVENT_SET_H
#define ROUSE_DEVS_EVENT_SET_H

#include "devs/event_heap.h"

enum {
    EVENT_CHUNK_ENTRIES = 15,
    EVENT_LIST_ENTRIES = 64
};

/* A bucket is a list of chunks, of which only the first may be partly filled. Chunk 0 is never used. */
typedef struct event_chunk {
    uint32_t next;
    event_entry entries[EVENT_CHUNK_ENTRIES];
} event_chunk;

typedef struct event_bucket {
    uint32_t chunk;
    uint32_t room; /* left in that chunk, which fills from its end */
} event_bucket;

typedef struct event_set {
    size_t listed;
    event_heap near;
    int64_t near_until; /* the last time that is near */
    size_t count;
    size_t pops_to_review;

    event_bucket *ring;
    uint64_t *occupied; /* a bit for each bucket */
    size_t ring_size;   /* a power of two, or 0 */
    int width_bits;
    struct {
        event_chunk *items;
        size_t capacity;
        uint32_t highest;
        uint32_t unused;
    } chunks;
    event_heap far;

    size_t review_pops; /* between the last review of the width and the next */
    int64_t review_time;

    event_entry list[EVENT_LIST_ENTRIES]; /* latest first */
} event_set;

/* A change returns false if memory is short. Entries are lost then, and the set must not be opened again. */

void event_set_init(event_set *set);
void event_set_free(event_set *set);

/* Removes all entries, and keeps the tuning. */
void event_set_clear(event_set *set);

/* Makes the next bucket near. Nothing may be near, and the set must not be empty. */
bool event_set_open(event_set *set);

bool event_set_push_later(event_set *set, event_entry entry);
bool event_set_review(event_set *set, int64_t now);

static inline bool event_set_push_near(event_set *set, event_entry entry)
{
    if (RARELY(set->listed == EVENT_LIST_ENTRIES))
        return event_heap_push(&set->near, entry);

    size_t place = set->listed++;
    for (; place > 0 && set->list[place - 1].time < entry.time; place--)
        set->list[place] = set->list[place - 1];
    for (; place > 0 && event_precedes(&set->list[place - 1], &entry); place--)
        set->list[place] = set->list[place - 1];
    set->list[place] = entry;
    return true;
}

static inline bool event_set_push(event_set *set, event_entry entry)
{
    set->count++;
    return entry.time <= set->near_until ? event_set_push_near(set, entry) : event_set_push_later(set, entry);
}

static inline bool event_set_first_is_in_heap(const event_set *set)
{
    return RARELY(set->near.count) &&
           (set->listed == 0 || event_precedes(set->near.items, &set->list[set->listed - 1]));
}

/* The first entry. NULL if the set is empty or needs event_set_open(). */
static inline const event_entry *event_set_first(const event_set *set)
{
    if (event_set_first_is_in_heap(set))
        return set->near.items;
    return set->listed ? &set->list[set->listed - 1] : NULL;
}

/* Removes the entry that event_set_first() gave. Entries with the same time stay within its sight. */
static inline bool event_set_pop(event_set *set)
{
    int64_t time = event_set_first_is_in_heap(set) ? event_heap_pop(&set->near).time : set->list[--set->listed].time;
    set->count--;
    return --set->pops_to_review > 0 || event_set_review(set, time);
}

#endif
