/* <tlLogic>, in a network or an additional file. */
#ifndef SUMO_SIGNALS_H
#define SUMO_SIGNALS_H

#include "library/traffic/sumo/xml.h"

bool begin_signal(reading *self, element *tag);
bool end_signal(reading *self);
extern const xml_rule signal_content[];

#endif
