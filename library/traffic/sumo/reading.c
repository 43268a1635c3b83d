#include "library/traffic/sumo/reading.h"

#include "base/array.h"
#include "base/text.h"
#include "library/traffic/sumo/paths.h"

#include <string.h>

/* An origin holds the file's index plus one, the line and the column. */
#define LINE_BITS 27
#define COLUMN_BITS 23
_Static_assert(MOST_FILES < 1 << (64 - LINE_BITS - COLUMN_BITS), "an origin holds the index of every file");

bool read_input(reading *self, const char *path, rouse_place named_at, const xml_rule *root)
{
    path_list *inputs = &self->model->inputs;
    if (inputs->count == MOST_FILES)
        return rouse_refuse(self->problem, named_at, "there are more files than the limit of %d; join some",
                            MOST_FILES);
    if (self->file_depth > MOST_INCLUDE_DEPTH)
        return rouse_refuse(self->problem, named_at,
                            "includes are nested deeper than the limit of %d; see that no file includes itself",
                            MOST_INCLUDE_DEPTH);
    if (!add_path(self, inputs, path))
        return false;

    int outer_file = self->file;
    self->file = (int)inputs->count - 1;
    self->file_depth++;
    xml_source source = {path, self->request->encoding, &self->words, &self->model->omitted, self->problem, named_at};
    bool is_read = xml_read(&source, root, self);
    self->file_depth--;
    self->file = outer_file;
    return is_read;
}

const char *kept(reading *self, const char *memory)
{
    if (!memory)
        rouse_fail_no_memory(self->problem);
    return memory;
}

void *add_item(reading *self, item_list *list, size_t size)
{
    if (!array_reserve(&list->items, &list->capacity, list->count + 1, size)) {
        rouse_fail_no_memory(self->problem);
        return NULL;
    }
    char *items = list->items;
    return items + size * list->count++;
}

/* ---- Scratch memory ---- */

void clear_scratch(reading *self)
{
    self->scratch.used = 0;
    arena_release(&self->scratch.overflow);
}

void *take_scratch(reading *self, size_t size)
{
    scratch *room = &self->scratch;
    if (size > SCRATCH_BYTES - room->used) {
        char *taken = arena_take(&room->overflow, size, 1);
        return kept(self, taken) ? taken : NULL;
    }

    char *taken = room->bytes + room->used;
    room->used += (size + sizeof(double) - 1) / sizeof(double) * sizeof(double);
    return taken;
}

static char *copy_text(reading *self, const char *text, size_t length)
{
    char *copy = take_scratch(self, length + 1);
    if (!copy)
        return NULL;

    copy[length] = '\0';
    return memcpy(copy, text, length);
}

bool copy_attribute(reading *self, element *tag, word attribute, const char **copy)
{
    const char *text = take(tag, attribute);
    *copy = NULL;
    if (!text)
        return true;

    text = text_skip_spaces(text);
    size_t length = strlen(text);
    while (length > 0 && text_is_space(text[length - 1]))
        length--;
    if (length == 0)
        return true;

    *copy = copy_text(self, text, length);
    return *copy != NULL;
}

bool split_attribute(reading *self, element *tag, word attribute, const char *const **names)
{
    const char *text = take(tag, attribute);
    *names = NULL;
    if (!text || *text == '\0')
        return true;

    size_t length = strlen(text);
    char *rest = copy_text(self, text, length);
    const char **name = take_scratch(self, (length / 2 + 2) * sizeof *name);
    if (!rest || !name)
        return false;

    *names = name;
    while (*rest) {
        size_t span = strcspn(rest, " \t\r\n");
        if (span > 0)
            *name++ = rest;
        rest += span;
        if (*rest)
            *rest++ = '\0';
    }
    *name = NULL;
    return true;
}

/* ---- The builder ---- */

static uint64_t all_of(int bits)
{
    return (UINT64_C(1) << bits) - 1;
}

static uint64_t capped(int number, int bits)
{
    return (uint64_t)number < all_of(bits) ? (uint64_t)number : all_of(bits);
}

uint64_t origin_of(const reading *self, const element *tag)
{
    uint64_t file_and_line = (uint64_t)(self->file + 1) << LINE_BITS | capped(tag->place.line, LINE_BITS);
    return file_and_line << COLUMN_BITS | capped(tag->place.column, COLUMN_BITS);
}

rouse_place place_of(const reading *self, uint64_t origin)
{
    if (origin == 0)
        return (rouse_place){.file = self->request->path};
    return (rouse_place){self->model->inputs.paths[(origin >> (LINE_BITS + COLUMN_BITS)) - 1],
                         (int)(origin >> COLUMN_BITS & all_of(LINE_BITS)), (int)(origin & all_of(COLUMN_BITS))};
}

bool built(reading *self, bool is_accepted)
{
    if (is_accepted)
        return true;

    const rouse_problem *error = traffic_scenario_error(self->scenario);
    if (error->no_memory)
        return rouse_fail_no_memory(self->problem);
    return rouse_refuse(self->problem, place_of(self, error->origin), "%s", error->message);
}
