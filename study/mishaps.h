/* The runs that did not end well. They are counted and shown, and are in no mean. */
#ifndef STUDY_MISHAPS_H
#define STUDY_MISHAPS_H

#include "study/experiment.h"

#include <string.h>

#define MOST_MISHAPS_KEPT 20

/* The zero value has seen no run. */
typedef struct mishaps {
    uint64_t runs, count;
    json_t *statuses; /* the number of runs with each */
    json_t *first;    /* `{seed, status, time, error}` of the first few */
} mishaps;

static inline bool ended_well(const run_record *record)
{
    return strcmp(record->status, "ok") == 0;
}

/* More runs are then no remedy. */
static inline bool mostly_stop(const mishaps *self)
{
    return 2 * self->count > self->runs;
}

/* False if memory is short. */
bool mishaps_note(mishaps *self, const run_record *record);

/* Adds `runs`, `statuses` and `stopped` to an object, and returns it. Frees it, and returns NULL, if memory is short.
 */
json_t *mishaps_add_to(const mishaps *self, json_t *object);

/* Adds a table of them to the summary, if there are any. `labels` name the variants, under `heading`; or are NULL. */
void mishaps_show(inquiry *owner, const mishaps *all, size_t count, const char *heading, const char *const *labels);

/* The table alone, without the notes on means. Returns the number of such runs. */
uint64_t mishaps_list(inquiry *owner, const mishaps *all, size_t count, const char *heading, const char *const *labels);

void mishaps_release(mishaps *self);

#endif
