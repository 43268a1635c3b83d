/* Runs the built programs as a user would, from a shell in a scratch folder. */
#ifndef TESTS_CLI_SHELL_H
#define TESTS_CLI_SHELL_H

#include "tests/base/scratch.h"

#include <jansson.h>

typedef struct finished {
    int status;
    const char *out, *err;
} finished;

void shell_leave(void);

/* In `line`, `rouse` and `ticker` are the built programs. */
finished shell(const char *line);

/* The same, for a line that must end with that status. */
finished shell_expecting(int status, const char *line);

/* Expects status 2, nothing on standard output, and `message` on standard error. */
void expect_refusal(const char *line, const char *message);

/* The value at a dotted path of the JSON in `text`, or NULL. It lives until the next call. */
const json_t *json_at(const char *text, const char *path);
double number_at(const char *text, const char *path);
const char *string_at(const char *text, const char *path);

#endif
