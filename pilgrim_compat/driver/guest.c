#include "pilgrim_compat/driver/guest.h"

#include "base/array.h"
#include "pilgrim_compat/driver/coroutine.h"
#include "pilgrim_compat/driver/endings.h"
#include "pilgrim_compat/driver/image.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct guest {
    const description *model;
    rouse_problem *problem;
    image image;
    coroutine *code;
    FILE *input, *output; /* without `input` it shares that of the process */
    struct {
        FILE **items;
        size_t count, capacity;
    } files;
    pid_t process; /* it may fork */
    bool is_loaded;
    bool is_cut_short; /* by `event` */
    guard_event event;
    int detail;
};

static guest *volatile running;

static void cut_short(guard_event event, int detail)
{
    guest *self = running;
    if (!self || self->process != getpid())
        return;
    self->is_cut_short = true;
    self->event = event;
    self->detail = detail;
    coroutine_end(self->code);
}

static uint64_t pulse(void)
{
    return running ? engine_pulse() : 0;
}

static const guard terms = {pulse, LOOP_SECONDS, cut_short};

/* ---- What the model calls ---- */

bool pilgrim_is_part(void)
{
    return running != NULL;
}

void pilgrim_exit(int status, bool tidies_up)
{
    cut_short(GUARD_EXITED, status);
    if (tidies_up)
        exit(status);
    _exit(status);
}

void *pilgrim_open_file(const char *path, const char *mode)
{
    guest *self = running;
    if (!self)
        return fopen(path, mode);
    if (!ARRAY_RESERVE(self->files.items, self->files.capacity, self->files.count + 1))
        return NULL;
    FILE *file = fopen(path, mode);
    if (file)
        self->files.items[self->files.count++] = file;
    return file;
}

int pilgrim_close_file(void *file)
{
    guest *self = running;
    if (self && (file == stdin || file == stdout || file == stderr))
        return fflush(file);
    for (size_t i = 0; self && i < self->files.count; i++) {
        if (self->files.items[i] == file)
            self->files.items[i] = self->files.items[--self->files.count];
    }
    return fclose(file);
}

/* ---- Its turns ---- */

/* Starts `body`, or resumes the last if that is NULL. */
static void take_turn(guest *self, void (*body)(void *data))
{
    FILE *input = stdin;
    FILE *output = stdout;
    if (self->is_loaded && self->input)
        stdin = self->input;
    /* A library that is loaded with the model may keep the streams that it finds, and outlives the model's. */
    stdout = self->is_loaded ? self->output : stderr;
    running = self;
    if (body)
        coroutine_start(self->code, body, self);
    else
        coroutine_resume(self->code);
    running = NULL;
    stdin = input;
    stdout = output;
    if (self->is_cut_short)
        ending_tell_engine(self->event, self->detail);
    self->is_cut_short = false;
}

static void run_model(void *data)
{
    guest *self = data;
    model_entry *entry = image_load(&self->image, self->model, self->problem);
    self->is_loaded = true;
    guest_yield(self);
    if (entry)
        entry();
}

void guest_start(guest *self)
{
    take_turn(self, run_model);
    take_turn(self, NULL);
}

void guest_resume(guest *self)
{
    take_turn(self, NULL);
}

void guest_yield(guest *self)
{
    coroutine_yield(self->code);
}

bool guest_has_ended(const guest *self)
{
    return coroutine_has_ended(self->code);
}

bool guest_has_missed_input(const guest *self)
{
    return self->input && feof(self->input) && ftell(self->input) == 0;
}

/* ---- Its life ---- */

static bool open_streams(guest *self, bool is_silent)
{
    if (is_silent) {
        self->input = fopen("/dev/null", "re");
        self->output = fopen("/dev/null", "we");
        return self->input && self->output;
    }
    int descriptor = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0);
    self->output = descriptor >= 0 ? fdopen(descriptor, "w") : fopen("/dev/null", "we");
    return self->output && setvbuf(self->output, NULL, _IOLBF, BUFSIZ) == 0;
}

static bool fail_to_open(rouse_problem *problem)
{
    return errno == ENOMEM ? rouse_fail_no_memory(problem)
                           : rouse_fail(problem, "cannot open its standard output: %s", strerror(errno));
}

guest *guest_create(const description *model, bool is_silent, rouse_problem *problem)
{
    guest *self = malloc(sizeof *self);
    if (!self) {
        rouse_fail_no_memory(problem);
        return NULL;
    }
    *self = (guest){.model = model, .problem = problem, .code = coroutine_create(), .process = getpid()};
    guard_share(&terms);
    if (image_copy(&self->image, model, problem) && (self->code || rouse_fail_no_memory(problem)) &&
        (open_streams(self, is_silent) || fail_to_open(problem)))
        return self;
    guest_destroy(self);
    return NULL;
}

static void unload(void *data)
{
    image_unload(&((guest *)data)->image);
}

void guest_destroy(guest *self)
{
    if (self->image.handle)
        take_turn(self, unload);
    guard_unshare();
    image_release(&self->image);
    coroutine_destroy(self->code);
    for (size_t i = 0; i < self->files.count; i++)
        fclose(self->files.items[i]);
    if (self->input)
        fclose(self->input);
    if (self->output)
        fclose(self->output);
    free(self->files.items);
    free(self);
}
