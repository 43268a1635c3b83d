/* What `check` and `run` show of a system: the whole, the flow between its parts, and then each part. */
#ifndef SYSTEM_RESULTS_H
#define SYSTEM_RESULTS_H

#include <rouse/model.h>

json_t *system_describe(const rouse_model *model, rouse_summary *summary);
json_t *system_measure(rouse_run *run, rouse_summary *summary);

#endif
