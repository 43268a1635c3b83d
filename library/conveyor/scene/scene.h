/* A layout as a scene: see `scene` in <rouse/model.h>. Its places are the equipment, in order. */
#ifndef CONVEYOR_SCENE_H
#define CONVEYOR_SCENE_H

#include "library/conveyor/layout/layout.h"

#include <jansson.h>

/* NULL if memory is short. */
json_t *conveyor_scene(const conveyor_layout *layout);

#endif
