/* A plant's records and working space. Each function returns NULL, and stops the run, if memory is short. */
#ifndef CONVEYOR_MEMORY_H
#define CONVEYOR_MEMORY_H

#include "library/conveyor/plant/state.h"

/* A record with no defined content. */
void *pool_take(plant *site, pool *records, size_t size);

/* One more item at the end. Earlier ones may move. */
void *scratch_push(plant *site, scratch *space, size_t size);

#endif
