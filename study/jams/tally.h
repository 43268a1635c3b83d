/* What the runs of one layout say about its jams. */
#ifndef STUDY_JAMS_TALLY_H
#define STUDY_JAMS_TALLY_H

#include "study/mishaps.h"
#include "study/statistics.h"

typedef struct jam_cycle {
    json_t *ids; /* each waits for the next; it is the least of its rotations */
    uint64_t count;
    uint64_t seed; /* of the run in which it closed earliest */
    double time;
    size_t order; /* of first appearance */
} jam_cycle;

/* The zero value has seen no run. A run is judged if it jammed or ended well; the sums are over those. */
typedef struct jam_tally {
    mishaps failures; /* of all runs; a jam is none */
    uint64_t judged;
    sample time; /* of the jams, as are `times` */
    double *times;
    size_t time_capacity;
    jam_cycle *cycles;
    size_t cycle_count, cycle_capacity;
    double seconds, delivered, undelivered;
    double work; /* of all runs, from their counts, so the same on every machine. A unit takes about a microsecond */
} jam_tally;

/* Asks a batch for what tally_add_run() needs. */
void tally_prepare(batch *work);

/* False if memory is short. */
bool tally_add_run(jam_tally *self, const runner *owner, const run_record *record);

/* Puts the cycles in order of frequency, and the times in rising order. */
void tally_rank(jam_tally *self);

/* These are NAN if there is nothing to go by. The median needs tally_rank(). */
double tally_probability(const jam_tally *self);
double tally_median_time(const jam_tally *self);
double tally_throughput_per_hour(const jam_tally *self);
double tally_share_delivered(const jam_tally *self); /* of the loads that arrived */

/* Wilson's 95% score interval of the probability. */
share_interval tally_interval(const jam_tally *self);

void tally_release(jam_tally *self);

#endif
