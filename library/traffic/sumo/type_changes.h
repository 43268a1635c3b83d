/* What --set changes in vehicle types. */
#ifndef SUMO_TYPE_CHANGES_H
#define SUMO_TYPE_CHANGES_H

#include "library/traffic/sumo/reading.h"

/* Call the first before any type is read, and the second after the last. */
bool read_type_changes(reading *self);
bool check_type_changes(reading *self);

/* The class that the type `id` is to have, in place of the `given` one. */
rouse_field changed_class(const reading *self, const char *id, rouse_field given);

/* Changes the type that is being read. `*changed_by` is left alone, or names the last setting that did. */
bool apply_type_changes(reading *self, const char **changed_by);

/* Notes an id, to be suggested for a setting that names no type. */
void offer_as_target(reading *self, const char *id);

#endif
