/* The arguments of nodes that a user can override from outside the model. */
#ifndef PILGRIM_ARGUMENTS_H
#define PILGRIM_ARGUMENTS_H

#include "pilgrim_compat/engine/state.h"

typedef enum argument {
    ARGUMENT_TIME,
    ARGUMENT_SPREAD,
    ARGUMENT_MAX,
    ARGUMENT_CHANNELS,
    ARGUMENT_PRIORITY,
    ARGUMENT_COUNT,
    ARGUMENT_AMOUNT,
    ARGUMENT_STOCK,
    ARGUMENT_SPEED,
    ARGUMENT_NEXT,
    ARGUMENTS
} argument;

static inline double argument_of(const node *self, argument which, double given)
{
    return self->overrides && !isnan(self->overrides[which]) ? self->overrides[which] : given;
}

static inline void argument_note_use(node *self, argument which)
{
    self->used_overrides |= 1u << which;
}

/* Once the run is over: refuses an override of a parameter that its node's distribution has never had. */
void arguments_check_use(void);

/* Hands the host's overrides to the nodes that exist. Once all do, `is_final` refuses those that fit none. */
void arguments_hand_out(bool is_final);

#endif
