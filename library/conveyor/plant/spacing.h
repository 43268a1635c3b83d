/* Loads on a belt cannot draw apart, so one that comes to a belt with a wider gap must stop until that has opened. The
 * control level spares it the stop: it leaves the wider gap where the load gets onto the first belt. */
#ifndef CONVEYOR_SPACING_H
#define CONVEYOR_SPACING_H

#include "library/conveyor/plant/state.h"

/* Gives each conveyor its `widest_gap`. */
void spacing_set_up(plant *site);

double spacing_by_route(const leg *ahead, const load *item, const stage *followed);

/* The distance that a load leaves behind the leg's load as it gets onto that conveyor; never less than its gap.
 * `followed` is the stage of a load that is on no conveyor. */
static inline double spacing_behind(const leg *ahead, const load *item, const stage *followed)
{
    const equipment *conveyor = ahead->conveyor;
    if (conveyor->widest_gap == conveyor->gap || item->goes_regardless)
        return conveyor->gap;
    return spacing_by_route(ahead, item, item->drive ? item->last->stage : followed);
}

#endif
