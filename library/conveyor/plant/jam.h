/* Finds loads that wait for each other and can never move. */
#ifndef CONVEYOR_JAM_H
#define CONVEYOR_JAM_H

#include "library/conveyor/plant/state.h"

/* The load stands and wants to move: look from it once everything else in this tick has settled. */
void jam_suspect(plant *site, load *item);

/* Looks from the suspects. If courtesy alone closes a circle, one load is excused from it, and its request is put
 * forward. Otherwise the plant's first jam is recorded, and the run pauses. */
void jam_search(plant *site);

/* The same for a circle through other models, which is found between transitions. If the party has a wait that is a
 * courtesy, this notes it in `excused`, and calls the control level, which drops it. */
bool jam_excuse_soon(const wait_graph *graph, const wait_party *party);
void jam_excuse_now(plant *site);

#endif
