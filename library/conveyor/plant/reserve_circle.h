/* Whether so many loads could fill a circle of links, so that each waits for the next. */
#ifndef CONVEYOR_CIRCLE_H
#define CONVEYOR_CIRCLE_H

#include "library/conveyor/plant/reserve_zones.h"

/* Among the links that the last study of traffic marked, with loads no longer than `longest`. */
bool circle_can_fill(plant *site, const zone *area, size_t loads, double longest);

#endif
