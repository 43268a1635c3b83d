/* The atomics that make vehicles due: one for all single vehicles, and one for each flow. */
#ifndef TRAFFIC_DEMAND_H
#define TRAFFIC_DEMAND_H

#include "library/traffic/road/state.h"

void demand_add(traffic_run *run);

#endif
