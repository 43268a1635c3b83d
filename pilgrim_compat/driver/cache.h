/* Compiled models, by key, in a folder that only the user can write. Any number of processes may use it at once. */
#ifndef PILGRIM_CACHE_H
#define PILGRIM_CACHE_H

#include "base/arena.h"

#include <stdint.h>

/* What mkdtemp() makes a folder to compile in from. */
#define WORKSHOP_PATTERN "rouse-build-XXXXXX"

/* Makes it if need be. NULL if there can be none, or if others could write to it. */
const char *cache_folder(arena *memory);

/* A descriptor, which stays good even if the entry is evicted; or -1. */
int cache_open(const char *folder, uint64_t key);

/* Moves a file in from a workshop within `folder`, and evicts the entries longest unused. It may fail, silently. */
void cache_keep(const char *folder, uint64_t key, const char *path);

/* Removes a workshop and all in it. */
void workshop_remove(const char *path);

#endif
