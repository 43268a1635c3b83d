/* Runs a kind that is a program in a child process, and follows it to its end. */
#ifndef MODEL_PROGRAM_PARENT_H
#define MODEL_PROGRAM_PARENT_H

#include "model/run.h"

/* Fills in all of `result` but its document, and returns `results` as a new object; or NULL after a problem. A child
 * that dies is a fault of the model. */
json_t *program_run(const rouse_kind *kind, const rouse_model *model, const run_plan *plan, outcome *result,
                    rouse_problem *problem);

#endif
