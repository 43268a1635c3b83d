/* What --set changes in the programs that run. */
#ifndef SUMO_SIGNAL_CHANGES_H
#define SUMO_SIGNAL_CHANGES_H

#include "library/traffic/sumo/xml.h"

/* Ends with NULL. */
extern const char *const signal_time_names[];

/* Whether the path of a --set ends in one of a signal's times. No attribute of a type has such a name. */
bool is_signal_change(const char *path);

/* In the order given. Call it once all programs have been read, and before the scenario is finished. */
bool apply_signal_changes(reading *self);

#endif
