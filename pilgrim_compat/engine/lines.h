/* queue, attach and send: lines, of which the last two hold their first until there is enough for it. */
#ifndef PILGRIM_LINES_H
#define PILGRIM_LINES_H

#include "pilgrim_compat/engine/state.h"

/* A sum in cents, or a number of units. False after a fault. `may_be_negative` is for what is added to a balance. */
bool line_amount(const node *subject, pilgrim_type type, double given, bool may_be_negative, int64_t *amount);

/* False after a fault. */
bool line_check_order(const node *subject, int order);

/* Cents or units, as the model counts them. */
static inline double line_shown(const node *self, int64_t amount)
{
    return self->type == PILGRIM_SEND ? (double)amount / 100 : (double)amount;
}

static inline int64_t line_deficit(const node *self)
{
    return self->stock.requested > self->stock.balance ? self->stock.requested - self->stock.balance : 0;
}

#endif
