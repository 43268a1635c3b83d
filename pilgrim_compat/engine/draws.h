/* Pilgrim's six laws of time. */
#ifndef PILGRIM_DRAWS_H
#define PILGRIM_DRAWS_H

#include "pilgrim_compat/engine/state.h"

/* The law as the node is to use it, with any overrides. */
time_law law_for(node *self, int law, double first, double second, double third);

/* False after a fault, which names `subject`. */
bool law_check(const node *subject, const time_law *law);

/* From the node's own stream. */
devs_time law_draw(node *self, const time_law *law);

#endif
