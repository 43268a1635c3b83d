/* Durations as they are gathered. */
#ifndef PROCESS_TIMES_H
#define PROCESS_TIMES_H

#include "base/tally.h"

#include <rouse/process.h>

/* The zero value has none. */
typedef struct durations {
    tally all;
    double min, max;
} durations;

void durations_add(durations *self, double duration);
process_times durations_summary(const durations *self);

#endif
