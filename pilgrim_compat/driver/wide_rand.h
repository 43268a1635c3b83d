/* rand() ends at 32767, as on Windows, where Pilgrim's models are written. A call whose remainder is taken at once, or
 * that is divided by 2^31, has 31 bits instead, so that `rand() % 100000` is even. */
#ifndef PILGRIM_WIDE_RAND_H
#define PILGRIM_WIDE_RAND_H

#include "base/arena.h"

/* A copy of `text` in which those calls name the function that hosted.h has for them, and no column has moved. NULL if
 * memory is short. */
const char *with_wide_rand(const char *text, arena *memory);

#endif
