/* Keeps loads of different widths from tying the lines of a belt so that they can never part.
 *
 * Tied loads cannot draw apart, so they must already lie as the next belt needs them. */
#ifndef CONVEYOR_LANES_H
#define CONVEYOR_LANES_H

#include "library/conveyor/plant/ways.h"

/* Whether any belt has lines that loads could tie in different ways. */
bool lanes_can_tangle(const plant *site);

/* Widens the gaps of such belts to those of the belts that they feed, and marks those that must keep lanes. */
void lanes_set_up(plant *site);

/* On a belt that keeps lanes, any two loads cover the same lines or share none. Makes a load wait its turn for that. */
void lanes_judge(const load *item, way *path);

#endif
