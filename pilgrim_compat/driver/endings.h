/* The ways in which a model's code can end a run, whether it has a process of its own or not. */
#ifndef PILGRIM_ENDINGS_H
#define PILGRIM_ENDINGS_H

#include "pilgrim_compat/driver/guard.h"
#include "pilgrim_compat/engine/findings.h"

#include <rouse/model.h>

#define LOOP_SECONDS 10

#define MISSING_INPUT                                                                                             \
    "the model reads standard input, which the runs of a study do not have; put the values in the model or in a " \
    "file, or vary them with --vary"

void ending_tell_engine(guard_event event, int detail);

/* The usual summary, which also says if exit() has ended the run. */
void ending_summarise(const pilgrim_findings *findings, rouse_summary *summary);

#endif
