#include "base/problem.h"

#include "base/text.h"

#include <errno.h>
#include <string.h>

/* However long a path or a value is, the remedy that follows it must fit. */
#define LONGEST_PATH_SHOWN 1000
#define LONGEST_VALUE_SHOWN 100

static int write_place(char *text, size_t size, rouse_place place)
{
    if (!place.file)
        return 0;
    if (place.line == 0)
        return snprintf(text, size, "%.*s: ", LONGEST_PATH_SHOWN, place.file);
    return snprintf(text, size, "%.*s:%d:%d: ", LONGEST_PATH_SHOWN, place.file, place.line, place.column);
}

DEVS_PRINTF(4, 0)
static void record(rouse_problem *problem, rouse_blame blame, rouse_place place, const char *format, va_list values)
{
    if (problem->blame != ROUSE_NO_PROBLEM)
        return;

    size_t used = (size_t)write_place(problem->message, sizeof problem->message, place);
    vsnprintf(problem->message + used, sizeof problem->message - used, format, values);
    text_make_printable(problem->message);
    problem->blame = blame;
    problem->placed = place.file != NULL;
}

bool problem_refuse_list(rouse_problem *problem, rouse_place place, const char *format, va_list values)
{
    record(problem, ROUSE_BAD_INPUT, place, format, values);
    return false;
}

typedef struct excerpt {
    char text[LONGEST_VALUE_SHOWN + sizeof "..."];
} excerpt;

/* It never ends inside a UTF-8 sequence. */
static excerpt excerpt_of(const char *text)
{
    size_t length = strnlen(text, LONGEST_VALUE_SHOWN);
    while (length > 0 && ((unsigned char)text[length] & 0xC0) == 0x80)
        length--;
    excerpt shown;
    snprintf(shown.text, sizeof shown.text, "%.*s%s", (int)length, text, text[length] ? "..." : "");
    return shown;
}

bool problem_refuse_about(rouse_problem *problem, const char *kind, const char *id, const char *format, va_list values)
{
    char reason[sizeof problem->message];
    vsnprintf(reason, sizeof reason, format, values);
    if (kind && id)
        return rouse_refuse(problem, (rouse_place){0}, "%s '%s': %s", kind, excerpt_of(id).text, reason);
    return rouse_refuse(problem, (rouse_place){0}, "%s%s%s", kind ? kind : "", kind ? ": " : "", reason);
}

bool rouse_refuse(rouse_problem *problem, rouse_place place, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    record(problem, ROUSE_BAD_INPUT, place, format, values);
    va_end(values);
    return false;
}

bool rouse_fail(rouse_problem *problem, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    record(problem, ROUSE_SYSTEM_FAILED, (rouse_place){0}, format, values);
    va_end(values);
    return false;
}

bool rouse_fail_no_memory(rouse_problem *problem)
{
    problem->no_memory |= problem->blame == ROUSE_NO_PROBLEM;
    return rouse_fail(problem, "out of memory");
}

bool rouse_refuse_field(const rouse_field *field, const char *format, ...)
{
    char reason[sizeof field->problem->message];
    va_list values;
    va_start(values, format);
    vsnprintf(reason, sizeof reason, format, values);
    va_end(values);

    return rouse_refuse(field->problem, field->place, "%s is '%s': %s", field->name, excerpt_of(field->text).text,
                        reason);
}

bool problem_with_file(rouse_problem *problem, const char *path, const char *action, int error)
{
    switch (error) {
    case ENOENT:
    case ENOTDIR:
    case EISDIR:
    case ELOOP:
    case ENAMETOOLONG:
    case EACCES:
    case EPERM:
    case EROFS:
        return rouse_refuse(problem, (rouse_place){.file = path}, "cannot %s: %s; check the path", action,
                            strerror(error));
    default:
        return rouse_fail(problem, "%s: cannot %s: %s", path, action, strerror(error));
    }
}
