#include "study/identity.h"

#include "model/folders.h"
#include "model/name_map.h"
#include "model/text.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <uv.h>
#include <zlib.h>

/* It tells an honest change, and is no defence against a forged one. */
typedef struct digest {
    uLong crc, adler;
} digest;

static void add_bytes(digest *sum, const void *data, size_t size)
{
    sum->crc = crc32_z(sum->crc, data, size);
    sum->adler = adler32_z(sum->adler, data, size);
}

static void add_text(digest *sum, const char *text)
{
    add_bytes(sum, text ? text : "\1", text ? strlen(text) + 1 : 1);
}

static void add_settings(digest *sum, const rouse_setting *settings, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        add_text(sum, settings[i].name);
        add_text(sum, settings[i].value);
    }
    add_text(sum, NULL);
}

/* A pipe has been read already, and has nothing more to give. */
static void add_file(digest *sum, const char *path)
{
    struct stat status;
    FILE *file = stat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "rb") : NULL;
    char block[16384];
    for (size_t size; file && (size = fread(block, 1, sizeof block, file)) > 0;)
        add_bytes(sum, block, size);
    add_text(sum, NULL);
    if (file)
        fclose(file);
}

static digest digest_of_command(const inquiry *self)
{
    digest sum = {0, 1};
    add_text(&sum, self->experiment->name);
    add_text(&sum, self->kind->name);
    add_text(&sum, self->until);
    add_text(&sum, self->seed);
    add_text(&sum, inquiry_option(self, "warmup"));
    for (const held_model *held = self->models; held; held = held->next) {
        add_text(&sum, held->request.path);
        add_text(&sum, held->request.encoding);
        add_settings(&sum, held->request.sets, held->request.set_count);
        add_settings(&sum, held->request.options, held->request.option_count);
    }
    return sum;
}

static size_t count_inputs(const inquiry *self)
{
    size_t count = 0;
    for (const held_model *held = self->models; held; held = held->next) {
        count++;
        for (const char *const *input = held->model.inputs; input && *input; input++)
            count++;
    }
    return count;
}

static bool list_once(const char **inputs, name_map *seen, const char *path)
{
    if (!path || name_map_find(seen, path) >= 0)
        return true;
    inputs[seen->count] = path;
    return name_map_put(seen, path, 0);
}

const char *const *identity_inputs(inquiry *self)
{
    const char **inputs = arena_take(&self->memory, count_inputs(self) + 1, sizeof *inputs);
    name_map seen = {0};
    bool is_listed = inputs != NULL;
    for (const held_model *held = self->models; is_listed && held; held = held->next) {
        is_listed = list_once(inputs, &seen, held->request.path);
        for (const char *const *input = held->model.inputs; is_listed && input && *input; input++)
            is_listed = list_once(inputs, &seen, *input);
    }
    name_map_release(&seen);
    if (!is_listed)
        rouse_fail_no_memory(self->problem);
    return is_listed ? inputs : NULL;
}

const char *identity_of(inquiry *self, uint64_t seed)
{
    const char *const *inputs = identity_inputs(self);
    if (!inputs)
        return NULL;
    digest sum = digest_of_command(self);
    add_bytes(&sum, &seed, sizeof seed);
    add_file(&sum, "/proc/self/exe");
    for (; *inputs; inputs++)
        add_file(&sum, *inputs);
    return text_format(&self->memory, "%08lx%08lx", sum.crc, sum.adler);
}

const char *identity_journal_path(inquiry *self)
{
    char working[PATH_MAX];
    char home[PATH_MAX] = "";
    size_t size = sizeof home;
    digest sum = digest_of_command(self);
    add_text(&sum, getcwd(working, sizeof working));
    add_text(&sum, self->name);
    uv_os_homedir(home, &size);

    const char *state = getenv("XDG_STATE_HOME");
    bool has_state = state && *state == '/';
    const char *path = text_format(&self->memory, "%s%s/rouse/%08lx%08lx.runs", has_state ? state : home,
                                   has_state ? "" : "/.local/state", sum.crc, sum.adler);
    char *folders = path ? arena_copy_text(&self->memory, path) : NULL;
    if (folders)
        folders_make(folders, S_IRWXU); /* a failure shows when the journal is opened */
    return folders ? path : NULL;
}
