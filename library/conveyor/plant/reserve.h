/* admit: reserve. A load is held outside a loop if, with it, the loads inside could come to fill a circle, or
 * to wait for a store in it. Belts with lines side by side keep loads so that they can part.
 *
 * But for the first two, and unless they say otherwise, these functions are for plants whose `reserving` is set. */
#ifndef CONVEYOR_RESERVE_H
#define CONVEYOR_RESERVE_H

#include "library/conveyor/plant/reserve_paths.h"
#include "library/conveyor/plant/store_room.h"

/* Once the equipment is set up. False if memory is short. */
bool reserve_set_up(plant *site);
void reserve_release(plant *site);

/* Adds to the way's verdict. Returns whether the load is held outside a loop. */
bool reserve_hold(plant *site, load *item, way *path);

/* Whether a leg in a store, whose load is not to stay, takes up room that `item` might need. It may be held there. */
bool reserve_takes_room(const leg *claim, const load *item);

/* For any plant: whether no two loads of the store's opening stock may lie side by side. */
bool reserve_stocks_in_file(const equipment *store);

/* Whether a store that has the length for a load may also take it on that line. */
bool reserve_has_room(const equipment *store, const load *item, int line, room_kind room);

/* Whether a load that finds its store full may choose another. Where it would leave a loop, it waits: it was admitted
 * for its route, and that store empties without the loop. */
bool reserve_lets_choose(const load *item, const equipment *store);

/* A load in a loop for which the belt store must keep its room, and so its loads; or NULL. */
load *reserve_visitor(const equipment *store);

/* The loads for which a hold on that way waits. It is reviewed as any of them moves on. */
load_list reserve_awaited(plant *site, const way *path);

/* Lets the load go, since those for which it is held are waiting for it. */
void reserve_waive(plant *site, load *item);

/* Due just before the load is granted the way. */
void reserve_note_grant(const plant *site, const load *item, const way *path);

/* A load has left the place, or given up its claim on it. */
void reserve_note_leaving(plant *site, const equipment *place);

/* For a load with a `reservation`, whose request has ended. */
void reserve_forget(plant *site, load *item);

#endif
