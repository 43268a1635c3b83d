/* ARGESIM benchmark C2, "Flexible Assembly System": pallets circle a ring of eight stations, each on a siding. */
#ifndef ARGESIM_C2_H
#define ARGESIM_C2_H

#include <stdbool.h>

enum {
    C2_MOST_PALLETS = 60
};

typedef struct c2_scenario {
    int pallets;
    bool only_a6; /* pallets pass A3, A4 and A5 by, and leave their work to A6 */
} c2_scenario;

/* Measured from the end of the second hour to the end of the tenth. */
typedef struct c2_result {
    int parts;
    double mean_time; /* seconds from the loading of a part to the loading of the next on its pallet */
    char error[256];
} c2_result;

/* False if the run failed or jammed; `result->error` then says why. */
bool c2_run(c2_scenario scenario, c2_result *result);

#endif
