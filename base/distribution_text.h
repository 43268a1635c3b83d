/* Distributions as users write them: `9 s`, `exp(9 s)`, `uniform(1 s .. 2 s)`, `empirical(1 s @ 3 .. 2 s @ 1)`. */
#ifndef BASE_DISTRIBUTION_TEXT_H
#define BASE_DISTRIBUTION_TEXT_H

#include "base/arena.h"

#include <rouse/distribution.h>
#include <rouse/input.h>

/* Reads a distribution that has no fault. An empirical one borrows its tables from `memory`. */
bool distribution_read(const rouse_field *field, rouse_dimension dimension, arena *memory, rouse_distribution *result);

#endif
