/* When the loads of a drive ask to go on. */
#ifndef CONVEYOR_ASKING_H
#define CONVEYOR_ASKING_H

#include "library/conveyor/plant/survey.h"

typedef struct asking_outcome {
    bool needs_control; /* some load is near a way that only the control level can grant */
    bool is_due_again;  /* a grant may let a tied load ask, or a load has reached the machine it was granted */
} asking_outcome;

/* The odometer at which a load asks to go on from its last leg. */
double asking_point(const load *item);

/* Whether every load that must leave its last conveyor before it has been granted a way. */
bool asking_is_next_to_leave(const load *item);

/* Asks for the plain exits that are near, which are decided at once. */
asking_outcome asking_ask(plant *site, drive *group, double odometer);

/* Raises or withdraws requests to the control level. Returns whether an answer is due within this tick, and will
 * touch the drive. */
bool asking_ask_control(plant *site, drive *group, motion_piece motion, const survey *view);

#endif
