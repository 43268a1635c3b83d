/* Whether a load may take a way now. Judging changes nothing. */
#ifndef CONVEYOR_CLEARANCE_H
#define CONVEYOR_CLEARANCE_H

#include "library/conveyor/plant/ways.h"

/* Fills in the way's verdict. */
void clearance_judge(plant *site, load *item, way *path);

#endif
