/* Gives a load another destination while it is on its way. */
#ifndef CONVEYOR_REDIRECT_H
#define CONVEYOR_REDIRECT_H

#include "library/conveyor/plant/state.h"

/* Stops the run unless the load of that number is at `place`, and can still get to the sink. */
void redirect_load(plant *site, const equipment *place, uint64_t number, equipment *sink);

/* Draws a load's destination again if the attribute that chose it has changed. Its journey has a `redraw`. A load keeps
 * what is left of its `via`, and ends a detour first. */
void redirect_by_attribute(plant *site, equipment *station, load *item);

#endif
