/* A load's request to go on: raised, then granted, refused or withdrawn. */
#ifndef CONVEYOR_REQUEST_H
#define CONVEYOR_REQUEST_H

#include "library/conveyor/plant/state.h"

/* Whether nobody else could want what the load asks for, so that the control level need not hear of it. */
bool request_is_plain(const load *item);

/* The request is decided within this tick. */
void request_raise(plant *site, load *item);

/* Raises a plain request and decides it. Returns whether it is granted. */
bool request_decide_at_once(plant *site, load *item);

/* Decides a request that was raised, or refused before. Returns whether it is granted. */
bool request_decide(plant *site, load *item);

void request_withdraw(plant *site, load *item);

#endif
