/* admit: reserve. A load is held outside a loop if, with it, the loads inside could come to fill a circle.
 *
 * But for the first two, these functions are for plants whose `reserving` is set. */
#ifndef CONVEYOR_RESERVE_H
#define CONVEYOR_RESERVE_H

#include "library/conveyor/plant/reserve/traffic.h"

/* Once the equipment is set up. False if memory is short. */
bool reserve_set_up(plant *site);
void reserve_release(plant *site);

/* Makes the way's verdict a hold if the load must stay out, and returns whether it did. */
bool reserve_hold(plant *site, load *item, way *path);

/* The loads for which a hold on that way waits. It is reviewed as any of them moves on. */
load_list reserve_awaited(plant *site, const way *path);

/* Lets the load go, since those for which it is held are waiting for it. */
void reserve_waive(plant *site, load *item);

/* Due just before the load is granted the way. */
void reserve_note_grant(const load *item, const way *path);

/* A load has left the place, or given up its claim on it. */
void reserve_note_leaving(plant *site, const equipment *place);

/* For a load with a `reservation`, whose request has ended. */
void reserve_forget(plant *site, load *item);

#endif
