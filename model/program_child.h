/* The process in which a program runs. */
#ifndef MODEL_PROGRAM_CHILD_H
#define MODEL_PROGRAM_CHILD_H

#include "model/run.h"

#include <sys/types.h>

/* To be called straight after the fork, with every signal blocked. It sends its news to `socket`. */
_Noreturn void program_perform(const rouse_kind *kind, const rouse_model *model, const run_plan *plan, int socket,
                               pid_t parent);

#endif
