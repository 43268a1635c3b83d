#include "library/traffic/sumo/paths.h"

#include "base/array.h"
#include "base/folders.h"
#include "base/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

bool add_path(reading *self, path_list *list, const char *path)
{
    if (!ARRAY_RESERVE(list->paths, list->capacity, list->count + 2))
        return rouse_fail_no_memory(self->problem);

    list->paths[list->count++] = path;
    list->paths[list->count] = NULL;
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
    if (!kept(self, path))
        return NULL;
    if (naming_file)
        unescape(path);

    const char *home = getenv("HOME");
    if (home && strncmp(path, "~/", 2) == 0)
        return kept(self, text_format(memory, "%s%s", home, path + 1));
    if (*path == '/' || !naming_file)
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

/* ---- Variables ---- */

/* The clock is read once, so that all names agree. NULL if memory is short. */
static const char *time_of_day(reading *self, bool is_utc)
{
    char text[32];
    self->started = self->started ? self->started : time(NULL);
    strftime(text, sizeof text, "%Y-%m-%d-%H-%M-%S",
             (is_utc ? gmtime_r : localtime_r)(&self->started, &(struct tm){0}));
    return arena_copy_text(&self->model->memory, text);
}

/* NULL if memory is short. */
static const char *value_of_variable(reading *self, const char *name)
{
    const char *value = getenv(name);
    if (value)
        return value;
    if (strcmp(name, "PID") == 0)
        return text_format(&self->model->memory, "%ld", (long)getpid());
    if (strcmp(name, "LOCALTIME") == 0 || strcmp(name, "UTC") == 0)
        return time_of_day(self, *name == 'U');

    if (!self->model->unset_variable)
        self->model->unset_variable = name;
    return "";
}

const char *with_variables(reading *self, const char *text)
{
    arena *memory = &self->model->memory;
    const char *done = "";
    for (const char *open; done && (open = strstr(text, "${")) && strchr(open, '}'); text = strchr(open, '}') + 1) {
        const char *name = text_trimmed(memory, open + 2, strchr(open, '}'));
        const char *value = name ? value_of_variable(self, name) : NULL;
        done = value ? text_format(memory, "%s%.*s%s", done, (int)(open - text), text, value) : NULL;
    }
    return kept(self, done ? text_format(memory, "%s%s", done, text) : NULL);
}

/* ---- Outputs ---- */

static const char *read_affix(reading *self, sumo_option option)
{
    const char *affix = self->options[option].text ? self->options[option].text : "";
    const char *marker = strstr(affix, "TIME");
    if (!marker)
        return affix;

    const char *now = time_of_day(self, false);
    return kept(self, now ? text_format(&self->model->memory, "%.*s%s%s", (int)(marker - affix), affix, now,
                                        marker + strlen("TIME"))
                          : NULL);
}

bool read_output_affixes(reading *self)
{
    self->output_prefix = read_affix(self, OPTION_OUTPUT_PREFIX);
    self->output_suffix = read_affix(self, OPTION_OUTPUT_SUFFIX);
    return self->output_prefix && self->output_suffix;
}

/* Of a file's name without its extension, of which ".xml.gz" is one. */
static int stem_length(const char *name)
{
    const char *extension = strstr(name, ".xml") ? strstr(name, ".xml") : strrchr(name, '.');
    return (int)(extension ? (size_t)(extension - name) : strlen(name));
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
    int stem = stem_length(path + folder);
    return kept(self, text_format(&self->model->memory, "%.*s%s%.*s%s%s", *prefix == '/' ? 0 : folder, path, prefix,
                                  stem, path + folder, self->output_suffix, path + folder + stem));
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
