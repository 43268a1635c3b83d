/* Additional files and route files, which may hold the same elements. */
#ifndef SUMO_ADDITIONAL_H
#define SUMO_ADDITIONAL_H

#include "library/traffic/sumo/xml.h"

extern const xml_rule additional_file;

#endif
