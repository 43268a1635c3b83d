/* libyaml's own loader accepts duplicate keys and has no limits, so the tree is built here from its events. */
#include "base/document.h"

#include "base/array.h"
#include "base/name_map.h"
#include "base/slips.h"
#include "base/spelling.h"
#include "base/text.h"
#include "base/text_file.h"

#include <stdlib.h>
#include <string.h>
#include <yaml.h>

#define MOST_NESTING 32
#define MOST_VALUES 5000000 /* keys and values, with aliases written out */

typedef struct open_node {
    node *collection;
    const char *anchor;
    size_t first_pending;
    size_t values_before;
    bool in_braces;
} open_node;

typedef struct anchored {
    const node *value;
    size_t values; /* in it, with its own aliases written out */
} anchored;

typedef struct loader {
    const document_source *source;
    arena *memory;
    rouse_problem *problem;
    const node *root;
    open_node open[MOST_NESTING];
    int depth;
    const node **pending; /* the children so far of every open node */
    size_t pending_count, pending_capacity;
    anchored *anchors;
    size_t anchor_count, anchor_capacity;
    name_map anchor_names;
    size_t values;
} loader;

static rouse_place place_of(const loader *self, yaml_mark_t mark)
{
    if (!self->source->is_file)
        return (rouse_place){.file = self->source->name};
    return (rouse_place){self->source->name, (int)mark.line + 1, (int)mark.column + 1};
}

static bool count_values(loader *self, size_t count, rouse_place place)
{
    self->values += count;
    return self->values <= MOST_VALUES ||
           rouse_refuse(
               self->problem, place,
               "with its aliases written out, the file passes the limit of 5,000,000 keys and values; use types "
               "and ranges for what repeats");
}

/* A second document is harmless only if one of the two is empty. */
static bool set_root(loader *self, const node *value)
{
    if (node_is_empty(self->root))
        self->root = value;
    else if (!node_is_empty(value))
        return rouse_refuse(self->problem, value->place,
                            "a second YAML document begins here, and a file holds one; remove the '---' above it");
    return true;
}

static bool attach(loader *self, const node *value)
{
    if (self->depth == 0)
        return set_root(self, value);

    if (!ARRAY_RESERVE(self->pending, self->pending_capacity, self->pending_count + 1))
        return rouse_fail_no_memory(self->problem);
    self->pending[self->pending_count++] = value;
    return true;
}

static bool remember_anchor(loader *self, const char *name, const node *value, size_t values)
{
    if (!name)
        return true;

    if (!ARRAY_RESERVE(self->anchors, self->anchor_capacity, self->anchor_count + 1))
        return rouse_fail_no_memory(self->problem);
    self->anchors[self->anchor_count] = (anchored){value, values};
    return name_map_put(&self->anchor_names, name, (int)self->anchor_count++) || rouse_fail_no_memory(self->problem);
}

static bool on_alias(loader *self, const yaml_event_t *event)
{
    const char *name = (const char *)event->data.alias.anchor;
    rouse_place place = place_of(self, event->start_mark);
    int index = name_map_find(&self->anchor_names, name);
    if (index < 0 || !self->anchors)
        return rouse_refuse(self->problem, place,
                            "no anchor '&%s' is complete before this alias; define it above, or put a name that "
                            "begins with * in quotes",
                            name);
    return count_values(self, self->anchors[index].values, place) && attach(self, self->anchors[index].value);
}

/* Makes the node that an event begins, and copies its anchor. NULL after a problem. */
static node *begin_node(loader *self, const yaml_event_t *event, const yaml_char_t *tag, const char **anchor)
{
    static const char standard_tags[] = "tag:yaml.org,2002:";
    rouse_place place = place_of(self, event->start_mark);
    if (tag && strncmp((const char *)tag, standard_tags, sizeof standard_tags - 1) != 0) {
        rouse_refuse(self->problem, place,
                     "the tag '%s' means nothing here; remove it, or put a name that begins with ! in quotes",
                     (const char *)tag);
        return NULL;
    }

    node *made = arena_take(self->memory, 1, sizeof *made);
    const char *given = *anchor;
    *anchor = given ? arena_copy_text(self->memory, given) : NULL;
    if (!made || (given && !*anchor)) {
        rouse_fail_no_memory(self->problem);
        return NULL;
    }
    made->place = place;
    return count_values(self, 1, place) ? made : NULL;
}

static bool on_scalar(loader *self, const yaml_event_t *event)
{
    const char *anchor = (const char *)event->data.scalar.anchor;
    const char *text = (const char *)event->data.scalar.value;
    node *made = begin_node(self, event, event->data.scalar.tag, &anchor);
    if (!made)
        return false;
    if (strlen(text) != event->data.scalar.length)
        return rouse_refuse(self->problem, made->place, "this text holds a zero character; remove it");

    made->shape = NODE_TEXT;
    made->quoted = event->data.scalar.style != YAML_PLAIN_SCALAR_STYLE;
    made->one_line = event->start_mark.line == event->end_mark.line && !anchor;
    made->text = arena_copy_text(self->memory, text);
    if (!made->text)
        return rouse_fail_no_memory(self->problem);
    return remember_anchor(self, anchor, made, 1) && attach(self, made);
}

static bool on_start(loader *self, const yaml_event_t *event, node_shape shape)
{
    bool is_map = shape == NODE_MAP;
    const char *anchor = (const char *)(is_map ? event->data.mapping_start.anchor : event->data.sequence_start.anchor);
    size_t values_before = self->values;
    node *made =
        begin_node(self, event, is_map ? event->data.mapping_start.tag : event->data.sequence_start.tag, &anchor);
    if (!made)
        return false;
    if (self->depth == MOST_NESTING)
        return rouse_refuse(self->problem, made->place,
                            "lists and maps nest deeper than the limit of %d; look for a bracket that is not closed",
                            MOST_NESTING);

    made->shape = shape;
    bool in_braces = is_map && event->data.mapping_start.style == YAML_FLOW_MAPPING_STYLE;
    self->open[self->depth++] = (open_node){made, anchor, self->pending_count, values_before, in_braces};
    return true;
}

static bool is_merge_key(const node *key)
{
    return !key->quoted && strcmp(key->text, "<<") == 0;
}

/* Checks the keys as they are written, and enters them in `seen`. */
static bool check_keys(const loader *self, const open_node *open, name_map *seen)
{
    const entry *entries = open->collection->entries;
    for (size_t i = 0; i < open->collection->count; i++) {
        const node *key = entries[i].key;
        if (key->shape != NODE_TEXT)
            return rouse_refuse(self->problem, key->place, "a key must be a name; put it in quotes if it has brackets");
        if (open->in_braces && !slips_check_entry(i > 0 ? &entries[i - 1] : NULL, &entries[i], self->problem))
            return false;

        int earlier = name_map_find(seen, key->text);
        if (earlier >= 0)
            return rouse_refuse(self->problem, key->place, "duplicate key '%s', first given on line %d; keep one",
                                key->text, entries[earlier].key->place.line);
        if (!name_map_put(seen, key->text, (int)i))
            return rouse_fail_no_memory(self->problem);
    }
    return true;
}

/* Puts the entries of the maps that `<<` names in its place. The map's own keys win, then the earlier map's. */
static bool merge(const loader *self, node *map, const entry *merger, name_map *seen)
{
    const entry *parents = merger->value->shape == NODE_LIST ? merger->value->entries : merger;
    size_t parent_count = merger->value->shape == NODE_LIST ? merger->value->count : 1;
    size_t room = map->count;
    for (size_t i = 0; i < parent_count; i++) {
        if (parents[i].value->shape != NODE_MAP)
            return rouse_refuse(self->problem, merger->key->place, "'<<' merges maps; give it an alias of one");
        room += parents[i].value->count;
    }

    entry *merged = arena_take(self->memory, room, sizeof *merged);
    if (!merged)
        return rouse_fail_no_memory(self->problem);

    size_t count = 0;
    for (size_t i = 0; i < map->count; i++)
        if (&map->entries[i] != merger)
            merged[count++] = map->entries[i];
    for (size_t i = 0; i < parent_count; i++) {
        for (size_t j = 0; j < parents[i].value->count; j++) {
            const entry *offered = &parents[i].value->entries[j];
            if (name_map_find(seen, offered->key->text) < 0)
                merged[count++] = *offered;
            if (!name_map_put(seen, offered->key->text, 0))
                return rouse_fail_no_memory(self->problem);
        }
    }
    map->entries = merged;
    map->count = count;
    return true;
}

static bool settle_map(const loader *self, const open_node *open)
{
    name_map seen = {0};
    bool settled = check_keys(self, open, &seen);
    const entry *merger = settled ? document_find(open->collection, "<<") : NULL;
    if (merger && is_merge_key(merger->key))
        settled = merge(self, open->collection, merger, &seen);
    name_map_release(&seen);
    return settled;
}

static bool on_end(loader *self)
{
    if (self->depth == 0)
        return true;

    const open_node *open = &self->open[--self->depth];
    node *collection = open->collection;
    bool is_map = collection->shape == NODE_MAP;
    collection->count = (self->pending_count - open->first_pending) / (is_map ? 2 : 1);
    entry *entries = arena_take(self->memory, collection->count, sizeof *entries);
    if (!entries)
        return rouse_fail_no_memory(self->problem);

    for (size_t i = 0, next = open->first_pending; i < collection->count; i++) {
        entries[i].key = is_map ? self->pending[next++] : NULL;
        entries[i].value = self->pending[next++];
    }
    collection->entries = entries;
    self->pending_count = open->first_pending;
    return (!is_map || settle_map(self, open)) &&
           remember_anchor(self, open->anchor, collection, self->values - open->values_before) &&
           attach(self, collection);
}

static bool on_event(loader *self, const yaml_event_t *event)
{
    switch (event->type) {
    case YAML_ALIAS_EVENT:
        return on_alias(self, event);
    case YAML_SCALAR_EVENT:
        return on_scalar(self, event);
    case YAML_SEQUENCE_START_EVENT:
        return on_start(self, event, NODE_LIST);
    case YAML_MAPPING_START_EVENT:
        return on_start(self, event, NODE_MAP);
    case YAML_SEQUENCE_END_EVENT:
    case YAML_MAPPING_END_EVENT:
        return on_end(self);
    default:
        return true;
    }
}

static bool load(loader *self, yaml_parser_t *parser)
{
    for (bool ended = false; !ended;) {
        yaml_event_t event;
        if (!yaml_parser_parse(parser, &event))
            return slips_explain_syntax(parser, self->source, self->problem);

        ended = event.type == YAML_STREAM_END_EVENT;
        bool taken = on_event(self, &event);
        yaml_event_delete(&event);
        if (!taken)
            return false;
    }
    return true;
}

const node *document_parse(const document_source *source, arena *memory, rouse_problem *problem)
{
    static const node nothing = {.shape = NODE_TEXT, .text = ""};
    yaml_parser_t parser;
    if (!yaml_parser_initialize(&parser)) {
        rouse_fail_no_memory(problem);
        return NULL;
    }

    slips_make_spaces_plain(source->text);
    yaml_parser_set_input_string(&parser, (const unsigned char *)source->text, strlen(source->text));
    loader self = {.source = source, .memory = memory, .problem = problem, .root = &nothing};
    bool loaded = load(&self, &parser);

    yaml_parser_delete(&parser);
    name_map_release(&self.anchor_names);
    free(self.anchors);
    free(self.pending);
    return loaded ? self.root : NULL;
}

const node *document_read(const char *path, const char *encoding, arena *memory, rouse_problem *problem)
{
    document_source source = {path, true, text_file_read(path, encoding, problem)};
    const node *root = source.text ? document_parse(&source, memory, problem) : NULL;
    free(source.text);
    return root;
}

const entry *document_find(const node *map, const char *key)
{
    for (size_t i = 0; map && i < map->count; i++)
        if (strcmp(map->entries[i].key->text, key) == 0)
            return &map->entries[i];
    return NULL;
}

const node *document_with(arena *memory, const node *map, entry change)
{
    size_t count = map ? map->count : 0;
    const entry *replaced = document_find(map, change.key->text);
    node *copy = arena_take(memory, 1, sizeof *copy);
    entry *entries = arena_take(memory, count + 1, sizeof *entries);
    if (!copy || !entries)
        return NULL;

    for (size_t i = 0; i < count; i++)
        entries[i] = &map->entries[i] == replaced ? change : map->entries[i];
    if (!replaced)
        entries[count++] = change;
    *copy = (node){.shape = NODE_MAP, .place = (map ? map : change.key)->place, .count = count, .entries = entries};
    return copy;
}

rouse_place document_place_within(const node *text, const char *character)
{
    rouse_place place = text->place;
    if (text->one_line)
        place.column += text->quoted + text_characters(text->text, character);
    return place;
}

/* ---- What a reader expects ---- */

const char *const document_arrows[] = {"-->", "->", "=>", "→", "⟶", "⇒", "➔", "–>", "—>", NULL};

bool document_field(const entry *given, rouse_field *field, rouse_problem *problem)
{
    if (!given)
        return false;

    const node *value = given->value;
    const char *key = given->key->text;
    if (value->shape != NODE_TEXT) {
        rouse_refuse(problem, value->place, "%s takes a single value here, not a %s", key,
                     value->shape == NODE_LIST ? "list" : "map");
        return false;
    }
    *field = (rouse_field){key, value->text, value->place, problem};
    return !node_is_empty(value) ||
           rouse_refuse(problem, given->key->place, "%s has no value; give it one, or remove the key", key);
}

const node *document_collection(const entry *given, node_shape shape, const char *example, rouse_problem *problem)
{
    if (!given || node_is_empty(given->value))
        return NULL;
    if (given->value->shape == shape)
        return given->value;

    rouse_refuse(problem, given->value->place, "%s must be a %s, as in `%s`", given->key->text,
                 shape == NODE_LIST ? "list" : "map", example);
    return NULL;
}

bool document_has_only_keys(const node *map, const char *const *keys, const char *owner, rouse_problem *problem)
{
    for (size_t i = 0; map && i < map->count; i++) {
        const node *key = map->entries[i].key;
        const char *const *known = keys;
        while (*known && strcmp(*known, key->text) != 0)
            known++;
        if (*known)
            continue;

        spelling search = {.word = key->text};
        spelling_offer_all(&search, keys);
        return rouse_refuse(problem, key->place, "unknown key '%s' in %s; %s", key->text, owner,
                            spelling_advice(&search, "remove it"));
    }
    return true;
}

bool document_has_format(const node *root, int format, rouse_problem *problem)
{
    rouse_field field;
    int64_t given;
    const entry *stated = document_find(root, "format");
    if (!stated)
        return true;
    return document_field(stated, &field, problem) && rouse_read_whole(&field, 0, INT32_MAX, &given) &&
           (given == format ||
            rouse_refuse_field(&field, "this version of Rouse reads format %d; use a newer version", format));
}
