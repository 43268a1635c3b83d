/* Machines call off the batches of a schedule in its sequence. */
#ifndef CONVEYOR_ORDERS_H
#define CONVEYOR_ORDERS_H

#include "library/conveyor/plant/state.h"

/* Of a source's load, counted from 0. Past the end the schedule repeats. */
const batch_plan *orders_batch_of(const source_plan *plan, uint64_t ordinal);

bool orders_allow_call(const equipment *sink, const load *item);

/* A load of a schedule is called off, or is gone without that. Its machine no longer waits for it. */
void orders_settle(plant *site, const load *item);

#endif
