/* `run` and `check`: one model, from its file to its outputs. */
#ifndef CLI_JOB_H
#define CLI_JOB_H

#include "cli/arguments.h"

/* Does what the arguments say, and returns how the last run ended. */
rouse_ending job_do(const arguments *given, rouse_problem *problem);

#endif
