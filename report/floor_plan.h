/* Puts the blocks of a scene in their places. */
#ifndef REPORT_FLOOR_PLAN_H
#define REPORT_FLOOR_PLAN_H

#include <jansson.h>
#include <stdbool.h>

/* Moves the paths, gives links a `curve`, and may give the scene a `note`. False if memory is short. */
bool floor_plan_arrange(json_t *scene);

#endif
