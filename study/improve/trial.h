/* Runs plans side by side on common random numbers. No trial has a seed that an earlier one had. */
#ifndef IMPROVE_TRIAL_H
#define IMPROVE_TRIAL_H

#include "study/experiment.h"
#include "study/statistics.h"

#include <rouse/traffic_variants.h>

typedef struct trials {
    inquiry *inquiry;
    uint64_t seed, next_replication;
    uint64_t runs;
    batch_ending ending; /* once it is not BATCH_DONE, nothing more is run */
} trials;

typedef struct entrant {
    const variant *network;
    const traffic_programs *signals;

    /* `seconds` is the objective: what a vehicle spends in the network or waiting to enter it, arrived or not. */
    sample seconds, speed;
    sample gain, gain_on_second; /* in `seconds`, against the first and the second entrant */
    uint64_t stopped;            /* runs that ended in a gridlock or a fault */
} entrant;

/* Adds to the entrants' figures. False if it was interrupted or has failed. */
bool trials_run(trials *self, entrant *entrants, size_t count, uint64_t replications);

/* Returns false. */
bool trials_lack_memory(trials *self);

#endif
