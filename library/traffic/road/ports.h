/* The coupled model of the traffic, and the entities that vehicles carry from their flow's input to its output. */
#ifndef TRAFFIC_PORTS_H
#define TRAFFIC_PORTS_H

#include "library/traffic/road/state.h"

/* False after an error, which the simulation then holds. */
bool ports_add(traffic_run *run, const char *name);

bool ports_feed(const traffic_run *run, const flow *fed);

/* Whether an entity is on offer at the input of a flow that is fed. */
bool ports_have_offer(traffic_run *run, const flow *fed);

/* Gives the vehicle of a flow the entity on offer, if it awaits one, or else a new one if either port is coupled. */
void ports_load(traffic_run *run, booking *due);

/* The vehicle has arrived with an entity. */
void ports_unload(traffic_run *run, booking *arrived);

/* Pauses the simulation if the traffic is over, and nothing else can have a use for it. */
void ports_pause_if_over(traffic_run *run);

#endif
