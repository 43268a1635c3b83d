#include "devs/event_set.h"

#include <stdlib.h>
#include <string.h>

enum {
    WORD_BITS = 64,
    SMALL_SET = 48,     /* up to here, the list alone is faster */
    BUCKET_EVENTS = 24, /* what a bucket should hold when it opens */
    RING_SPAN = 8,      /* one turn of the ring, in mean waits of an entry */
    MIN_RING = WORD_BITS,
    MAX_RING = 1 << 16, /* bounds the search for an occupied bucket */
    MIN_REVIEW_POPS = 512,
    MAX_WIDTH_BITS = 62
};

#define NO_BUCKET INT64_MAX

void event_set_init(event_set *set)
{
    *set = (event_set){.near_until = INT64_MAX, .pops_to_review = MIN_REVIEW_POPS, .review_pops = MIN_REVIEW_POPS};
}

void event_set_free(event_set *set)
{
    free(set->near.items);
    free(set->far.items);
    free(set->ring);
    free(set->occupied);
    free(set->chunks.items);
}

void event_set_clear(event_set *set)
{
    set->count = 0;
    set->listed = 0;
    set->near.count = 0;
    set->far.count = 0;
    set->chunks.highest = 0;
    set->chunks.unused = 0;
    if (set->ring_size) {
        memset(set->ring, 0, set->ring_size * sizeof *set->ring);
        memset(set->occupied, 0, set->ring_size / WORD_BITS * sizeof *set->occupied);
    }
}

/* ---- The ring ---- */

static int64_t open_bucket(const event_set *set)
{
    return set->near_until >> set->width_bits;
}

static void set_open_bucket(event_set *set, int64_t bucket)
{
    set->near_until = bucket << set->width_bits | ((INT64_C(1) << set->width_bits) - 1);
}

static size_t place_in_ring(const event_set *set, int64_t bucket)
{
    return (size_t)bucket & (set->ring_size - 1);
}

static bool add_chunk(event_set *set, size_t place)
{
    uint32_t chunk = set->chunks.unused;
    if (chunk)
        set->chunks.unused = set->chunks.items[chunk].next;
    else if (PORTS_RESERVE(&set->chunks, (size_t)set->chunks.highest + 2))
        chunk = ++set->chunks.highest;
    else
        return false;

    set->chunks.items[chunk].next = set->ring[place].chunk;
    set->ring[place] = (event_bucket){chunk, EVENT_CHUNK_ENTRIES};
    set->occupied[place / WORD_BITS] |= UINT64_C(1) << place % WORD_BITS;
    return true;
}

bool event_set_push_later(event_set *set, event_entry entry)
{
    int64_t number = entry.time >> set->width_bits;
    if (number - open_bucket(set) >= (int64_t)set->ring_size)
        return event_heap_push(&set->far, entry);

    size_t place = place_in_ring(set, number);
    event_bucket *bucket = &set->ring[place];
    if (bucket->room == 0 && !add_chunk(set, place))
        return false;

    set->chunks.items[bucket->chunk].entries[--bucket->room] = entry;
    return true;
}

static bool make_bucket_near(event_set *set, size_t place)
{
    event_bucket bucket = set->ring[place];
    set->ring[place] = (event_bucket){0};
    set->occupied[place / WORD_BITS] &= ~(UINT64_C(1) << place % WORD_BITS);

    while (bucket.chunk) {
        event_chunk *chunk = &set->chunks.items[bucket.chunk];
        for (size_t i = EVENT_CHUNK_ENTRIES; i-- > bucket.room;) {
            if (!event_set_push_near(set, chunk->entries[i]))
                return false;
        }
        uint32_t next = chunk->next;
        chunk->next = set->chunks.unused;
        set->chunks.unused = bucket.chunk;
        bucket = (event_bucket){next, 0};
    }
    return true;
}

/* The ring must hold an entry. */
static int64_t next_occupied_bucket(const event_set *set)
{
    int64_t bucket = open_bucket(set) + 1;
    for (;;) {
        size_t place = place_in_ring(set, bucket);
        uint64_t ahead = set->occupied[place / WORD_BITS] >> place % WORD_BITS;
        if (ahead)
            return bucket + __builtin_ctzll(ahead);
        bucket += (int64_t)(WORD_BITS - place % WORD_BITS);
    }
}

bool event_set_open(event_set *set)
{
    int64_t in_ring = set->count > set->far.count ? next_occupied_bucket(set) : NO_BUCKET;
    int64_t in_far = set->far.count ? set->far.items[0].time >> set->width_bits : NO_BUCKET;
    set_open_bucket(set, in_ring < in_far ? in_ring : in_far);

    while (set->far.count && set->far.items[0].time <= set->near_until) {
        if (!event_set_push_near(set, event_heap_pop(&set->far)))
            return false;
    }
    return in_ring > in_far || make_bucket_near(set, place_in_ring(set, in_ring));
}

/* ---- Tuning ---- */

static size_t fitting_ring_size(size_t count)
{
    if (count <= SMALL_SET)
        return 0;

    size_t size = MIN_RING;
    while (size < MAX_RING && size * BUCKET_EVENTS < count * RING_SPAN)
        size *= 2;
    return size;
}

static int fitting_width_bits(const event_set *set, int64_t now)
{
    double events = (double)set->count * RING_SPAN / 2 / MAX_RING;
    if (events < BUCKET_EVENTS)
        events = BUCKET_EVENTS;

    double width = events * (double)(now - set->review_time) / (double)set->review_pops;
    int bits = 0;
    while (bits < MAX_WIDTH_BITS && (double)(INT64_C(2) << bits) <= width)
        bits++;
    return bits;
}

/* Tolerates a factor of two, so that a rate on a boundary does not rebuild the set at every review. */
static bool fits(const event_set *set, size_t ring_size, int width_bits, int64_t now)
{
    if (set->ring_size == 0)
        return ring_size == 0;
    if (ring_size == 0)
        return set->count > SMALL_SET / 2;

    bool opened_far_ahead = open_bucket(set) - (now >> set->width_bits) > (int64_t)set->ring_size;
    return !opened_far_ahead && abs(width_bits - set->width_bits) <= 1 && ring_size <= set->ring_size * 2 &&
           set->ring_size <= ring_size * 2;
}

static bool push_all(event_set *set, const event_entry *entries, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (!event_set_push(set, entries[i]))
            return false;
    }
    return true;
}

static bool copy_entries(event_set *to, const event_set *from)
{
    for (size_t place = 0; place < from->ring_size; place++) {
        for (event_bucket bucket = from->ring[place]; bucket.chunk;) {
            const event_chunk *chunk = &from->chunks.items[bucket.chunk];
            if (!push_all(to, chunk->entries + bucket.room, EVENT_CHUNK_ENTRIES - bucket.room))
                return false;
            bucket = (event_bucket){chunk->next, 0};
        }
    }
    return push_all(to, from->list, from->listed) && push_all(to, from->near.items, from->near.count) &&
           push_all(to, from->far.items, from->far.count);
}

static bool add_ring(event_set *set, size_t ring_size, int width_bits, int64_t now)
{
    set->ring = calloc(ring_size, sizeof *set->ring);
    set->occupied = calloc(ring_size / WORD_BITS, sizeof *set->occupied);
    if (!set->ring || !set->occupied)
        return false;

    set->ring_size = ring_size;
    set->width_bits = width_bits;
    set_open_bucket(set, now >> width_bits);
    return true;
}

static bool rebuild(event_set *set, size_t ring_size, int width_bits, int64_t now)
{
    event_set old = *set;
    event_set_init(set);
    bool done = (ring_size == 0 || add_ring(set, ring_size, width_bits, now)) && copy_entries(set, &old);
    event_set_free(&old);
    return done;
}

/* The pops until the next review pay for the rebuild that it may order. */
NOT_INLINED bool event_set_review(event_set *set, int64_t now)
{
    size_t ring_size = fitting_ring_size(set->count);
    int width_bits = fitting_width_bits(set, now);
    bool done = fits(set, ring_size, width_bits, now) || rebuild(set, ring_size, width_bits, now);

    set->review_time = now;
    set->review_pops = set->count > MIN_REVIEW_POPS ? set->count : MIN_REVIEW_POPS;
    set->pops_to_review = set->review_pops;
    return done;
}
