/* Only #include lines are rewritten, each within its own line, so every other place in a file stays where it was. */
#include "pilgrim_compat/driver/sources.h"

#include "base/folders.h"
#include "base/problem.h"
#include "base/text.h"
#include "base/text_file.h"
#include "pilgrim_compat/driver/wide_rand.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#define PRELUDE_NAME "prelude.h"
#define DOS_END_OF_FILE "\x1A"

static const struct {
    const char *asked, *given;
} stand_ins[] = {{"stdafx.h", "tchar.h"},    {"pch.h", "tchar.h"},         {"targetver.h", "tchar.h"},
                 {"sdkddkver.h", "tchar.h"}, {"tchar.h", "tchar.h"},       {"conio.h", "conio.h"},
                 {"windows.h", "windows.h"}, {"iostream.h", "iostream.h"}, {"fstream.h", "iostream.h"},
                 {"iomanip.h", "iostream.h"}};

typedef struct reader {
    sources *all;
    const char *encoding;
    FILE *prelude;
    arena *memory;
    rouse_problem *problem;
} reader;

/* Returns NULL, as all below do, after a problem. */
static void *checked(const reader *self, void *taken)
{
    if (!taken)
        rouse_fail_no_memory(self->problem);
    return taken;
}

static const source *add_source(const reader *self, const char *path)
{
    sources *all = self->all;
    struct stat status;
    if (stat(path, &status) != 0) {
        problem_with_file(self->problem, path, "read it", errno);
        return NULL;
    }
    for (const source *known = all->items; known < all->items + all->count; known++)
        if (known->device == status.st_dev && known->inode == status.st_ino)
            return known;
    if (all->count == MOST_SOURCES) {
        rouse_refuse(self->problem, (rouse_place){.file = all->items[0].path},
                     "the model has more files of its own than the limit of %d; join some", MOST_SOURCES);
        return NULL;
    }

    char *text = text_file_read(path, self->encoding, self->problem);
    if (!text)
        return NULL;
    text[strcspn(text, DOS_END_OF_FILE)] = '\0';
    source *added = &all->items[all->count];
    *added = (source){path, arena_copy_text(self->memory, text), .device = status.st_dev, .inode = status.st_ino};
    added->staged.name = text_format(self->memory, "source-%zu", all->count++);
    free(text);
    return checked(self, added->text && added->staged.name ? added : NULL);
}

/* ---- Where an #include leads ---- */

static bool is_file(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

/* Gives the last component of `path` the letter case of a file that is there. */
static bool match_letter_case(const reader *self, char *path)
{
    char *name = path + folder_length(path);
    const char *folder = checked(self, text_format(self->memory, "%.*s.", folder_length(path), path));
    DIR *listing = folder ? opendir(folder) : NULL;
    if (!listing)
        return false;

    const struct dirent *entry = readdir(listing);
    while (entry && strcasecmp(entry->d_name, name) != 0)
        entry = readdir(listing);
    if (entry)
        memcpy(name, entry->d_name, strlen(name) + 1);
    closedir(listing);
    return is_file(path);
}

/* NULL if there is none. */
static const char *find_beside(const reader *self, const source *neighbour, const char *name)
{
    int length = *name == '/' ? 0 : folder_length(neighbour->path);
    char *path = checked(self, text_format(self->memory, "%.*s%s", length, neighbour->path, name));
    return path && (is_file(path) || match_letter_case(self, path)) ? path : NULL;
}

/* A name without an extension is a standard header's, and a file of that name is likely a built program. */
static const char *find_own(const reader *self, const source *includer, const char *name)
{
    if (!strchr(name, '.'))
        return NULL;
    const char *path = find_beside(self, includer, name);
    if (!path && includer != self->all->items)
        path = find_beside(self, self->all->items, name);
    bool has_drive = name[0] != '\0' && name[1] == ':';
    return !path && has_drive ? find_beside(self, includer, file_name_of(name)) : path;
}

static const char *find_stand_in(const char *name)
{
    for (size_t i = 0; i < sizeof stand_ins / sizeof *stand_ins; i++)
        if (strcasecmp(name, stand_ins[i].asked) == 0)
            return stand_ins[i].given;
    return NULL;
}

/* The staged file that stands for `name`, or NULL to leave it to the compiler. */
static const char *redirect(const reader *self, const source *includer, char *name, bool is_quoted)
{
    for (char *backslash = strchr(name, '\\'); backslash; backslash = strchr(backslash, '\\'))
        *backslash = '/';
    if (strcasecmp(file_name_of(name), "Pilgrim.h") == 0)
        return PRELUDE_NAME;

    const char *stand_in = find_stand_in(file_name_of(name));
    const char *own = is_quoted || stand_in || strchr(name, ':') ? find_own(self, includer, name) : NULL;
    if (own) {
        const source *added = add_source(self, own);
        return added ? added->staged.name : NULL;
    }

    if (stand_in)
        return stand_in;

    /* The words of Pilgrim.h would break a system header that came after it. It is sought under another
     * spelling, because GCC says nothing of a missing header that __has_include has been asked about. */
    if (*name && !strpbrk(name, "<>\"'"))
        fprintf(self->prelude, "#if __has_include(<./%s>)\n#include <%s>\n#endif\n", name, name);
    return NULL;
}

/* ---- Rewriting ---- */

/* The opening quote or bracket, if the line is an #include. */
static const char *find_header_name(const char *line)
{
    static const char *const directive[] = {"include", NULL};
    line += strspn(line, " \t");
    if (*line != '#')
        return NULL;
    line += 1 + strspn(line + 1, " \t");
    if (!text_skip_any(&line, directive))
        return NULL;
    line += strspn(line, " \t");
    return *line == '"' || *line == '<' ? line : NULL;
}

static void write_line(const reader *self, const source *owner, const char *line, const char *end, FILE *file)
{
    const char *opening = find_header_name(line);
    const char *closing =
        opening ? memchr(opening + 1, *opening == '<' ? '>' : '"', (size_t)(end - opening - 1)) : NULL;
    char *name = closing ? checked(self, text_trimmed(self->memory, opening + 1, closing)) : NULL;
    const char *staged = name ? redirect(self, owner, name, *opening == '"') : NULL;
    if (staged) {
        fprintf(file, "%.*s\"%s\"", (int)(opening - line), line, staged);
        line = closing + 1;
    }
    fwrite(line, 1, (size_t)(end - line), file);
}

static void write_origin(const char *path, FILE *file)
{
    fputs("#line 1 \"" USER_FILE_MARK, file);
    for (; *path; path++)
        fprintf(file, "\\%03o", (unsigned char)*path);
    fputs("\"\n", file);
}

/* Closes a memory stream, and moves its text to the arena. */
static const char *finish_text(const reader *self, FILE *file, char **text)
{
    bool is_whole = !ferror(file);
    is_whole = fclose(file) == 0 && is_whole && *text;
    char *copy = is_whole ? arena_copy_text(self->memory, *text) : NULL;
    free(*text);
    return checked(self, copy);
}

static void rewrite(const reader *self, source *owner)
{
    char *text = NULL;
    size_t size = 0;
    FILE *file = checked(self, open_memstream(&text, &size));
    if (!file)
        return;

    write_origin(owner->path, file);
    for (const char *line = owner->text; *line;) {
        const char *end = line + strcspn(line, "\r\n");
        end += *end != '\0';
        write_line(self, owner, line, end, file);
        line = end;
    }
    owner->staged.text = finish_text(self, file, &text);
}

const sources *sources_read(const char *path, const char *encoding, arena *memory, rouse_problem *problem)
{
    char *prelude = NULL;
    size_t size = 0;
    reader self = {arena_take(memory, 1, sizeof(sources)), encoding, NULL, memory, problem};
    sources *all = checked(&self, self.all);
    if (!all || !add_source(&self, path))
        return NULL;
    self.prelude = checked(&self, open_memstream(&prelude, &size));
    if (!self.prelude)
        return NULL;

    const char *extension = strrchr(path, '.');
    all->is_cpp = extension && strcasecmp(extension, ".c") != 0;
    all->folder = checked(&self, folder_length(path) > 0 ? text_format(memory, "%.*s", folder_length(path) - 1, path)
                                                         : arena_copy_text(memory, "."));
    fputs("#pragma once\n", self.prelude);
    for (size_t i = 0; i < all->count && problem->blame == ROUSE_NO_PROBLEM; i++) {
        staged_file *staged = &all->items[i].staged;
        rewrite(&self, &all->items[i]);
        if (staged->text && !(staged->text = with_wide_rand(staged->text, memory)))
            rouse_fail_no_memory(problem);
    }
    fputs("#define PILGRIM_SHORT_RAND\n#include \"Pilgrim.h\"\n#include \"hosted.h\"\n", self.prelude);
    all->prelude = (staged_file){PRELUDE_NAME, finish_text(&self, self.prelude, &prelude)};
    return problem->blame == ROUSE_NO_PROBLEM ? all : NULL;
}
