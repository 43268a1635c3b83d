/* Who waits for whom. */
#ifndef PILGRIM_BLOCKING_H
#define PILGRIM_BLOCKING_H

#include "pilgrim_compat/engine/state.h"

/* At the horizon: whether the model holds transacts, and none of them would ever move again. */
bool blocking_is_total(void);

/* Fills in the findings' waits. False if memory is short. */
bool blocking_gather(pilgrim_findings *findings, arena *memory);

#endif
