/* Chooses a drive's next piece of motion: as fast as its limits allow. */
#ifndef CONVEYOR_PLANNER_H
#define CONVEYOR_PLANNER_H

#include "library/conveyor/plant/survey.h"

typedef struct motion_plan {
    motion_piece piece; /* from now */
    devs_time end_time; /* or DEVS_NEVER */
    motion_piece end;
    devs_time review; /* by then, it must plan again */
} motion_plan;

motion_plan planner_plan(const drive *group, motion_piece motion, const survey *view, devs_time now);

#endif
