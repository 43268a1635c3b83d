/* What a vehicle draws at random. No draw depends on the traffic, so that paired runs stay paired. */
#ifndef TRAFFIC_DRAWS_H
#define TRAFFIC_DRAWS_H

#include "library/traffic/road/state.h"

/* Each purpose has its own stream, so that changing one attribute leaves the other draws alone. */
typedef enum draw_purpose {
    DRAW_OUTCOME,
    DRAW_LANE,
    DRAW_ARRIVAL_LANE,
    DRAW_ARRIVAL_POSITION,
    DRAW_SPEED_FACTOR,
    DRAW_STOPS
} draw_purpose;

double draw_uniform(const booking *due, draw_purpose purpose);

const trip_outcome *draw_outcome(const booking *due);

/* Where its type's factors vary, a vehicle that is to depart on `road` faster than it would drive draws again, and
 * takes at least the factor of that speed. */
double draw_speed_factor(const booking *due, const lane *road);

/* `stop` is one of the vehicle's route. */
double draw_stop_duration(const vehicle *car, const planned_stop *stop);

#endif
