#include "study/identity.h"

#include "base/folders.h"
#include "base/name_map.h"
#include "base/text.h"
#include "study/runner/journal.h"

#include <dirent.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <uv.h>

static void add_settings(digest *sum, const rouse_setting *settings, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        digest_add_text(sum, settings[i].name);
        digest_add_text(sum, settings[i].value);
    }
    digest_add_text(sum, NULL);
}

static digest digest_of_command(const inquiry *self)
{
    digest sum = DIGEST_OF_NOTHING;
    digest_add_text(&sum, self->experiment->name);
    digest_add_text(&sum, self->kind->name);
    digest_add_text(&sum, self->until);
    digest_add_text(&sum, self->seed);
    digest_add_text(&sum, inquiry_option(self, "warmup"));
    for (const held_model *held = self->models; held; held = held->next) {
        digest_add_text(&sum, held->request.path);
        digest_add_text(&sum, held->request.encoding);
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

/* In a program that is linked with them, the engine is in the project's shared libraries. */
static void add_program(digest *sum)
{
    digest_add_file(sum, "/proc/self/exe");
    FILE *maps = fopen("/proc/self/maps", "r");
    char line[PATH_MAX + 128];
    while (maps && fgets(line, sizeof line, maps)) {
        line[strcspn(line, "\n")] = '\0';
        if (strstr(line, " r-xp ") && strstr(line, "/librouse"))
            digest_add_file(sum, strchr(line, '/'));
    }
    if (maps)
        fclose(maps);
}

bool identity_of(inquiry *self, uint64_t seed, run_identity *identity)
{
    const char *const *inputs = identity_inputs(self);
    if (!inputs)
        return false;
    digest model = digest_of_command(self);
    digest_add_bytes(&model, &seed, sizeof seed);
    for (; *inputs; inputs++)
        digest_add_file(&model, *inputs);

    digest engine = DIGEST_OF_NOTHING;
    add_program(&engine);
    for (const held_model *held = self->models; held; held = held->next)
        digest_add_text(&engine, held->model.compiler);
    *identity = (run_identity){digest_spell(model), digest_spell(engine)};
    return true;
}

/* What the paths of a command's journals begin with. */
static const char *journal_stem(inquiry *self)
{
    char working[PATH_MAX];
    char home[PATH_MAX] = "";
    size_t size = sizeof home;
    digest sum = digest_of_command(self);
    digest_add_text(&sum, getcwd(working, sizeof working));
    digest_add_text(&sum, self->name);
    uv_os_homedir(home, &size);

    const char *state = getenv("XDG_STATE_HOME");
    bool has_state = state && *state == '/';
    const char *stem = text_format(&self->memory, "%s%s/rouse/%s", has_state ? state : home,
                                   has_state ? "" : "/.local/state", digest_spell(sum).digits);
    char *folders = stem ? arena_copy_text(&self->memory, stem) : NULL;
    if (folders)
        folders_make(folders, S_IRWXU); /* a failure shows when the journal is opened */
    return folders ? stem : NULL;
}

static const char *unused_journal(inquiry *self, const char *stem)
{
    const char *path = text_format(&self->memory, "%s.runs", stem);
    for (int number = 2; path && access(path, F_OK) == 0; number++)
        path = text_format(&self->memory, "%s-%d.runs", stem, number);
    return path;
}

/* Of those that fit best, the longest. */
static const char *best_journal(inquiry *self, const char *stem, const run_identity *identity)
{
    const char *name = file_name_of(stem);
    const char *folder = text_format(&self->memory, "%.*s", folder_length(stem), stem);
    DIR *listing = folder ? opendir(folder) : NULL;
    const char *best = unused_journal(self, stem);
    journal_fit best_fit = JOURNAL_OTHER_MODEL;
    off_t best_size = -1;
    for (const struct dirent *entry; listing && (entry = readdir(listing));) {
        bool is_own = strncmp(entry->d_name, name, strlen(name)) == 0;
        const char *path = is_own ? text_format(&self->memory, "%s%s", folder, entry->d_name) : NULL;
        struct stat status;
        if (!path || stat(path, &status) != 0)
            continue;
        journal_fit fit = journal_fit_of(path, identity);
        if (fit > best_fit || (fit == best_fit && status.st_size > best_size)) {
            best = path;
            best_fit = fit;
            best_size = status.st_size;
        }
    }
    if (listing)
        closedir(listing);
    return best;
}

const char *identity_journal_path(inquiry *self, const run_identity *identity, bool resumes)
{
    const char *stem = journal_stem(self);
    if (!stem)
        return NULL;
    return resumes ? best_journal(self, stem, identity) : unused_journal(self, stem);
}
