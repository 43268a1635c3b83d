#include "study/runner/run_inputs.h"

#include "study/runner/digest.h"

#include <string.h>

void run_inputs_list(const used_file *used, bytes *list)
{
    for (; used; used = used->next) {
        if (used->is_written)
            continue;
        bytes_add(list, digest_of_file(used->path).digits, DIGEST_DIGITS);
        bytes_add(list, used->path, strlen(used->path) + 1);
    }
    bytes_add(list, "", 1);
}

static bool check_entry(run_inputs *self, const char *entry, rouse_problem *problem)
{
    const char *path = entry + strnlen(entry, DIGEST_DIGITS);
    if (strncmp(digest_of_file(path).digits, entry, DIGEST_DIGITS) != 0)
        return rouse_refuse(problem, (rouse_place){.file = path},
                            "this file has changed since earlier runs read it; undo the change, or start anew");

    const char *kept = arena_copy_text(&self->memory, entry);
    used_file *file = kept ? arena_take(&self->memory, 1, sizeof *file) : NULL;
    if (!file || !name_map_put(&self->entries, kept, 0))
        return rouse_fail_no_memory(problem);
    *file = (used_file){.path = kept + DIGEST_DIGITS, .next = self->files};
    self->files = file;
    return true;
}

bool run_inputs_check(run_inputs *self, const char *list, rouse_problem *problem)
{
    for (const char *entry = list; *entry; entry += strlen(entry) + 1) {
        if (name_map_find(&self->entries, entry) < 0 && !check_entry(self, entry, problem))
            return false;
    }
    return true;
}

void run_inputs_release(run_inputs *self)
{
    name_map_release(&self->entries);
    arena_release(&self->memory);
}
