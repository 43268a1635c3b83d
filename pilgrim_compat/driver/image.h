/* Loading a compiled model. */
#ifndef PILGRIM_IMAGE_H
#define PILGRIM_IMAGE_H

#include "pilgrim_compat/driver/description.h"

typedef struct image {
    int descriptor; /* or -1 */
    void *handle;
} image;

/* A copy of the object, which has variables of its own when it is loaded. False after a problem. */
bool image_copy(image *self, const description *model, rouse_problem *problem);

/* This runs the constructors of the model's global objects. NULL after a problem. */
model_entry *image_load(image *self, const description *model, rouse_problem *problem);

/* This runs their destructors, and what the model has given to atexit(). */
void image_unload(image *self);

/* Of a copy. */
void image_release(image *self);

#endif
