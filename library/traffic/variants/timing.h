/* What the space of signal times shares with the splits. */
#ifndef TRAFFIC_TIMING_H
#define TRAFFIC_TIMING_H

#include "library/traffic/variants/retiming.h"

/* The nearest cycle that the signal can run. */
double timing_fit_cycle(const traffic_timed_signal *signal, double cycle);

#endif
