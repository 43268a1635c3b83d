/* What the files ask for that would change the result, and that is not modelled. */
#ifndef SUMO_OMISSIONS_H
#define SUMO_OMISSIONS_H

#include "base/arena.h"
#include "base/name_map.h"

#include <rouse/model.h>

/* Further kinds are counted together. */
#define MOST_OMISSIONS 200

typedef struct omission {
    const char *what;
    uint64_t count;
    rouse_place first;
} omission;

/* The zero value lists nothing. */
typedef struct omissions {
    omission items[MOST_OMISSIONS + 1];
    int count;
    uint64_t total; /* of all kinds */
    name_map by_what;
    arena memory;
    bool no_memory;
} omissions;

/* Counts one more. The place's file name is borrowed. */
void omit(omissions *list, rouse_place place, const char *format, ...) DEVS_PRINTF(3, 4);

/* Adds them to `summary` as a table and a note, and to `results` as `not_modelled`, and returns `results`. If that is
 * NULL or memory is short, it returns NULL and leaves nothing to free. */
json_t *omissions_report(const omissions *list, json_t *results, rouse_summary *summary);

void omissions_release(omissions *list);

#endif
