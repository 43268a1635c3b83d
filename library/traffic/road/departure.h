/* Vehicles that are due wait their turn at their lane. Only the first of them is an atomic yet. */
#ifndef TRAFFIC_DEPARTURE_H
#define TRAFFIC_DEPARTURE_H

#include "library/traffic/road/state.h"

/* `due` needs its id, number, plan, stream and timetable shift. It departs now, or as soon as it can. */
void departure_book(traffic_run *run, booking due);

/* The vehicle has entered the road, and the next at its lane may try. */
void departure_done(vehicle *car);

/* Routes a trip again if it has waited long enough to depart. */
void departure_reconsider_route(vehicle *car);

#endif
