/* The files that a system reads and writes are those of its parts. */
#include "base/folders.h"
#include "system/reading.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

static size_t count_paths(const char *const *paths)
{
    size_t count = 0;
    while (paths && paths[count])
        count++;
    return count;
}

static const char **append_paths(const char **end, const char *const *paths)
{
    while (paths && *paths)
        *end++ = *paths++;
    return end;
}

/* One spelling for all paths to a file that need not exist yet. */
static const char *plain_path(reading *self, const char *path)
{
    char folder[PATH_MAX];
    const char *written = print(self, &self->scratch, "%.*s.", folder_length(path), path);
    return written && realpath(written, folder) ? print(self, &self->scratch, "%s/%s", folder, file_name_of(path))
                                                : path;
}

/* For each file, the leaf that writes it, or leaf_count if several do. */
static bool find_writers(reading *self, name_map *writers)
{
    for (int at = 0; at < self->leaf_count; at++) {
        for (const char *const *path = self->leaves[at]->part->model.outputs; path && *path; path++) {
            const char *key = plain_path(self, *path);
            int earlier = key ? name_map_find(writers, key) : -1;
            if (!key || !name_map_put(writers, key, earlier < 0 || earlier == at ? at : self->leaf_count))
                return rouse_fail_no_memory(self->problem);
        }
    }
    return true;
}

static bool is_stream(const char *path)
{
    struct stat status;
    return strcmp(path, "-") == 0 || strncmp(path, "/dev/", strlen("/dev/")) == 0 ||
           (stat(path, &status) == 0 && !S_ISREG(status.st_mode));
}

/* A file that several parts would write gets each one's name before its own. */
static bool rename_shared(reading *self, const part_draft *leaf, const name_map *writers)
{
    rouse_model *model = &leaf->part->model;
    const char **paths = take(self, self->memory, count_paths(model->outputs) + 1, sizeof *paths);
    if (!paths)
        return false;
    append_paths(paths, model->outputs);
    model->outputs = paths;

    system_plan *whole = self->systems[0]->plan;
    for (const char *key; *paths && (key = plain_path(self, *paths)); paths++) {
        if (name_map_find(writers, key) != self->leaf_count || is_stream(*paths))
            continue;
        *paths = print(self, self->memory, "%.*s%s-%s", folder_length(*paths), *paths, leaf->full_name,
                       file_name_of(*paths));
        whole->renamed_output = whole->renamed_output ? whole->renamed_output : *paths;
    }
    return self->problem->blame == ROUSE_NO_PROBLEM;
}

static bool gather(reading *self, const system_draft *system)
{
    system_plan *plan = system->plan;
    size_t input_count = 0;
    size_t output_count = 0;
    for (int at = 0; at < plan->structure.part_count; at++) {
        plan->plans[at].first_output = output_count;
        input_count += 1 + count_paths(plan->parts[at].model.inputs);
        output_count += count_paths(plan->parts[at].model.outputs);
    }
    const char **inputs = take(self, self->memory, input_count + 1, sizeof *inputs);
    const char **outputs = take(self, self->memory, output_count + 1, sizeof *outputs);
    if (!inputs || !outputs)
        return false;

    rouse_model *model = system->model;
    model->inputs = inputs;
    model->outputs = outputs;
    for (const rouse_part *part = plan->parts; part < plan->parts + plan->structure.part_count; part++) {
        *inputs++ = part->path;
        inputs = append_paths(inputs, part->model.inputs);
        outputs = append_paths(outputs, part->model.outputs);
        if (part->model.compiler)
            model->compiler =
                print(self, self->memory, "%s%s", model->compiler ? model->compiler : "", part->model.compiler);
    }
    return self->problem->blame == ROUSE_NO_PROBLEM;
}

bool gather_files(reading *self)
{
    name_map writers = {0};
    bool is_done = find_writers(self, &writers);
    for (int at = 0; is_done && at < self->leaf_count; at++)
        is_done = rename_shared(self, self->leaves[at], &writers);
    name_map_release(&writers);
    for (int at = self->system_count - 1; is_done && at >= 0; at--)
        is_done = gather(self, self->systems[at]);
    return is_done;
}
