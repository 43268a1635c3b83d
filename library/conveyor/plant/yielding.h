/* A drive that cannot move keeps no way that others could use. */
#ifndef CONVEYOR_YIELDING_H
#define CONVEYOR_YIELDING_H

#include "library/conveyor/plant/state.h"

/* Gives back what a stuck drive has claimed from the control level and not yet entered, so that others can use it. */
void yielding_give_up_claims(plant *site, drive *group);

#endif
