/* Gives a load another destination while it is on its way. */
#ifndef CONVEYOR_REDIRECT_H
#define CONVEYOR_REDIRECT_H

#include "library/conveyor/plant/state.h"

/* Stops the run unless the load of that number is at `place`, and can still get to the sink. */
void redirect_load(plant *site, const equipment *place, uint64_t number, equipment *sink);

#endif
