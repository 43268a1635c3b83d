/* Tries a further lane at each of the worst bottlenecks, with SUMO's netconvert. */
#ifndef IMPROVE_LANES_H
#define IMPROVE_LANES_H

#include "study/improve/proposal.h"

/* Adds up to `count` proposals. Where netconvert is missing or fails, it leaves a note and goes on. */
bool lanes_propose(improvement *self, int count);

#endif
