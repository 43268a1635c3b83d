/* proc: one channel whose service can be suspended, can run a continuous function, and can be a journey. */
#ifndef PILGRIM_PROCESS_H
#define PILGRIM_PROCESS_H

#include "pilgrim_compat/engine/state.h"

/* Whether it is on its way to a transact's point, and so can be turned round. */
bool process_is_flying(const node *self);

location process_location(const node *self);
double process_path(const node *self);

/* NULL after a fault. */
const location *point_of(const node *subject, int point);

#endif
