/* What is kept of an outcome for the caller. */
#ifndef API_RESULTS_H
#define API_RESULTS_H

#include "model/run.h"

#include <rouse/rouse.h>

/* Each shares the outcome's document, and is NULL after a problem. */
rouse_results *results_from_check(const char *name, const rouse_kind *kind, const outcome *result,
                                  rouse_problem *problem);
rouse_results *results_from_run(const char *name, const rouse_kind *kind, const outcome *result,
                                rouse_problem *problem);
rouse_results *results_from_inquiry(const char *name, const char *heading, const outcome *result,
                                    rouse_problem *problem);

/* For an MPI rank that does not lead. */
rouse_results *results_from_nothing(rouse_problem *problem);

#endif
