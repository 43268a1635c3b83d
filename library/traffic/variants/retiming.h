/* A scenario with other signal times. `signals` always has an entry for each of the scenario's, in its order. */
#ifndef TRAFFIC_RETIMING_H
#define TRAFFIC_RETIMING_H

#include "base/arena.h"
#include "library/traffic/results/xml_writer.h"
#include "library/traffic/scenario/scenario.h"

#include <rouse/traffic_variants.h>
#include <stdio.h>

/* Whether the program can be written out without losing anything. */
bool retiming_can_write(const signal_plan *plan);

/* One tlLogic element, with `name` as its programID. */
void retiming_write_program(xml_writer *out, const signal_plan *plan, const char *name);

#endif
