/* Vehicles, trips and flows. The reading's `flow.vehicle` has an id while one of them is open. */
#ifndef SUMO_VEHICLES_H
#define SUMO_VEHICLES_H

#include "library/traffic/sumo/xml.h"

/* Also of a trip. */
/* Reads the options for vehicles that do not say how they depart. */
bool read_depart_defaults(reading *self);

bool begin_vehicle(reading *self, element *tag);
bool end_vehicle(reading *self);

bool begin_flow(reading *self, element *tag);
bool end_flow(reading *self);

extern const xml_rule vehicle_content[];
extern const word idle_in_vehicle[];

/* An <interval> gives the flows in it their begin and end. */
bool begin_interval(reading *self, element *tag);
bool end_interval(reading *self);

#endif
