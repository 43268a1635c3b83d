/* A scenario with other signal times. `signals` always has an entry for each of the scenario's, in its order. */
#ifndef TRAFFIC_RETIMING_H
#define TRAFFIC_RETIMING_H

#include "base/arena.h"
#include "library/traffic/results/xml_writer.h"
#include "library/traffic/scenario/scenario.h"

#include <rouse/traffic_model.h>
#include <stdio.h>

/* Whether the program can be written out without losing anything. */
bool retiming_can_write(const signal_plan *plan);

/* A model that shares all of `base` but its signals. These may differ only in offsets, in durations, and in the longest
 * durations of actuated phases. It borrows both, and is freed with `memory` alone. NULL if that is short. */
const rouse_model *retiming_model(const rouse_model *base, const signal_plan *signals, arena *memory);

/* One tlLogic element, with `name` as its programID. */
void retiming_write_program(xml_writer *out, const signal_plan *plan, const char *name);

/* An additional file with each writable program, under a programID of its own. False if memory is short. */
bool retiming_write_programs(FILE *file, const signal_plan *signals, int count);

#endif
