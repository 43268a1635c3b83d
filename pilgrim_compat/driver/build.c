/* Each compile has a fresh folder, the workshop, which holds every file that it reads but the system's headers. */
#include "pilgrim_compat/driver/build.h"

#include "base/text.h"
#include "pilgrim_compat/driver/cache.h"
#include "pilgrim_compat/driver/compiler.h"
#include "pilgrim_compat/driver/diagnostics.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define FNV_OFFSET UINT64_C(0xcbf29ce484222325)
#define FNV_PRIME UINT64_C(0x100000001b3)

/* Of a compiler's output, or of its list of headers. */
#define MOST_BYTES_READ 262144

/* All else is local, so that no copy of a model shares a variable with another, or is kept from being unloaded. */
static const char exports[] = "{ global: pilgrim_model; local: *; };\n";

typedef struct build {
    const sources *all;
    compiler compiler;
    uint64_t key;
    const char *workshop;
    built_model *result;
    arena *memory;
    rouse_problem *problem;
} build;

static uint64_t hash_text(uint64_t hash, const char *text)
{
    do
        hash = (hash ^ (unsigned char)*text) * FNV_PRIME;
    while (*text++);
    return hash;
}

static uint64_t key_of_command(const compiler *chosen)
{
    uint64_t key = FNV_OFFSET;
    for (size_t i = 0; i < chosen->count; i++)
        key = hash_text(key, chosen->words[i]);
    return key;
}

static uint64_t key_of(const build *self)
{
    uint64_t key = hash_text(key_of_command(&self->compiler), self->compiler.identity);
    for (const staged_file *header = embedded_headers; header->name; header++)
        key = hash_text(key, header->text);
    for (size_t i = 0; i < self->all->count; i++)
        key = hash_text(key, self->all->items[i].staged.text);
    return hash_text(key, self->all->prelude.text);
}

/* ---- The workshop ---- */

/* If memory is short, a path that cannot be opened. */
static const char *path_in(const build *self, const char *name)
{
    const char *path = text_format(self->memory, "%s/%s", self->workshop, name);
    if (!path)
        rouse_fail_no_memory(self->problem);
    return path ? path : "";
}

static bool put(const build *self, const char *name, const char *text)
{
    FILE *file = fopen(path_in(self, name), "w");
    if (!file)
        return false;
    bool is_written = fputs(text, file) >= 0;
    return fclose(file) == 0 && is_written;
}

static const char *staged_name(const build *self, const char *name)
{
    const char *staged =
        strncmp(name, "pilgrim_", strlen("pilgrim_")) == 0 ? text_format(self->memory, "rouse/%s", name) : name;
    return staged ? staged : "";
}

static bool put_all(const build *self)
{
    if (mkdir(path_in(self, "rouse"), S_IRWXU) != 0)
        return false;
    for (const staged_file *header = embedded_headers; header->name; header++)
        if (!put(self, staged_name(self, header->name), header->text))
            return false;
    for (const source *item = self->all->items; item < self->all->items + self->all->count; item++)
        if (!put(self, item->staged.name, item->staged.text))
            return false;
    return put(self, self->all->prelude.name, self->all->prelude.text) && put(self, "exports", exports);
}

/* Leaves the cause of a failure in errno. */
static bool open_workshop(build *self, const char *within)
{
    char *path = text_format(self->memory, "%s/" WORKSHOP_PATTERN, within);
    self->workshop = path ? mkdtemp(path) : NULL;
    if (!self->workshop)
        return false;
    if (put_all(self))
        return true;

    int error = errno;
    workshop_remove(self->workshop);
    errno = error;
    return false;
}

/* As much as there is and fits, in whatever encoding. NULL if memory is short. */
static char *read_back(const build *self, const char *name)
{
    char *text = arena_take(self->memory, MOST_BYTES_READ + 1, 1);
    FILE *file = text ? fopen(path_in(self, name), "rb") : NULL;
    if (file) {
        text[fread(text, 1, MOST_BYTES_READ, file)] = '\0';
        fclose(file);
    }
    return text;
}

/* ---- Compiling ---- */

/* The next word of a rule for make, with its escapes undone; NULL at the end. */
static char *take_word(char **rest)
{
    char *from = *rest;
    while (*from == ' ' || *from == '\n' || (*from == '\\' && from[1] == '\n'))
        from++;
    char *word = from;
    char *to = from;
    for (; *from && *from != ' ' && *from != '\n'; from++) {
        from += (*from == '\\' || *from == '$') && from[1];
        *to++ = *from;
    }
    *rest = from + (*from != '\0');
    *to = '\0';
    return *word ? word : NULL;
}

/* The headers that the compiler has read and the key does not cover, the system's apart: any that is named by a macro,
 * or found through CPATH. False if they are not known. */
static bool list_foreign_headers(const build *self)
{
    char *rule = read_back(self, "headers");
    const char **headers = rule && *rule ? arena_take(self->memory, strlen(rule), sizeof *headers) : NULL;
    if (!headers)
        return false;

    const char *own = strrchr(self->workshop, '/');
    self->result->headers = headers;
    for (const char *path; (path = take_word(&rule));)
        if (!strstr(path, own) && !strstr(path, USER_FILE_MARK))
            headers[self->result->header_count++] = path;
    return true;
}

static int compile(const build *self, const char *cache)
{
    const char *object = path_in(self, "model.so");
    const char *const arguments[] = {path_in(self, self->all->items[0].staged.name),
                                     "-I",
                                     self->workshop,
                                     "-iquote",
                                     self->all->folder,
                                     "-MMD",
                                     "-MF",
                                     path_in(self, "headers"),
                                     "-Xlinker",
                                     "--version-script",
                                     "-Xlinker",
                                     path_in(self, "exports"),
                                     "-o",
                                     object,
                                     "-lm",
                                     NULL};
    if (!compiler_run(&self->compiler, arguments, path_in(self, "log"), self->memory, self->problem)) {
        char *output = self->problem->blame == ROUSE_NO_PROBLEM ? read_back(self, "log") : NULL;
        if (output)
            diagnostics_record(self->all, output, self->problem);
        rouse_fail_no_memory(self->problem);
        return -1;
    }

    int descriptor = open(object, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        rouse_fail(self->problem, "cannot open what the compiler has made: %s", strerror(errno));
    else if (list_foreign_headers(self) && cache && self->result->header_count == 0)
        cache_keep(cache, self->key, object);
    return descriptor;
}

static int compile_somewhere(build *self, const char *cache)
{
    const char *temporary = getenv("TMPDIR");
    if (!temporary || !*temporary)
        temporary = "/tmp";
    bool is_in_cache = cache && open_workshop(self, cache);
    if (!is_in_cache && !open_workshop(self, temporary)) {
        rouse_fail(self->problem, "%s: cannot compile the model there: %s; set TMPDIR to a folder that you may write",
                   temporary, strerror(errno));
        return -1;
    }

    int descriptor = compile(self, is_in_cache ? cache : NULL);
    workshop_remove(self->workshop);
    return descriptor;
}

int build_object(const sources *all, built_model *result, arena *memory, rouse_problem *problem)
{
    build self = {.all = all, .result = result, .memory = memory, .problem = problem};
    if (!compiler_choose(all->is_cpp, memory, &self.compiler, problem))
        return -1;
    *result = (built_model){.compiler = text_format(memory, "%016" PRIx64, key_of_command(&self.compiler))};
    self.key = key_of(&self);
    const char *cache = cache_folder(memory);
    int descriptor = cache ? cache_open(cache, self.key) : -1;
    if (descriptor >= 0)
        return descriptor;

    /* A request to stop waits until the compiler has ended and the workshop is gone. Ctrl-C ends the compiler. */
    sigset_t stops, before;
    sigemptyset(&stops);
    sigaddset(&stops, SIGINT);
    sigaddset(&stops, SIGTERM);
    sigaddset(&stops, SIGHUP);
    sigprocmask(SIG_BLOCK, &stops, &before);
    descriptor = compile_somewhere(&self, cache);
    sigprocmask(SIG_SETMASK, &before, NULL);
    return descriptor;
}
