/* Sorters, what lies along a conveyor, and reverse directions. Each function adds one, and returns its index or -1. */
#ifndef CONVEYOR_ATTACHMENTS_H
#define CONVEYOR_ATTACHMENTS_H

#include "library/conveyor/reader/fittings.h"

#define MOUNT_KEYS "along", "position", "pitch"
#define SORTER_KEYS "length", "speed", "gap", "cell", "loop", "overflow", "tries", DOWNTIME_KEYS
#define INDUCT_KEYS MOUNT_KEYS, "time", DOWNTIME_KEYS
#define SCANNER_KEYS MOUNT_KEYS, "no_read", "no_read_to"
#define EYE_KEYS MOUNT_KEYS, "trips_after", "resets_after", "closes"
#define REVERSE_KEYS "of", "pause", "batch", MERGE_KEYS

int read_sorter(const form *self);
int read_induct(const form *self);
int read_divert(const form *self);
int read_scanner(const form *self);
int read_eye(const form *self);
int read_reverse(const form *self);

#endif
