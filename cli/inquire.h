/* The commands that run a model many times. */
#ifndef CLI_INQUIRE_H
#define CLI_INQUIRE_H

#include "cli/arguments.h"

/* Conducts the experiment, and writes its results. */
rouse_ending inquire(const arguments *given, rouse_problem *problem);

#endif
