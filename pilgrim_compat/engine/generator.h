#ifndef PILGRIM_GENERATOR_H
#define PILGRIM_GENERATOR_H

#include "pilgrim_compat/engine/state.h"

/* A generator that holds none makes a transact, and offers it. `entity` may be NULL. NULL once the run has ended. */
transact *generator_make(node *self, struct process_entity *entity);

#endif
