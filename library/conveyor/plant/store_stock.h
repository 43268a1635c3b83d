/* How loads stay in a store, and are called off. */
#ifndef CONVEYOR_STORE_STOCK_H
#define CONVEYOR_STORE_STOCK_H

#include "library/conveyor/plant/state.h"

/* The load is wholly on its store. */
void store_receive(plant *site, load *item);

/* Its dwell time is over. */
void store_ripen(plant *site, load *item);

/* Something in the store has changed, so that there may be room, or a load to call off. */
void store_review(plant *site, equipment *store);

/* A sink has taken the load. */
void store_forget(plant *site, load *item);

/* Whether a sink calls no more until one of the loads that it has called arrives. */
bool store_has_called_enough(const equipment *sink);

/* A load that could be called off now: `preferred` if it is one, else the oldest, else NULL. */
load *store_next_out(const equipment *store, const load *preferred);

/* Calls off such a load, although the sinks have called enough. */
void store_call_early(plant *site, load *item);

void store_start_demand(plant *site, equipment *sink);
void store_prompt_all_callers(plant *site);

/* Calls off what a sink wants, or what a store lets go after its dwell time. For the control level. */
void store_call_off(plant *site, equipment *place);

#endif
