#include "base/arena.h"
#include "base/array.h"
#include "base/name_map.h"
#include "model/json_building.h"

#include <limits.h>
#include <math.h>
#include <rouse/message.h>
#include <stdlib.h>
#include <string.h>

typedef struct vocabulary {
    const rouse_message_type **types;
    size_t type_count, type_capacity;
    name_map text_numbers;
    const char **texts;
    size_t text_capacity;
    arena memory;
} vocabulary;

static void release_vocabulary(void *state)
{
    vocabulary *self = state;
    name_map_release(&self->text_numbers);
    free(self->types);
    free(self->texts);
    arena_release(&self->memory);
}

static const devs_class vocabulary_class = {.state_size = sizeof(vocabulary), .release = release_vocabulary};

void rouse_declare_message(devs_sim *sim, const rouse_message_type *type)
{
    if (rouse_message_type_of(sim, &(port_spec){.type = type->name, .size = type->size}))
        return;
    vocabulary *self = devs_shared(sim, &vocabulary_class);
    if (!self || !ARRAY_RESERVE(self->types, self->type_capacity, self->type_count + 1)) {
        devs_fail_no_memory(sim);
        return;
    }
    self->types[self->type_count++] = type;
}

const rouse_message_type *rouse_message_type_of(devs_sim *sim, const port_spec *port)
{
    const vocabulary *self = devs_shared(sim, &vocabulary_class);
    for (size_t at = 0; self && at < self->type_count; at++) {
        if (self->types[at]->size == port->size && strcmp(self->types[at]->name, port->type) == 0)
            return self->types[at];
    }
    return NULL;
}

static const char *add_text(vocabulary *self, const char *text)
{
    size_t count = self->text_numbers.count;
    if (!ARRAY_RESERVE(self->texts, self->text_capacity, count + 1))
        return NULL;
    const char *copy = self->texts[count] = arena_copy_text(&self->memory, text);
    return copy && name_map_put(&self->text_numbers, copy, (int)count) ? copy : NULL;
}

const char *rouse_keep_text(devs_sim *sim, const char *text)
{
    vocabulary *self = devs_shared(sim, &vocabulary_class);
    if (!self)
        return NULL;
    int number = name_map_find(&self->text_numbers, text);
    const char *kept = number >= 0 ? self->texts[number] : add_text(self, text);
    if (!kept)
        devs_fail_no_memory(sim);
    return kept;
}

/* ---- To JSON ---- */

static json_t *word_to_json(const char *const *words, int value)
{
    for (int at = 0; words[at]; at++) {
        if (at == value)
            return json_string(words[at]);
    }
    return json_null();
}

static json_t *member_to_json(const rouse_member *member, const void *value)
{
    switch (member->kind) {
    case ROUSE_MEMBER_INT:
        return json_integer(*(const int *)value);
    case ROUSE_MEMBER_COUNT:
        return json_integer((json_int_t)(*(const uint64_t *)value));
    case ROUSE_MEMBER_REAL:
        return rouse_json_number(*(const double *)value);
    case ROUSE_MEMBER_FLAG:
        return json_boolean(*(const bool *)value);
    case ROUSE_MEMBER_TEXT:
        return json_pack("s?", *(const char *const *)value);
    case ROUSE_MEMBER_WORD:
        return word_to_json(member->words, *(const int *)value);
    }
    return NULL;
}

json_t *rouse_message_to_json(const rouse_message_type *type, const void *payload)
{
    json_t *object = json_object();
    for (const rouse_member *member = type->members; member->name; member++)
        object = with(object, member->name, member_to_json(member, (const char *)payload + member->offset));
    return object;
}

/* ---- From JSON ---- */

static bool word_from_json(const char *const *words, const json_t *given, int *value)
{
    for (*value = 0; json_is_string(given) && words[*value]; ++*value) {
        if (strcmp(words[*value], json_string_value(given)) == 0)
            return true;
    }
    return false;
}

static bool member_from_json(devs_sim *sim, const rouse_member *member, const json_t *given, void *value)
{
    json_int_t whole = json_integer_value(given);
    switch (member->kind) {
    case ROUSE_MEMBER_INT:
        *(int *)value = (int)whole;
        return json_is_integer(given) && whole >= INT_MIN && whole <= INT_MAX;
    case ROUSE_MEMBER_COUNT:
        *(uint64_t *)value = (uint64_t)whole;
        return json_is_integer(given) && whole >= 0;
    case ROUSE_MEMBER_REAL:
        *(double *)value = json_is_null(given) ? NAN : json_number_value(given);
        return json_is_number(given) || json_is_null(given);
    case ROUSE_MEMBER_FLAG:
        *(bool *)value = json_is_true(given);
        return json_is_boolean(given);
    case ROUSE_MEMBER_TEXT:
        *(const char **)value = json_is_string(given) ? rouse_keep_text(sim, json_string_value(given)) : NULL;
        return json_is_string(given) || json_is_null(given);
    case ROUSE_MEMBER_WORD:
        return word_from_json(member->words, given, value);
    }
    return false;
}

static void add_to_list(char *list, size_t size, const char *word)
{
    size_t length = strlen(list);
    snprintf(list + length, size - length, "%s%s", length > 0 ? ", " : "", word);
}

static bool refuse_value(const rouse_member *member, rouse_problem *problem)
{
    static const char *const kinds[] = {
        [ROUSE_MEMBER_INT] = "a whole number", [ROUSE_MEMBER_COUNT] = "a whole number from 0",
        [ROUSE_MEMBER_REAL] = "a number",      [ROUSE_MEMBER_FLAG] = "true or false",
        [ROUSE_MEMBER_TEXT] = "text",          [ROUSE_MEMBER_WORD] = "one of: "};
    char words[512] = "";
    for (const char *const *word = member->words; word && *word; word++)
        add_to_list(words, sizeof words, *word);
    return rouse_refuse(problem, (rouse_place){0}, "'%s' must be %s%s", member->name, kinds[member->kind], words);
}

static bool refuse_name(const rouse_message_type *type, const char *name, rouse_problem *problem)
{
    char names[512] = "";
    for (const rouse_member *member = type->members; member->name; member++)
        add_to_list(names, sizeof names, member->name);
    return rouse_refuse(problem, (rouse_place){0}, "a %s has no '%.100s'; it has: %s", type->name, name, names);
}

bool rouse_message_from_json(devs_sim *sim, const rouse_message_type *type, const json_t *object, void *payload,
                             rouse_problem *problem)
{
    if (!json_is_object(object))
        return rouse_refuse(problem, (rouse_place){0}, "a %s must be a JSON object", type->name);
    memset(payload, 0, type->size);
    const char *name;
    json_t *given;
    json_object_foreach((json_t *)object, name, given)
    {
        const rouse_member *member = type->members;
        while (member->name && strcmp(member->name, name) != 0)
            member++;
        if (!member->name)
            return refuse_name(type, name, problem);
        if (!member_from_json(sim, member, given, (char *)payload + member->offset))
            return refuse_value(member, problem);
    }
    return true;
}
