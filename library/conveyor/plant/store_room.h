/* The room in a store, and the bookings of loads that are on their way to it. */
#ifndef CONVEYOR_STORE_ROOM_H
#define CONVEYOR_STORE_ROOM_H

#include "library/conveyor/plant/state.h"

typedef enum room_kind {
    ROOM_NOW,
    ROOM_UNBOOKED, /* once the loads that it expects have come */
    ROOM_SOME_DAY  /* once it is empty */
} room_kind;

/* Whether the load, with `line` as its first, would get wholly on with its tail `gap` in. */
bool store_has_room(const equipment *store, const load *item, int line, room_kind room);

/* With the loads that it expects. */
double store_fullness(const equipment *store);

void store_book(equipment *store, load *item, int line);
void store_cancel_booking(load *item);

/* A leg joins (+1) or leaves (-1) a store's lines. */
void store_count_leg(const leg *claim, int change);

#endif
