#include "pilgrim_compat/driver/diagnostics.h"

#include "base/text.h"
#include "base/text_file.h"

#include <stdlib.h>
#include <string.h>

#define ERROR_MARK "error: "
#define MOST_ERRORS 5

typedef struct diagnosis {
    const sources *all;
    rouse_problem *problem;
    int error_count;
    rouse_place latest;  /* of the user's that has been mentioned */
    const char *pending; /* an error within a header that is not the user's */
} diagnosis;

static rouse_place place_in(const source *owner, long line, long byte_column)
{
    const char *start = owner->text;
    for (long passed = 1; passed < line && *start; passed++) {
        start += strcspn(start, "\r\n");
        start += strncmp(start, "\r\n", 2) == 0 ? 2 : *start != '\0';
    }
    size_t length = strcspn(start, "\r\n");
    size_t before = byte_column > 1 ? (size_t)byte_column - 1 : 0;
    return text_file_place(owner->path, owner->text,
                           (size_t)(start - owner->text) + (before < length ? before : length));
}

/* The place of the user's that a line of output names; it has no file if there is none. */
static rouse_place place_named(const sources *all, const char *line)
{
    const char *mark = strstr(line, USER_FILE_MARK);
    for (const source *owner = all->items; mark && owner < all->items + all->count; owner++) {
        const char *path = mark + strlen(USER_FILE_MARK);
        size_t length = strlen(owner->path);
        if (strncmp(path, owner->path, length) != 0 || path[length] != ':' || !text_is_digit(path[length + 1]))
            continue;

        char *rest;
        long number = strtol(path + length + 1, &rest, 10);
        return place_in(owner, number, *rest == ':' ? strtol(rest + 1, NULL, 10) : 1);
    }
    return (rouse_place){0};
}

static bool looks_like_cpp(const sources *all)
{
    static const char *const signs[] = {"<iostream", "using namespace", "std::",     "cout <<", "cout<<",   "<vector>",
                                        "<cmath>",   "<cstdio>",        "<cstdlib>", "public:", "<string>", "<ctime>"};
    for (size_t i = 0; !all->is_cpp && i < sizeof signs / sizeof *signs; i++)
        if (strstr(all->items[0].text, signs[i]))
            return true;
    return false;
}

static const char *advice_for(const sources *all, const char *error)
{
    if (strncmp(error, "stray ", strlen("stray ")) == 0)
        return "; retype the character here, which may be a word processor's no-break space or curly quote";
    return looks_like_cpp(all) ? "; this looks like C++, so give the file the extension .cpp" : "";
}

static void add_error(diagnosis *self, rouse_place place, const char *text)
{
    rouse_problem *problem = self->problem;
    self->pending = NULL;
    if (self->error_count++ == 0) {
        rouse_refuse(problem, place, "%.600s%s", text, advice_for(self->all, text));
        return;
    }

    rouse_problem further = {0};
    size_t used = strlen(problem->message);
    rouse_refuse(&further, place, "%s", text);
    size_t length = strlen(further.message);
    if (self->error_count <= MOST_ERRORS && used + 1 + length < sizeof problem->message) {
        problem->message[used] = '\n';
        memcpy(problem->message + used + 1, further.message, length + 1);
    }
}

/* An error in one of our macros or a standard template belongs to the user's line that a note names after it, or else
 * to the last one named before it. */
static void read_line(diagnosis *self, const char *line)
{
    rouse_place place = place_named(self->all, line);
    const char *error = strstr(line, ERROR_MARK);
    if (self->pending && (error || place.file))
        add_error(self, !error && strstr(line, "note: ") ? place : self->latest, self->pending);

    if (place.file)
        self->latest = place;
    if (error && place.file)
        add_error(self, place, error + strlen(ERROR_MARK));
    else if (error)
        self->pending = error + strlen(ERROR_MARK);
}

void diagnostics_record(const sources *all, char *output, rouse_problem *problem)
{
    diagnosis self = {all, problem, .latest = {all->items[0].path, 1, 1}};
    if (strstr(output, "undefined symbol") && strstr(output, "pilgrim_model")) {
        rouse_refuse(problem, self.latest, "this is no Pilgrim model; include <Pilgrim.h>, and write `forward { }`");
        return;
    }
    if (!strstr(output, USER_FILE_MARK) || !strstr(output, ERROR_MARK) || strstr(output, "No space left")) {
        const char *said = *output ? output : "it said nothing";
        rouse_fail(problem, "the compiler failed: %.*s", (int)strcspn(said, "\n"), said);
        return;
    }

    /* Indented lines quote the source. */
    char *rest = NULL;
    for (char *line = strtok_r(output, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest))
        if (*line != ' ' || strstr(line, " from " USER_FILE_MARK))
            read_line(&self, line);
    if (self.pending)
        add_error(&self, self.latest, self.pending);
    rouse_refuse(problem, self.latest, "the model does not compile");
}
