/* The members of a zone, and the links that they may yet cross. */
#ifndef CONVEYOR_TRAFFIC_H
#define CONVEYOR_TRAFFIC_H

#include "library/conveyor/plant/reserve/zones.h"
#include "library/conveyor/plant/ways.h"

typedef struct load_list {
    load *const *loads; /* valid until the next listing */
    size_t count;
} load_list;

bool traffic_is_member(const zone *area, const load *item);
load_list traffic_members(plant *site, const zone *area);

/* Begins a study: marks every link that the members, and a newcomer by way of `path`, might cross, whatever branches
 * are drawn and whichever of equally quick ways they take. */
void traffic_study(plant *site, load_list members, const load *newcomer, const way *path);

static inline bool traffic_uses(const equipment *from, int exit)
{
    return record_of(from)->links[exit].used == from->plant->reserving->study;
}

#endif
