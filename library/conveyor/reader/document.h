/* YAML as a tree in which every value knows its place. Aliases and merge keys are resolved, and keys are unique. */
#ifndef CONVEYOR_DOCUMENT_H
#define CONVEYOR_DOCUMENT_H

#include "base/arena.h"

#include <rouse/input.h>

typedef enum node_shape {
    NODE_TEXT,
    NODE_LIST,
    NODE_MAP
} node_shape;

typedef struct node node;

typedef struct entry {
    const node *key; /* text; NULL in a list */
    const node *value;
} entry;

struct node {
    node_shape shape;
    bool quoted;
    bool one_line;
    rouse_place place;
    size_t count; /* of entries */
    union {
        const char *text; /* "" where a value is left out */
        const entry *entries;
    };
};

/* Where the text came from. A place in a file gets its line and column; any other is named by `name` alone. */
typedef struct document_source {
    const char *name;
    bool is_file;
    char *text; /* UTF-8; its unusual spaces are made plain in place */
} document_source;

/* The root, which lives in `memory` and borrows the source's name. Empty text gives "". NULL after a problem. */
const node *document_parse(const document_source *source, arena *memory, rouse_problem *problem);

/* The entry with that key, or NULL. `map` may be NULL. */
const entry *document_find(const node *map, const char *key);

/* A copy of `map`, which may be NULL, with `change` in place of the entry of that key, or after the others. NULL if
 * memory is short. */
const node *document_with(arena *memory, const node *map, entry change);

/* The place of a character in a node's text, as near as it can be told. */
rouse_place document_place_within(const node *text, const char *character);

static inline bool node_is_empty(const node *value)
{
    return value->shape == NODE_TEXT && *value->text == '\0';
}

#endif
