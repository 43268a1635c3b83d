#include "pilgrim_compat/driver/compiler.h"

#include "base/folders.h"
#include "base/text.h"
#include "pilgrim_compat/driver/sources.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define MOST_USER_WORDS 32

extern char **environ;

/* Node text is short, so -O1 runs as fast as -O2, and it keeps the loops and overflows that course work relies on.
 * -Bsymbolic binds the model to its own functions, whatever they are called. --defsym fails without `forward`. */
static const char *const common_flags[] = {"-shared",
                                           "-fPIC",
                                           "-O1",
                                           "-fwrapv",
                                           "-fno-strict-aliasing",
                                           "-ffp-contract=off",
                                           "-fdiagnostics-color=never",
                                           ("-fmacro-prefix-map=" USER_FILE_MARK "="),
                                           "-Wl,-Bsymbolic",
                                           "-Wl,--defsym=pilgrim_entry=pilgrim_model",
                                           NULL};
static const char *const c_flags[] = {"-std=gnu17", "-Werror=implicit-function-declaration", "-x", "c", NULL};
static const char *const cpp_flags[] = {"-std=gnu++17", "-x", "c++", NULL};

static const char *const clang_cpp_flags[] = {"-fno-strict-return", "-DPILGRIM_NO_STRICT_RETURN", NULL};

static size_t count_words(const char *const *words)
{
    size_t count = 0;
    while (words[count])
        count++;
    return count;
}

static void add_words(compiler *self, const char *const *words)
{
    for (; *words; words++)
        self->words[self->count++] = *words;
}

/* Of the file that posix_spawnp() would start. */
static const char *identify(const char *program, arena *memory)
{
    const char *folders = getenv("PATH");
    if (!folders || strchr(program, '/'))
        folders = "";
    for (;;) {
        int length = (int)strcspn(folders, ":");
        const char *path = text_format(memory, "%.*s%s%s", length, folders, length ? "/" : "", program);
        struct stat status;
        if (!path)
            return NULL;
        char resolved[PATH_MAX];
        if (stat(path, &status) == 0 && access(path, X_OK) == 0 && realpath(path, resolved))
            return text_format(memory, "%s %jd %jd", resolved, (intmax_t)status.st_size, (intmax_t)status.st_mtime);
        if (folders[length] == '\0')
            return "";
        folders += length + 1;
    }
}

bool compiler_choose(bool is_cpp, arena *memory, compiler *result, rouse_problem *problem)
{
    const char *variable = is_cpp ? "CXX" : "CC";
    const char *chosen = getenv(variable);
    char *command = arena_copy_text(memory, chosen ? chosen : "");
    if (!command)
        return rouse_fail_no_memory(problem);

    *result = (compiler){.is_cpp = is_cpp};
    char *rest = NULL;
    for (char *word = strtok_r(command, " \t", &rest); word; word = strtok_r(NULL, " \t", &rest)) {
        if (result->count == MOST_USER_WORDS)
            return rouse_refuse(problem, (rouse_place){0}, "%s has more words than the limit of %d; shorten it",
                                variable, MOST_USER_WORDS);
        result->words[result->count++] = word;
    }
    if (result->count == 0)
        result->words[result->count++] = is_cpp ? "c++" : "cc";

    add_words(result, common_flags);
    add_words(result, is_cpp ? cpp_flags : c_flags);
    result->identity = identify(result->words[0], memory);
    if (!result->identity)
        return rouse_fail_no_memory(problem);
    if (is_cpp && strncmp(file_name_of(result->identity), "clang", strlen("clang")) == 0)
        add_words(result, clang_cpp_flags);
    return true;
}

/* Its messages are read, so they have to be in English. */
static char **english_environment(arena *memory)
{
    static const char *const overruled[] = {"LC_ALL=", "LANGUAGE=", NULL};
    char **result = arena_take(memory, count_words((const char *const *)environ) + 2, sizeof *result);
    if (!result)
        return NULL;

    size_t count = 0;
    result[count++] = "LC_ALL=C.UTF-8";
    for (char **variable = environ; *variable; variable++) {
        const char *text = *variable;
        if (!text_skip_any(&text, overruled))
            result[count++] = *variable;
    }
    return result;
}

/* Returns an error number, or 0. */
static int spawn(pid_t *child, char *const *words, char *const *environment, const char *log)
{
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    sigset_t unblocked;
    sigemptyset(&unblocked);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &unblocked);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
    posix_spawn_file_actions_init(&actions);

    bool is_ready = posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0) == 0 &&
                    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, log, O_WRONLY | O_CREAT, S_IRWXU) == 0 &&
                    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO) == 0;
    int error = is_ready ? posix_spawnp(child, words[0], &actions, &attributes, words, environment) : ENOMEM;
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
    return error;
}

bool compiler_run(const compiler *self, const char *const *arguments, const char *log, arena *memory,
                  rouse_problem *problem)
{
    size_t count = count_words(arguments);
    char **words = arena_take(memory, self->count + count + 1, sizeof *words);
    char **environment = english_environment(memory);
    if (!words || !environment)
        return rouse_fail_no_memory(problem);
    memcpy(words, self->words, self->count * sizeof *words);
    memcpy(words + self->count, arguments, count * sizeof *words);

    pid_t child = 0;
    int error = spawn(&child, words, environment, log);
    if (error != 0)
        return rouse_fail(problem, "cannot start the compiler '%s': %s; install %s, or name another in %s", words[0],
                          strerror(error), self->is_cpp ? "g++" : "gcc", self->is_cpp ? "CXX" : "CC");

    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
    if (WIFSIGNALED(status))
        return rouse_fail(problem, "the compiler '%s' died (%s)", words[0], strsignal(WTERMSIG(status)));
    return WEXITSTATUS(status) == 0;
}
