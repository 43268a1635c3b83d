/* What runs of a network have done: as JSON, and from that as the standard report. */
#ifndef SIMNET_RESULTS_H
#define SIMNET_RESULTS_H

#include "simnet_compat/engine/state.h"

/* The `results` of the plan's runs. Of several, each number is their mean. NULL if memory is short. */
json_t *simnet_results(network *runs, devs_time now);

void simnet_report(const network *runs, const json_t *results, rouse_summary *summary);

/* What may not be as its author meant. */
void simnet_note_plan(const network_plan *plan, rouse_summary *summary);

/* As in the results, such as "queue". */
const char *simnet_kind_name(node_kind kind);

#endif
