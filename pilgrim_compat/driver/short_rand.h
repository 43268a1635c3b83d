/* On Windows rand() ends at 32767. A model relies on that if it writes that number, or does arithmetic in `int` that
 * a greater one would overflow. Any other is better served by 31 bits, with which `rand() % 100000` is even. */
#ifndef PILGRIM_SHORT_RAND_H
#define PILGRIM_SHORT_RAND_H

#include "pilgrim_compat/driver/sources.h"

/* False also after a problem. */
bool relies_on_short_rand(const sources *all, rouse_problem *problem);

#endif
