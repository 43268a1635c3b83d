/* The ports of a part: generators as inputs, terminators as outputs, commands and events. */
#ifndef PILGRIM_PORTS_H
#define PILGRIM_PORTS_H

#include "pilgrim_compat/engine/state.h"

/* False once the run has ended. */
bool ports_add_boundary(void);

/* When the simulation starts: sees which ports are connected. */
void ports_open(void);

/* A coupled generator that has room takes an entity. False if none could. */
bool ports_take_arrival(void);

/* The transact has been made, and gets an entity unless it came with one. */
void ports_note_birth(transact *made);

/* The children of `pattern` are to have copies of the entity of `parent`, which may leave before they are born. */
void ports_note_brood(transact *pattern, const transact *parent);
void ports_forget_brood(transact *pattern);

void ports_note_entry(const transact *subject);

/* Its entity goes out if this is a terminator, and otherwise ends here. */
void ports_note_death(transact *subject);

#endif
