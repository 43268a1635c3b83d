/* Vehicle types. The items of their catalogue are of vehicle_type. */
#ifndef TRAFFIC_TYPES_H
#define TRAFFIC_TYPES_H

#include "library/traffic/scenario/catalogue.h"

#define DEFAULT_TYPE_ID "DEFAULT_VEHTYPE"
#define LEAST_SPEED_FACTOR 1e-3
#define MOST_SPEED_FACTOR 1e3

/* Adds those that every scenario begins with. */
bool types_add_defaults(traffic_scenario *scenario);

#endif
