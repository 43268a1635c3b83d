/* Where a simulation keeps its entities. */
#ifndef PROCESS_ENTITY_H
#define PROCESS_ENTITY_H

#include <rouse/process.h>

/* A number that no other offer in this simulation has, and never 0. */
uint64_t entity_new_ticket(devs_sim *sim);

#endif
