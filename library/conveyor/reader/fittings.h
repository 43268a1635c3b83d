/* The keys that several kinds of equipment share: those of their place, of merges, of downtime and of carriers. */
#ifndef CONVEYOR_FITTINGS_H
#define CONVEYOR_FITTINGS_H

#include "library/conveyor/reader/form.h"

#define MERGE_KEYS "merge", "priority", "lookahead", "slug", "switch_over"
#define DOWNTIME_KEYS "fails_after", "repair", "shifts"
#define STOP_KEYS "stops", "pitch", "dispatch"

conveyor_placement placement_of(const form *self);
conveyor_merge_spec merge_spec_of(const form *self);
conveyor_downtime_spec downtime_spec_of(const form *self);

/* Fills in all but the deck and the kind. */
void read_travel(const form *self, conveyor_carrier_spec *spec);

#endif
