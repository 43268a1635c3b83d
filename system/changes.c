/* What a system changes in its parts, in the form in which a command line would give it. */
#include "base/folders.h"
#include "system/reading.h"

#include <stdlib.h>
#include <string.h>

#define MOST_CHANGES 1000 /* of one part */

bool add_change(reading *self, change **list, change added)
{
    int count = 0;
    for (; *list; list = &(*list)->next)
        count++;
    if (count >= MOST_CHANGES)
        return rouse_refuse(self->problem, place_of_change(self, &added),
                            "this passes the limit of 1,000 changes to one part; make them in its own file");
    *list = take(self, &self->scratch, 1, sizeof added);
    added.next = NULL;
    if (*list)
        **list = added;
    return *list != NULL;
}

static void write_quoted(FILE *file, const char *text)
{
    putc('\'', file);
    for (; *text; text++)
        fprintf(file, *text == '\'' ? "%c'" : "%c", *text);
    putc('\'', file);
}

/* In YAML's flow style. Aliases can make it long, so it stops at the limit. */
static void write_value(FILE *file, const node *value, long most)
{
    if (value->shape == NODE_TEXT) {
        if (value->quoted || strpbrk(value->text, ",[]{}"))
            write_quoted(file, value->text);
        else
            fputs(value->text, file);
        return;
    }
    putc(value->shape == NODE_MAP ? '{' : '[', file);
    for (size_t i = 0; i < value->count && ftell(file) <= most; i++) {
        fputs(i > 0 ? ", " : "", file);
        if (value->entries[i].key) {
            write_value(file, value->entries[i].key, most);
            fputs(": ", file);
        }
        write_value(file, value->entries[i].value, most);
    }
    putc(value->shape == NODE_MAP ? '}' : ']', file);
}

/* NULL after a problem. */
static const char *text_of_collection(reading *self, const node *value)
{
    enum {
        LONGEST = 10000
    };
    char *text = NULL;
    size_t size = 0;
    FILE *file = open_memstream(&text, &size);
    if (file)
        write_value(file, value, LONGEST);
    const char *kept = NULL;
    if (!file || fclose(file) != 0 || !text)
        rouse_fail_no_memory(self->problem);
    else if (size > LONGEST)
        rouse_refuse(self->problem, value->place,
                     "this value passes the limit of 10,000 bytes; write it in the part's own file");
    else
        kept = print(self, &self->scratch, "%s", text);
    free(text);
    return kept;
}

bool add_changes(reading *self, part_draft *part, const entry *given, bool are_options)
{
    const node *map = document_collection(
        given, NODE_MAP, are_options ? "options: {scale: 1.2}" : "set: {packer.time: 6 s}", self->problem);
    for (size_t i = 0; map && i < map->count; i++) {
        const entry *each = &map->entries[i];
        rouse_field field = {0};
        if (each->value->shape != NODE_TEXT && !are_options)
            field.text = text_of_collection(self, each->value);
        else if (!document_field(each, &field, self->problem))
            return false;

        const char *name = each->key->text + (are_options ? strspn(each->key->text, "-") : 0);
        change added = {{.name = name, .value = field.text}, name, each->key->place, are_options, NULL};
        if (!field.text || !add_change(self, &part->changes, added))
            return false;
    }
    return self->problem->blame == ROUSE_NO_PROBLEM;
}

rouse_place place_of_change(reading *self, const change *given)
{
    if (given->place.file)
        return given->place;
    return (rouse_place){.file = print(self, &self->scratch, "%s %s=%s", rouse_setting_option(&given->setting),
                                       given->whole, given->setting.value)};
}

/* On Windows, folders are separated by backslashes. */
const char *path_from(reading *self, rouse_place place, const char *written)
{
    const char *home = getenv("HOME");
    bool is_at_home = home && strncmp(written, "~/", 2) == 0;
    const char *folder = is_at_home ? home : *written == '/' || !place.file ? "" : place.file;
    int length = is_at_home ? (int)strlen(home) : folder_length(folder);
    written += is_at_home ? 1 : strncmp(written, "./", 2) == 0 ? 2 : 0;
    char *path = (char *)print(self, self->memory, "%.*s%s", length, folder, written);
    for (char *at = path ? path + length : NULL; at && place.file && (at = strchr(at, '\\'));)
        *at = '/';
    return path;
}
