/* Where a position on a lane lies on the map, and what SUMO calls that place. */
#ifndef TRAFFIC_PLACEMENT_H
#define TRAFFIC_PLACEMENT_H

#include "library/traffic/scenario/scenario.h"

typedef struct placement {
    const char *lane; /* on a way across: the internal lane */
    double position;  /* along that */
    point at;
    double angle; /* of the lane there, in degrees clockwise from north */
} placement;

/* A position beyond the lane counts as its end, and a way across without parts as the end of the lane before it. */
placement place_on_lane(const lane *on, double position);

#endif
