/* The loads that lie in a store when a run begins. */
#ifndef CONVEYOR_OPENING_H
#define CONVEYOR_OPENING_H

#include "library/conveyor/plant/state.h"

/* Draws them as its suppliers would, and packs them against its downstream end. They are ready to leave at once. */
void opening_stock_up(plant *site, equipment *store);

#endif
