/* How soon a driver gets into the lane that the route needs. */
#ifndef TRAFFIC_FORESIGHT_H
#define TRAFFIC_FORESIGHT_H

#include "library/traffic/road/claims.h"

/* The odometer from which the vehicle would leave a lane that starts at `start`. */
double foresight_point(const vehicle *car, const lane *road, const course *ahead, double start);

/* These two are of the lane that holds its front, which the route must leave. */
bool foresight_wants_to_leave(const vehicle *car, const claim *front);
bool foresight_is_pressed(const vehicle *car, const course *ahead);

/* The lane beside, if the route lets the vehicle stay on it for a while. */
const lane *foresight_open_lane(const vehicle *car, int side);

#endif
