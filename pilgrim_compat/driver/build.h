/* From a model's sources to a shared object, by way of the cache. */
#ifndef PILGRIM_BUILD_H
#define PILGRIM_BUILD_H

#include "pilgrim_compat/driver/sources.h"

/* A descriptor of the object, which may have no name any more; or -1 after a problem. */
int build_object(const sources *all, arena *memory, rouse_problem *problem);

#endif
