/* Induction loops and stopping places. */
#ifndef SUMO_ROADSIDE_H
#define SUMO_ROADSIDE_H

#include "library/traffic/sumo/reading.h"

/* The word that is both the element of such a place and the attribute of a stop there. */
typedef struct place_word {
    word name;
    traffic_place_kind kind;
} place_word;

/* Ends with a zero entry. */
extern const place_word place_words[];

bool begin_loop(reading *self, element *tag);
bool begin_place(reading *self, element *tag);

/* Fills in the model's `detector_outputs`, once the scenario is finished. */
bool assign_detector_outputs(reading *self);

#endif
