/* Runs of two variants on common random numbers, taken pair by pair. */
#ifndef STUDY_PAIRS_H
#define STUDY_PAIRS_H

#include "study/mishaps.h"
#include "study/rows.h"

enum {
    SIDE_A,
    SIDE_B,
    SIDES
};

/* A pair counts for a metric only if both of its runs ended well, and have it. */
typedef struct pairs {
    metric_list metrics;
    sample_row sides[SIDES], differences;
    sample_row alone[SIDES]; /* over all runs that have the metric, for one that the other side lacks */
    mishaps mishaps[SIDES];
    uint64_t count;  /* in which both ended well */
    sample_row held; /* the run of A whose partner is to come */
    bool is_holding;
    sample stops; /* of each pair: 1 if only B stopped early, -1 if only A did, and else 0 */
} pairs;

/* False after a problem. */
bool pairs_take(pairs *self, const run_record *record);

/* `{NAME: {a, b, difference, interval, runs, verdict}}`, or NULL if memory is short. */
json_t *pairs_json(const pairs *self);

/* "higher" or "lower", of B; "same" in every pair; or "unclear". */
const char *pairs_verdict(const pairs *self, size_t column);

/* The same for the share of runs that stop early. */
const char *pairs_verdict_on_stops(const pairs *self);

void pairs_release(pairs *self);

#endif
