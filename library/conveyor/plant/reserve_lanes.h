/* Keeps loads of different widths from tying the lines of a belt so that they can never part.
 *
 * Tied loads cannot draw apart. If two lie side by side, one can be half off the belt while the other is refused, and
 * that is a jam wherever the second waits for the first. There, belts keep *single file*: of any two tied loads, one is
 * wholly ahead. It has then left the belt, and is free, by the time the other needs a way on. */
#ifndef CONVEYOR_LANES_H
#define CONVEYOR_LANES_H

#include "library/conveyor/plant/ways.h"

/* Whether any belt has lines that loads could tie in different ways. */
bool lanes_can_tangle(const plant *site);

/* Marks the belts that keep single file, once the zones are known. False if memory is short. */
bool lanes_set_up(plant *site);

/* Makes a load wait for as long as it would be tied beside another. */
void lanes_judge(const load *item, way *path);

/* Whether a store keeps single file with the load on `line`, and with those that it expects if they count. */
bool lanes_have_room(const equipment *store, const load *item, int line, bool with_bookings);

#endif
