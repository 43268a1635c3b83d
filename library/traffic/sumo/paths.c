#include "library/traffic/sumo/paths.h"

#include "model/array.h"
#include "model/folders.h"
#include "model/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <time.h>

bool add_path(reading *self, path_list *list, const char *path)
{
    const char **paths = array_grow(list->paths, list->count + 1, &list->capacity, sizeof *paths);
    if (!paths)
        return rouse_fail_no_memory(self->problem);

    list->paths = paths;
    paths[list->count++] = path;
    paths[list->count] = NULL;
    return true;
}

/* SUMO saves a space in a path as %20, and on Windows it separates folders with backslashes. */
static void unescape(char *path)
{
    const char *from = path;
    for (; *from; from++, path++) {
        if (*from == '%' && from[1] >= '2' && isxdigit((unsigned char)from[1]) && isxdigit((unsigned char)from[2])) {
            *path = (char)strtol((char[]){from[1], from[2], '\0'}, NULL, 16);
            from += 2;
        } else {
            *path = *from == '\\' ? '/' : *from;
        }
    }
    *path = '\0';
}

const char *resolve_path(reading *self, const rouse_field *field)
{
    arena *memory = &self->model->memory;
    char *path = text_trimmed(memory, field->text, field->text + strlen(field->text));
    const char *naming_file = field->place.file;
    if (!kept(self, path) || !naming_file)
        return path;

    unescape(path);
    if (*path == '/')
        return path;
    path += strncmp(path, "./", 2) == 0 ? 2 : 0;
    return kept(self, text_format(memory, "%.*s%s", folder_length(naming_file), naming_file, path));
}

bool read_listed_files(reading *self, sumo_option option, const xml_rule *root)
{
    rouse_field field = self->options[option];
    for (const char *rest = field.text; rest;) {
        const char *start = rest;
        field.text = kept(self, text_trimmed(&self->model->memory, start, text_split(start, KEYWORDS(","), &rest)));
        if (!field.text)
            return false;
        if (*field.text == '\0')
            continue;

        const char *path = resolve_path(self, &field);
        if (!path || !read_input(self, path, field.place, root))
            return false;
    }
    return true;
}

/* ---- Outputs ---- */

bool read_output_prefix(reading *self)
{
    const char *prefix = self->options[OPTION_OUTPUT_PREFIX].text;
    const char *marker = prefix ? strstr(prefix, "TIME") : NULL;
    self->output_prefix = prefix ? prefix : "";
    if (!marker)
        return true;

    char now[32];
    strftime(now, sizeof now, "%Y-%m-%d-%H-%M-%S", localtime_r(&(time_t){time(NULL)}, &(struct tm){0}));
    self->output_prefix = kept(self, text_format(&self->model->memory, "%.*s%s%s", (int)(marker - prefix), prefix, now,
                                                 marker + strlen("TIME")));
    return self->output_prefix != NULL;
}

static const char *output_path(reading *self, const rouse_field *field)
{
    if (position_in(KEYWORDS("-", "stdout", "STDOUT"), field->text) >= 0)
        return "-";
    if (position_in(KEYWORDS("stderr", "STDERR"), field->text) >= 0)
        return "/dev/stderr";

    const char *path = resolve_path(self, field);
    if (!path)
        return NULL;

    const char *prefix = self->output_prefix;
    int folder = folder_length(path);
    return kept(
        self, text_format(&self->model->memory, "%.*s%s%s", *prefix == '/' ? 0 : folder, path, prefix, path + folder));
}

static bool names_a_socket(const char *name)
{
    const char *colon = strrchr(name, ':');
    return colon && colon[1] != '\0' && *text_skip_digits(colon + 1) == '\0' && !strchr(name, '/');
}

bool add_output(reading *self, const rouse_field *field, int *index)
{
    const char *name = field->text;
    *index = NO_OUTPUT;
    if (!name || *name == '\0' || strcasecmp(name, "NUL") == 0 || strcmp(name, "/dev/null") == 0)
        return true;
    if (names_a_socket(name)) {
        omit(&self->model->omitted, field->place, "output to a socket");
        return true;
    }

    const char *path = output_path(self, field);
    if (!path)
        return false;
    *index = name_map_find(&self->outputs_by_path, path);
    if (*index >= 0)
        return true;

    const char *extension = strrchr(name, '.');
    if (extension && position_in(KEYWORDS(".gz", ".csv", ".parquet"), extension) >= 0)
        omit(&self->model->omitted, field->place, "output as %s (plain XML is written)", extension);
    *index = (int)self->model->outputs.count;
    return add_path(self, &self->model->outputs, path) &&
           (name_map_put(&self->outputs_by_path, path, *index) || rouse_fail_no_memory(self->problem));
}
