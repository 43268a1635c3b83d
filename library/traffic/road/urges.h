/* A driver's wish for the lane beside: to go faster, or to keep right. */
#ifndef TRAFFIC_URGES_H
#define TRAFFIC_URGES_H

#include "library/traffic/road/fitting.h"

/* The least and the most seconds between two looks at the lanes beside. */
#define LOOK_INTERVAL 2.0
#define LONGEST_LOOK_INTERVAL 15.0

/* The speed that the vehicle could keep for a few seconds, behind `ahead` or with nobody there. */
double urge_prospect(const vehicle *car, const lane *road, const claim *ahead, double start);

/* Adds to the urges towards one side, and says whether one is strong enough. `own` is the prospect where it is. */
bool urge_is_felt(vehicle *car, const berth *place, double own, double elapsed);

#endif
