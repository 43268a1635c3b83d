/* The commands that run a model many times. */
#ifndef CLI_INQUIRE_H
#define CLI_INQUIRE_H

#include "cli/arguments.h"

/* Conducts the experiment, and writes its results. The ending is RUN_DONE or RUN_INTERRUPTED. */
run_ending inquire(const arguments *given, const char *name, rouse_problem *problem);

#endif
