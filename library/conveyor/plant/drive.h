/* Moves a drive on from one event to the next. */
#ifndef CONVEYOR_DRIVE_H
#define CONVEYOR_DRIVE_H

#include "library/conveyor/plant/state.h"

/* Passes the milestones that it has reached, asks for the ways ahead, plans its motion and sets its alarm. It may be
 * called at any time, and must be whenever something that limits the drive has changed. */
void drive_update(plant *site, drive *group);

#endif
