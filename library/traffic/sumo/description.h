/* What there is to tell about a scenario's input. */
#ifndef SUMO_DESCRIPTION_H
#define SUMO_DESCRIPTION_H

#include "library/traffic/sumo/loaded.h"

/* The network and the demand, as a new JSON object and in `summary`. NULL if memory is short. */
json_t *describe_scenario(const loaded_scenario *loaded, rouse_summary *summary);

/* Adds what was left out of the scenario to both, and returns `results`. If that is NULL or memory is short, it returns
 * NULL and leaves nothing to free. */
json_t *add_what_is_left_out(const loaded_scenario *loaded, json_t *results, rouse_summary *summary);

#endif
