/* Searches the signal times of one network. */
#ifndef IMPROVE_SEARCH_H
#define IMPROVE_SEARCH_H

#include "study/improve/trial.h"

typedef struct search_task {
    const variant *network;
    const traffic_timing_space *space;
    const double *flows; /* of its links */
    const double *start; /* a point */
    bool is_warm;        /* the start comes from a search on a like network */
    uint64_t runs;       /* at most */
} search_task;

/* The best programs that were found, or found so far if it was interrupted. They lie in the inquiry's memory. NULL
 * after a problem. */
const traffic_programs *search_signals(trials *bench, const search_task *task);

#endif
