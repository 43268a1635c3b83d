/* Tells a plant's tracer and rules what happens. */
#ifndef CONVEYOR_WITNESS_H
#define CONVEYOR_WITNESS_H

#include "library/conveyor/plant/commands.h"

conveyor_load_facts witness_facts(const plant *site, const load *item);
double witness_time(const plant *site);

/* Gives the notice, and asks again whatever a rule holds. */
void witness_tell_rules(plant *site, conveyor_happening what, const load *item, const equipment *place);

static inline void witness_notice(plant *site, conveyor_happening what, const load *item, const equipment *place)
{
    if (site->has_rules)
        witness_tell_rules(site, what, item, place);
    if (site->is_heard)
        commands_tell(site, (conveyor_event_kind)what, item, place);
}

/* The load's motion may have changed. The tracer hears of it at witness_flush(), so that it gets no piece that was
 * replaced within the same tick. */
void witness_motion(plant *site, load *item);

/* Due just before a load's front edge enters a conveyor, or a station or sink takes it. */
void witness_entry(plant *site, load *item, const equipment *place);

/* A coupled sink has handed the load over, which ends its presence. */
void witness_hand_over(const plant *site, const load *item, const equipment *sink);

/* The load has boarded a sorter, or its motion there has changed. */
void witness_ride(const plant *site, const load *item, const equipment *sorter, motion_piece motion);

/* Equipment has come to one of the states of a rouse_mark. A trip lasts until its `work` alarm. */
void witness_state(const equipment *place, const char *state, double value);

void witness_flush(plant *site);

#endif
