#include "tests/cli/shell.h"

#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static json_t *document;

void shell_leave(void)
{
    json_decref(document);
    scratch_leave();
}

static void become_shell(const char *line)
{
    static const char script[] = "rouse() { \"$ROUSE\" \"$@\"; }; ticker() { \"$TICKER\" \"$@\"; }; "
                                 "exec </dev/null >.out 2>.err; eval \"$0\"";
    signal(SIGINT, SIG_DFL);
    setenv("ROUSE", ROUSE_PATH, 1);
    setenv("TICKER", TICKER_PATH, 1);
    unsetenv("ROUSE_ENCODING");
    execl("/bin/sh", "sh", "-c", script, line, (char *)NULL);
    _exit(127);
}

finished shell(const char *line)
{
    pid_t child = fork();
    if (child == 0)
        become_shell(line);

    int status = 0;
    cr_assert(child > 0 && waitpid(child, &status, 0) == child && WIFEXITED(status));
    finished result = {WEXITSTATUS(status), read_file(".out"), read_file(".err")};
    cr_assert(remove(".out") == 0 && remove(".err") == 0);
    return result;
}

finished shell_expecting(int status, const char *line)
{
    finished result = shell(line);
    cr_assert_eq(result.status, status, "`%s` ended with %d: %s", line, result.status, result.err);
    return result;
}

void expect_refusal(const char *line, const char *message)
{
    finished result = shell_expecting(2, line);
    cr_expect_str_empty(result.out);
    expect_contains(result.err, message);
}

const json_t *json_at(const char *text, const char *path)
{
    json_decref(document);
    document = json_loads(text, JSON_REJECT_DUPLICATES, NULL);
    cr_assert(document, "this is not JSON: %s", text);

    const json_t *value = document;
    while (*path) {
        size_t length = strcspn(path, ".");
        value = json_object_getn(value, path, length);
        path += length + (path[length] == '.');
    }
    return value;
}

double number_at(const char *text, const char *path)
{
    const json_t *value = json_at(text, path);
    return json_is_number(value) ? json_number_value(value) : NAN;
}

const char *string_at(const char *text, const char *path)
{
    const json_t *value = json_at(text, path);
    return json_is_string(value) ? json_string_value(value) : "";
}
