/* Streams an XML file, plain or packed, through a grammar.
 *
 * Nothing is dropped in silence: an element that has no rule is listed as an omission, and so is an attribute that its
 * rule has neither taken nor declared idle.
 */
#ifndef SUMO_XML_H
#define SUMO_XML_H

#include "library/traffic/sumo/omissions.h"
#include "library/traffic/sumo/words.h"

#define XML_MOST_DEPTH 32
#define XML_MOST_ENTITIES 100
#define XML_MOST_TAG_MEGABYTES 64

/* A start tag. Its text is valid during the rule's `begin`. */
typedef struct element {
    word name;
    const char *spelled;
    const char *const *attributes; /* names and values in turn; ends with NULL */
    rouse_place place;
    rouse_problem *problem;
    omissions *omitted;
    const char *values[WORD_COUNT];
    bool is_taken[WORD_COUNT];
    bool is_skipped; /* `begin` may set it, to pass over the other attributes, the content and `end` */
} element;

typedef struct reading reading;

/* A rule with neither `begin` nor `children` passes over its element. The calls return false after a problem. */
typedef struct xml_rule {
    word name; /* WORD_ANY matches every element */
    bool (*begin)(reading *self, element *tag);
    bool (*end)(reading *self);
    const struct xml_rule *children; /* ends with a zero entry */
    const word *idle;                /* attributes that cannot change a result; ends with WORD_NONE */
    bool (*text)(reading *self, const char *text, size_t length,
                 rouse_place place); /* in pieces; NULL if none belongs there */
} xml_rule;

#define WORDS(...) ((const word[]){__VA_ARGS__, WORD_NONE})

typedef struct xml_source {
    const char *path;     /* must outlive the omissions */
    const char *encoding; /* overrules the file's declaration, but not its byte order mark; may be NULL */
    const name_map *words;
    omissions *omitted;
    rouse_problem *problem;
    rouse_place named_at; /* where a file that cannot be opened is blamed, if that is in a file */
} xml_source;

/* Applies `root` to the file's outermost element, whatever its name, unless that is one of its children and stands
 * alone. */
bool xml_read(const xml_source *source, const xml_rule *root, reading *self);

/* The value of an attribute, or NULL. */
static inline const char *take(element *tag, word attribute)
{
    tag->is_taken[attribute] = true;
    return tag->values[attribute];
}

static inline rouse_field take_field(element *tag, word attribute)
{
    return (rouse_field){word_spellings[attribute], take(tag, attribute), tag->place, tag->problem};
}

/* Refuses the element unless it has all of `attributes`, and none is blank. */
bool require(const element *tag, const word *attributes);

/* Whether all its attributes, if it has any, are about XML or the file's version. */
bool is_bare(const element *tag);

/* Lists an attribute, with its value, as not modelled. */
void omit_value(element *tag, word attribute);

#endif
