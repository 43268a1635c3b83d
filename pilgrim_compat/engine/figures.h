/* Turns the nodes' running counts into findings. */
#ifndef PILGRIM_FIGURES_H
#define PILGRIM_FIGURES_H

#include "pilgrim_compat/engine/state.h"

/* Valid until the next call. NULL if memory is short. */
const pilgrim_findings *figures_gather(void);

/* Ends the warm-up. */
void figures_restart(void);

#endif
