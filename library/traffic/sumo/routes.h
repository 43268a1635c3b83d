/* Routes, their distributions, and stops. Each may stand alone, or inside the vehicle or flow that is being read. */
#ifndef SUMO_ROUTES_H
#define SUMO_ROUTES_H

#include "library/traffic/sumo/xml.h"

bool begin_route(reading *self, element *tag);
bool end_route(reading *self);
extern const xml_rule route_content[];
extern const word idle_in_route[];

bool begin_route_distribution(reading *self, element *tag);
bool end_route_distribution(reading *self);
extern const xml_rule route_distribution_content[];

/* Adds to the reading's `stops`. */
bool begin_stop(reading *self, element *tag);
extern const xml_rule stop_content[];
extern const word idle_in_stop[];

#endif
