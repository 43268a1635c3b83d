/* A small model with gaps for a test's own code, in a scratch folder that has its own cache. */
#ifndef TESTS_PILGRIM_DRIVER_SAMPLE_H
#define TESTS_PILGRIM_DRIVER_SAMPLE_H

#include "tests/cli/shell.h"

void sample_enter(void);

/* Transacts come at 0, 1, ... 10, and are served for 0.5. `head` is on line 2, `text` follows the term on line 9, and
 * `tail` follows modend(). The seed is 77. */
const char *sample(const char *head, const char *text, const char *tail);

/* The number of transacts that have reached the term, in a run's JSON. */
double finished_in(const char *json);

#endif
