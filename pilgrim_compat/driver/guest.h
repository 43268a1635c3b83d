/* A model's code in a process that is not its own: a fresh copy of it, with its own stack, standard streams and files.
 * If it exits, crashes or loops, the engine is told, and the call that let it run returns. */
#ifndef PILGRIM_GUEST_H
#define PILGRIM_GUEST_H

#include "pilgrim_compat/driver/description.h"

typedef struct guest guest;

/* What it prints goes to standard error. If it `is_silent` that goes nowhere, and it has no standard input. NULL after
 * a problem. */
guest *guest_create(const description *model, bool is_silent, rouse_problem *problem);

/* The engine must hold its world during each of these. The first two return when it yields or has ended. */
void guest_start(guest *self);
void guest_resume(guest *self);
void guest_destroy(guest *self);

/* From its own code. */
void guest_yield(guest *self);

bool guest_has_ended(const guest *self);

/* Whether a silent one has tried to read its standard input. */
bool guest_has_missed_input(const guest *self);

#endif
