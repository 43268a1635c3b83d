/* The car-following law. A vehicle aims to keep its stop point where its limit was `tau` ago, and guarantees to keep it
 * behind where the limit was `reaction` ago. It takes each leader to go on with its present piece. */
#ifndef TRAFFIC_FOLLOWING_H
#define TRAFFIC_FOLLOWING_H

#include "library/traffic/road/sight.h"

typedef struct following {
    double accel;
    double delay;          /* until it has to think again */
    const leader *binding; /* that keeps it below the free acceleration, or NULL */
} following;

/* `free_accel` is what it would do on an empty road. */
following follow_leaders(const view *seen, double free_accel);

#endif
