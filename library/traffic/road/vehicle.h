/* A vehicle as an atomic: the phases of its trip. */
#ifndef TRAFFIC_VEHICLE_H
#define TRAFFIC_VEHICLE_H

#include "library/traffic/road/state.h"

/* Adds a vehicle that tries to enter in the next micro-step, and owns `plan`. NULL after an error. */
vehicle *vehicle_create(traffic_run *run, itinerary *plan);

#endif
