/* Signals: controllers that show phases, and wake the vehicles that they release. */
#ifndef TRAFFIC_SIGNAL_H
#define TRAFFIC_SIGNAL_H

#include "library/traffic/road/state.h"

void signals_add(traffic_run *run);

/* A vehicle has claimed a lane with detectors. */
void signals_note_claim(traffic_run *run, const lane *road);

/* The vehicle is woken when the signal opens its link. */
void signal_await(vehicle *car, signal_state *signal);

#endif
