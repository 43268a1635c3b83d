/* The lives of transacts, and the layers that they are inside. */
#ifndef PILGRIM_TRANSACTS_H
#define PILGRIM_TRANSACTS_H

#include "pilgrim_compat/engine/state.h"

/* A transact that is born now in `at`, with zeros or with all that `pattern` carries. The caller counts it as present.
 * NULL once the run has ended. */
transact *transact_create(node *at, const transact *pattern);

void transact_free(transact *subject);

/* Counts transacts that come into a node, or go if `count` is negative. */
static inline void node_count_present(node *self, int64_t count)
{
    level_add(&self->present, count, WORLD->now);
    self->shown.tn = (long)self->present.value;
    if (self->present.value > self->counts.most_present)
        self->counts.most_present = self->present.value;
}

/* The transact has been in its node until now, and is gone from the model. */
void transact_destroy(transact *subject);

/* Its `updown` is `back` until it is sent there. */
void transact_descend(transact *subject, const node *opener, int back);
void transact_ascend(transact *subject);

/* `place` is NULL when it is destroyed. */
void transact_trace(const transact *subject, const node *place);

#endif
