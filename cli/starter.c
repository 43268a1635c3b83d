#include "cli/starter.h"

#include "base/problem.h"
#include "base/spelling.h"
#include "base/text.h"

#include <errno.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

static const starter *find_starter(const starter *starters, const char *kind, rouse_problem *problem)
{
    spelling search = {.word = ""};
    for (; starters->kind; starters++) {
        if (kind && strcasecmp(kind, starters->kind) == 0)
            return starters;
        spelling_offer(&search, starters->kind);
    }
    if (kind)
        rouse_refuse(problem, (rouse_place){0}, "there is no example of the kind '%s'; %s", kind,
                     spelling_advice(&search, ""));
    else
        rouse_refuse(problem, (rouse_place){0}, "`new` needs a kind of model; %s", spelling_advice(&search, ""));
    return NULL;
}

static bool write_new_file(const char *path, const char *text, rouse_problem *problem)
{
    FILE *file = fopen(path, "wx");
    if (!file && errno == EEXIST)
        return rouse_refuse(problem, (rouse_place){.file = path}, "this exists already; name another folder");
    if (!file)
        return problem_with_file(problem, path, "write", errno);
    bool is_written = fputs(text, file) >= 0;
    if (fclose(file) == 0 && is_written)
        return true;
    problem_with_file(problem, path, "write", errno);
    remove(path);
    return false;
}

/* Writes this file and all after it, or none. */
static bool write_files(const staged_file *files, const char *folder, arena *memory, rouse_problem *problem)
{
    if (!files->name)
        return true;
    const char *path = text_format(memory, "%s/%s", folder, files->name);
    if (!path)
        return rouse_fail_no_memory(problem);
    if (!write_new_file(path, files->text, problem))
        return false;
    bool has_rest = write_files(files + 1, folder, memory, problem);
    if (!has_rest)
        remove(path);
    return has_rest;
}

bool starter_write(const starter *starters, const char *kind, const char *folder, rouse_problem *problem)
{
    const starter *chosen = find_starter(starters, kind, problem);
    if (!chosen)
        return false;
    folder = folder ? folder : chosen->kind;
    if (mkdir(folder, 0777) != 0 && errno != EEXIST)
        return problem_with_file(problem, folder, "create", errno);

    arena memory = {0};
    bool is_written = write_files(chosen->files, folder, &memory, problem);
    arena_release(&memory);
    for (const staged_file *file = chosen->files; is_written && file->name; file++)
        printf("%s/%s\n", folder, file->name);
    if (is_written)
        printf("\nIn that folder, try:\n  %s\n", chosen->first_command);
    return is_written;
}
