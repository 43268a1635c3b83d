/* Vehicle types and their distributions. */
#ifndef SUMO_TYPES_H
#define SUMO_TYPES_H

#include "library/traffic/sumo/xml.h"

bool begin_type(reading *self, element *tag);
bool end_type(reading *self);
extern const xml_rule type_content[];
extern const word idle_in_type[];

bool begin_type_distribution(reading *self, element *tag);
bool end_type_distribution(reading *self);

/* A <param> of a type or a vehicle. */
bool begin_vehicle_param(reading *self, element *tag);

/* Call it before a type is used. NULL is DEFAULT_VEHTYPE. */
bool prepare_type(reading *self, const char *id);

#endif
