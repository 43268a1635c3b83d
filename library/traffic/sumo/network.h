/* Network files. */
#ifndef SUMO_NETWORK_H
#define SUMO_NETWORK_H

#include "library/traffic/sumo/xml.h"

extern const xml_rule network_file;

/* The content of an edge <type>. */
extern const xml_rule edge_type_content[];

#endif
