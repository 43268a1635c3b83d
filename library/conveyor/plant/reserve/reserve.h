/* admit: reserve. */
#ifndef CONVEYOR_RESERVE_H
#define CONVEYOR_RESERVE_H

#include "library/conveyor/plant/state.h"

/* Once the equipment is set up. False if memory is short. */
bool reserve_set_up(plant *site);
void reserve_release(plant *site);

#endif
