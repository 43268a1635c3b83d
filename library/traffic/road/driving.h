/* A driving vehicle's one decision: its next piece, and when to think again. */
#ifndef TRAFFIC_DRIVING_H
#define TRAFFIC_DRIVING_H

#include "library/traffic/road/state.h"

/* The vehicle's piece must start now. Sets its acceleration and its wake, and tells those whom that concerns. */
void drive(vehicle *car);

#endif
