/* Who is coming up to a link and has not been let onto it yet. */
#ifndef TRAFFIC_COMERS_H
#define TRAFFIC_COMERS_H

#include "library/traffic/road/state.h"

typedef struct comer {
    vehicle *who; /* NULL if there is none */
    motion_piece piece;
    double distance; /* from its front to the link's line */
} comer;

/* The nearest within `range`, on the link's lane or the lanes that lead there. */
comer nearest_comer(traffic_run *run, const lane_link *link, double range);

/* The same, but not one that is going nowhere for now, nor one behind it. */
comer nearest_moving_comer(const vehicle *asker, const lane_link *link, double range);

#endif
