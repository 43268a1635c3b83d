/* Where the parts of a layout stand in its text, so that one can change while all else stays as it was typed. */
#ifndef CONVEYOR_OUTLINE_H
#define CONVEYOR_OUTLINE_H

#include "base/arena.h"

#include <stdbool.h>

/* In bytes. */
typedef struct span {
    size_t start, end;
} span;

typedef struct outline {
    size_t first_key; /* of the whole layout */
    bool is_in_braces;
    span value; /* of the section; it ends at 0 if there is none */
    bool is_bracketed;
    span *items; /* if the section is a list */
    size_t count;
} outline;

/* Finds a section of valid YAML, and at most `most_items` of its items. False if memory is short. */
bool outline_find(arena *memory, const char *text, const char *section, size_t most_items, outline *found);

#endif
