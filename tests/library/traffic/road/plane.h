/* Bodies on the ways across a junction, as figures in the plane. This knows nothing of conflict zones. */
#ifndef TESTS_TRAFFIC_PLANE_H
#define TESTS_TRAFFIC_PLANE_H

#include "library/traffic/scenario/scenario.h"

/* A band 1.5 m wide with square ends, along the link's way. What lies beyond the way's ends does not count. */
typedef struct band {
    const lane_link *link;
    double from, to;
} band;

bool bands_intersect(band first, band second);

#endif
