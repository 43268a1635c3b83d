/* Draws random towns into the open scenario. */
#ifndef TESTS_TRAFFIC_GENERATOR_H
#define TESTS_TRAFFIC_GENERATOR_H

#include "sketch.h"

#define LAST_DEPARTURE 120.0

/* Returns the number of vehicles. With a `log`, it describes each part there. */
int add_random_town(uint64_t seed, FILE *log);

#endif
