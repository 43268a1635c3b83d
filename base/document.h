/* YAML as a tree in which every value knows its place. Aliases and merge keys are resolved, and keys are unique. */
#ifndef BASE_DOCUMENT_H
#define BASE_DOCUMENT_H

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

/* The same of a file, whose path it borrows. `encoding` may be NULL for UTF-8. */
const node *document_read(const char *path, const char *encoding, arena *memory, rouse_problem *problem);

/* The entry with that key, or NULL. `map` may be NULL. */
const entry *document_find(const node *map, const char *key);

/* A copy of `map`, which may be NULL, with `change` in place of the entry of that key, or after the others. NULL if
 * memory is short. */
const node *document_with(arena *memory, const node *map, entry change);

/* The place of a character in a node's text, as near as it can be told. */
rouse_place document_place_within(const node *text, const char *character);

/* ---- What a reader expects. Each refuses what is otherwise, and takes an absent entry or map, NULL ---- */

/* False if the entry is absent, or holds anything but text. */
bool document_field(const entry *given, rouse_field *field, rouse_problem *problem);

/* NULL if the value is left out. `example` shows the user what was expected. */
const node *document_collection(const entry *given, node_shape shape, const char *example, rouse_problem *problem);

/* `keys` ends with NULL, and `owner` completes "unknown key in ...". */
bool document_has_only_keys(const node *map, const char *const *keys, const char *owner, rouse_problem *problem);

/* That the root's `format`, if it has one, is this. */
bool document_has_format(const node *root, int format, rouse_problem *problem);

/* As they are typed, and as editors correct them; ends with NULL. */
extern const char *const document_arrows[];

static inline bool node_is_empty(const node *value)
{
    return value->shape == NODE_TEXT && *value->text == '\0';
}

#endif
