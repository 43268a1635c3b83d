/* From a model's sources to a shared object, by way of the cache. */
#ifndef PILGRIM_BUILD_H
#define PILGRIM_BUILD_H

#include "pilgrim_compat/driver/sources.h"

typedef struct built_model {
    const char *compiler;       /* changes with its command, and so with a macro that the user defines there */
    const char *const *headers; /* that it has read besides the sources and the system's */
    size_t header_count;
} built_model;

/* A descriptor of the object, which may have no name any more; or -1 after a problem. */
int build_object(const sources *all, built_model *result, arena *memory, rouse_problem *problem);

#endif
