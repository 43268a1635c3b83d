/* Keeps a load from waiting in a zone for one of its stores, where it would bar that store's way out.
 *
 * A load that may stay in a store, its *visitor*, is admitted only if it will get in even if no load leaves meanwhile.
 * And no load may pass through a store, before or after its own stay, while another may stay there. */
#ifndef CONVEYOR_BERTHS_H
#define CONVEYOR_BERTHS_H

#include "library/conveyor/plant/reserve_paths.h"

/* Notes the stores that a load from outside the zone may pass or stay in. Returns whether there are any. The next three
 * functions are about that load. */
bool berths_note_newcomer(plant *site, const load *newcomer, const way *path);

/* A store whose loads must leave first, since one of them and the newcomer could get in each other's way; or NULL. */
equipment *berths_crossed(plant *site, const zone *area);

/* The store that it is bound for, if that has no room for it; or NULL. */
equipment *berths_full(const load *newcomer, const way *path);

/* Whether it gets in no member's way, and all visitors have room. */
bool berths_suffice(plant *site, load_list members, const load *newcomer, const way *path);

/* A visitor for which a belt must keep its loads, since to let one out would use up its room; or NULL. */
load *berths_visitor(plant *site, const equipment *store);

#endif
