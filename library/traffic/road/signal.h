/* Signals: controllers that show phases, and wake the vehicles that they release. */
#ifndef TRAFFIC_SIGNAL_H
#define TRAFFIC_SIGNAL_H

#include "library/traffic/road/state.h"

void signals_add(traffic_run *run);

#endif
