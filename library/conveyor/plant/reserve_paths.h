/* The members of a zone, and the links that they may yet cross. */
#ifndef CONVEYOR_RESERVE_PATHS_H
#define CONVEYOR_RESERVE_PATHS_H

#include "library/conveyor/plant/reserve_zones.h"
#include "library/conveyor/plant/ways.h"

typedef struct load_list {
    load *const *loads; /* valid until the next listing */
    size_t count;
} load_list;

bool paths_is_member(const zone *area, const load *item);
load_list paths_members(plant *site, const zone *area);

/* Begins a study: marks every link that the members, and a newcomer by way of `path`, might cross, whatever branches
 * are drawn and whichever ways of their charts they take. */
void paths_study(plant *site, load_list members, const load *newcomer, const way *path);

/* A *trace* is a study of where some loads themselves may go, to the end of their time in the zone. It marks the stores
 * that they may pass through or stay in. */
void paths_trace_newcomer(plant *site, const load *newcomer, const way *path);
void paths_trace_member(plant *site, const zone *area, const load *item);
void paths_trace_stock(plant *site, const equipment *store);

static inline bool paths_passes(const equipment *store)
{
    return record_of(store)->passed == store->plant->reserving->study;
}

/* Bit n is set if one may stay with line n as its first. The bit after the last line's is set if one needs room there
 * to leave a station, even though a branch may keep it from ever coming. */
static inline unsigned paths_stays(const equipment *store)
{
    return record_of(store)->sought == store->plant->reserving->study ? record_of(store)->sought_lines : 0;
}

/* Whether the leg is the one on which its load is to be stored, or was. */
static inline bool paths_is_berth(const leg *claim)
{
    return claim->keeps || (claim->conveyor->is_store && claim->asked < claim->load->stored_at);
}

static inline bool paths_uses(const equipment *from, int exit)
{
    return record_of(from)->links[exit].used == from->plant->reserving->study;
}

#endif
