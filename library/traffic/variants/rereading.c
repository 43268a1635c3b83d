#include "library/traffic/variants/rereading.h"

#include "base/problem.h"
#include "base/text.h"
#include "library/traffic/sumo/paths.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

bool rereading_begin(reading *self, const rouse_request *request, rouse_problem *problem)
{
    *self = (reading){.request = request, .problem = problem, .model = calloc(1, sizeof *self->model)};
    return self->model && words_index(&self->words) ? read_options(self) : rouse_fail_no_memory(problem);
}

void rereading_end(reading *self)
{
    release_options(self);
    name_map_release(&self->words);
    if (self->model)
        loaded_scenario_destroy(self->model);
}

const char *const *rereading_paths(reading *self, const rouse_field *option)
{
    arena *memory = &self->model->memory;
    rouse_field field = *option;
    const char **paths = arena_take(memory, field.text ? strlen(field.text) + 1 : 1, sizeof *paths);
    if (!kept(self, (const char *)paths))
        return NULL;

    const char **next = paths;
    for (const char *rest = field.text; rest;) {
        const char *start = rest;
        field.text = kept(self, text_trimmed(memory, start, text_split(start, KEYWORDS(","), &rest)));
        if (!field.text)
            return NULL;
        if (*field.text == '\0')
            continue;
        *next = resolve_path(self, &field);
        if (!*next++)
            return NULL;
    }
    return paths;
}

const char *rereading_absolute_path(reading *self, const char *path)
{
    char folder[PATH_MAX] = "";
    if (*path != '/' && !getcwd(folder, sizeof folder)) {
        problem_with_file(self->problem, path, "find its folder", errno);
        return NULL;
    }

    const char *whole = kept(self, text_format(&self->model->memory, "%s%s%s", folder, *folder ? "/" : "", path));
    char *spelling = whole ? arena_take(&self->model->memory, strlen(whole) + 1, strlen("%25")) : NULL;
    for (char *end = spelling; end && *whole; whole++) {
        if (strchr("%,\\", *whole))
            end += snprintf(end, sizeof "%25", "%%%02X", (unsigned char)*whole);
        else
            *end++ = *whole;
    }
    return kept(self, spelling);
}
