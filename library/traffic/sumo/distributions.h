/* What distributions of types and of routes share. */
#ifndef SUMO_DISTRIBUTIONS_H
#define SUMO_DISTRIBUTIONS_H

#include "library/traffic/sumo/reading.h"

/* The weight of a share that leaves it to its member. */
#define OWN_WEIGHT (-1)

/* Opens the reading's `distribution`, with the shares that its attribute `members` lists. Text is borrowed. */
bool open_distribution(reading *self, element *tag, const char *id, word members);
bool add_share(reading *self, const char *name, double weight);

/* Reads the element's `probability`, if it has one. */
bool read_weight(element *tag, double *weight);

bool close_distribution(reading *self, bool (*add)(traffic_scenario *scenario, const traffic_distribution_spec *spec));

#endif
