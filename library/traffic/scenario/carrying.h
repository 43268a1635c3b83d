/* Carries what was made for an original network onto a changed one. Parts correspond by their ids.
 *
 * The original has checked every name and value, so what does not fit here is a change, and no mistake.
 */
#ifndef TRAFFIC_CARRYING_H
#define TRAFFIC_CARRYING_H

#include "library/traffic/scenario/draft.h"
#include "library/traffic/scenario/memo.h"

typedef struct carrying_draft {
    name_map departures, flows; /* of the original, by id */
    memo plans;                 /* by the original's */
    struct router *router;      /* of the original */
    size_t counts[TRAFFIC_CHANGE_COUNT];
} carrying_draft;

/* Call it once the settings have an original. */
bool carrying_start(traffic_scenario *scenario);
void carrying_release(carrying_draft *carrying);

/* Like demand_plan(), for a vehicle or a flow of the original. */
bool carrying_plan(traffic_scenario *scenario, const traffic_vehicle_spec *spec, bool is_flow, bool is_needed,
                   const trip_plan **plan);

/* Whether a program that is added to the closed network still has its signal, and means the same by each index. */
bool carrying_keeps_program(const traffic_scenario *scenario, const traffic_signal_spec *spec);

/* Returns true, for a call of the builder that ends with it. */
static inline bool carrying_count(traffic_scenario *scenario, traffic_change change)
{
    scenario->draft->carrying->counts[change]++;
    return true;
}

#endif
