/* Turns what a compiler has printed into a problem at the user's own file, line and column. */
#ifndef PILGRIM_DIAGNOSTICS_H
#define PILGRIM_DIAGNOSTICS_H

#include "pilgrim_compat/driver/sources.h"

/* `output` is that of a failed GCC or Clang, in English, and is cut up. */
void diagnostics_record(const sources *all, char *output, rouse_problem *problem);

#endif
