/* What has passed through a system, from the boundaries of its leaves alone. */
#ifndef SYSTEM_COUNTS_H
#define SYSTEM_COUNTS_H

#include "system/run.h"

/* Without a warm-up, created = delivered + lost + in_system. Of an inner system, what comes in by its inputs counts as
 * created, and what leaves by its outputs as delivered. */
typedef struct system_totals {
    uint64_t created, delivered, lost, in_system;
    process_times lead_times;
} system_totals;

system_totals system_count(const running_system *self);

/* The same of one part, as if it were the only one. */
system_totals system_count_part(const running_system *self, int part);

/* `ages` and `waiting` are of an output. */
typedef struct port_counts {
    uint64_t passed, waiting;
    process_times ages;
} port_counts;

port_counts system_count_port(const running_system *self, const port_plan *port, side which);

/* What has gone over a coupling between two parts. False if it shares both of its ports, so that nobody knows. */
bool system_count_coupling(const running_system *self, const coupling_plan *coupling, uint64_t *passed);

#endif
