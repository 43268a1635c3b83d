/* The vehicles that one vehicle has to follow. */
#ifndef TRAFFIC_SIGHT_H
#define TRAFFIC_SIGHT_H

#include "library/traffic/road/state.h"

typedef enum leader_kind {
    LEADER_CLAIMED, /* ahead on one of its claims */
    LEADER_BEYOND,  /* ahead on a lane that it is going to claim */
    LEADER_BESIDE   /* on another lane: it means to fall in behind, and may brake gently to get there */
} leader_kind;

typedef struct leader {
    vehicle *who;
    leader_kind kind;
    motion_piece limit; /* to the follower's stop point, by the follower's odometer */
    motion_piece own;   /* by its own odometer */
    double parts_at;    /* its own odometer where it leaves the follower's way; INFINITY if it does not */
    double horizon;     /* the law's: over which the follower closes up */
} leader;

/* Its leaders lie in the run's room for them, so only the acting vehicle has a view. */
typedef struct view {
    vehicle *car;
    size_t count;
    const vehicle *last_seen;
} view;

/* Adds the leaders on `first` and the claims after it. */
void sight_along_claims(view *seen, const claim *first);

/* Adds the next vehicle beyond the last claim, and before a zipper the one to fall in behind. */
void sight_beyond_claims(view *seen);

/* Whether the vehicle ahead on the last claim leaves it by another link. */
bool sight_parts_at_line(const vehicle *car);

/* Adds a vehicle on another lane, whose odometer reads `offset` less than the follower's at the same place. */
void sight_beside(view *seen, vehicle *other, double offset);

#endif
