#include "live/session.h"

#include "model/json_building.h"
#include "report/page.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define MILLISECONDS_TO_NAP 50
#define MILLISECONDS_BETWEEN_LOOKS 200

/* An answer is late if the clock is this far past the time of its request. */
#define SECONDS_OF_GRACE 0.02

/* Editors save by replacing a file, which would end a watch on the file itself, so its path is polled. */
typedef struct watched_file {
    uv_fs_poll_t poll;
    struct watched_file *next;
    char path[];
} watched_file;

static double clock_of(const live_session *self)
{
    return self->begin + self->speed * (double)(uv_hrtime() - self->started) / 1e9;
}

static bool is_late(void *data, double time)
{
    const live_session *self = data;
    return clock_of(self) > time + self->speed * SECONDS_OF_GRACE;
}

static bool is_wanted(const live_session *self)
{
    return !self->is_stale && self->goes_on();
}

/* ---- The page ---- */

/* It changes whenever a viewer must begin again. Up to its last dash, it tells one run from another. */
static json_t *epoch_of(const live_session *self)
{
    return json_sprintf("%" PRIu64 "-%" PRIu64 "-%" PRIu64, self->started, self->runs,
                        self->recording ? self->recording->window.cuts : 0);
}

static json_t *state_of(live_session *self, const size_t *records)
{
    char ending[2 * sizeof self->result->error];
    const char *heading = self->result      ? outcome_ending(self->kind, self->result, ending, sizeof ending)
                          : self->recording ? "running live"
                                            : "waiting for the file to be mended";
    json_t *page = page_data(self->name, heading, self->kind, self->result);
    page = with(page, "live", json_pack("{s:o, s:f}", "epoch", epoch_of(self), "speed", self->speed));
    page = self->problem ? with(page, "problem", json_string(self->problem)) : page;
    page = with_number(page, "end", self->result ? self->result->end_time : self->time);
    const json_t *results = self->result ? json_object_get(self->result->document, "results") : NULL;
    return self->recording ? recording_add_to(self->recording, page, results, records) : page;
}

/* /state/EPOCH/RECORDS, both from the last state that the viewer has had. */
static const char *answer_with_state(live_session *self, const char *rest, FILE *body)
{
    json_t *epoch = epoch_of(self);
    size_t length = json_string_length(epoch);
    bool is_current = epoch && strncmp(rest, json_string_value(epoch), length) == 0 && rest[length] == '/';
    json_decref(epoch);
    size_t records = is_current ? strtoull(rest + length + 1, NULL, 10) : 0;
    json_t *state = state_of(self, is_current ? &records : NULL);
    bool is_written = state && json_dumpf(state, body, JSON_COMPACT) == 0;
    json_decref(state);
    return is_written ? "application/json" : NULL;
}

static const char *answer(void *data, const char *path, FILE *body)
{
    static const char state_path[] = "/state/";
    const live_session *self = data;
    if (self->recording)
        recording_catch_up(self->recording);
    if (strncmp(path, state_path, strlen(state_path)) == 0)
        return answer_with_state(data, path + strlen(state_path), body);
    bool is_page = *path == '/' && (path[1] == '\0' || path[1] == '?');
    return is_page && page_write(body, state_of(data, NULL)) ? "text/html; charset=utf-8" : NULL;
}

/* ---- The loop ---- */

static void on_timer(uv_timer_t *timer)
{
    uv_stop(timer->loop);
}

/* A peer's messages are looked for every millisecond. */
static void nap(live_session *self, double seconds)
{
    double longest = self->link && !self->result ? 1 : MILLISECONDS_TO_NAP;
    uv_update_time(&self->loop);
    if (seconds > 0)
        uv_timer_start(&self->timer, on_timer, (uint64_t)fmin(ceil(1000 * seconds), longest), 0);
    uv_run(&self->loop, seconds > 0 ? UV_RUN_ONCE : UV_RUN_NOWAIT);
}

static void on_change(uv_fs_poll_t *poll, int status, const uv_stat_t *before, const uv_stat_t *after)
{
    (void)before;
    (void)after;
    ((live_session *)poll->data)->is_stale |= status == 0;
}

void session_watch(live_session *self, const char *path)
{
    for (const watched_file *file = self->files; file; file = file->next)
        if (strcmp(file->path, path) == 0)
            return;
    watched_file *file = malloc(sizeof *file + strlen(path) + 1);
    if (!file)
        return;
    memcpy(file->path, path, strlen(path) + 1);
    file->next = self->files;
    self->files = file;
    uv_fs_poll_init(&self->loop, &file->poll);
    file->poll.data = self;
    uv_fs_poll_start(&file->poll, on_change, file->path, MILLISECONDS_BETWEEN_LOOKS);
}

bool session_open(live_session *self, const char *address, rouse_problem *problem)
{
    int error = uv_loop_init(&self->loop);
    if (error)
        return rouse_fail(problem, "cannot keep time: %s", uv_strerror(error));
    self->is_live = true;
    uv_timer_init(&self->loop, &self->timer);
    if (self->link) {
        self->link->is_late = is_late;
        self->link->clock = self;
    }
    self->server = server_start(&self->loop, address, answer, self, problem);
    return self->server != NULL;
}

static void on_closed(uv_handle_t *file)
{
    free(file);
}

void session_close(live_session *self)
{
    if (!self->is_live)
        return;
    server_stop(self->server);
    for (watched_file *file = self->files; file; file = file->next)
        uv_close((uv_handle_t *)&file->poll, on_closed);
    uv_close((uv_handle_t *)&self->timer, NULL);
    while (uv_run(&self->loop, UV_RUN_DEFAULT))
        continue;
    uv_loop_close(&self->loop);
}

void session_begin(live_session *self, recording *film_of_run)
{
    if (self->runs++ == 0)
        fprintf(stderr, "Live at %s\n", server_url(self->server));
    self->recording = film_of_run;
    self->begin = self->time = film_of_run->begin;
    self->started = uv_hrtime();
}

devs_status session_advance(live_session *self, devs_sim *sim, devs_time until, uint64_t steps)
{
    devs_time next = devs_next_time(sim);
    nap(self, (devs_units(sim, next < until ? next : until) - clock_of(self)) / self->speed);
    if (!is_wanted(self))
        return DEVS_PAUSED;
    devs_time allowed = devs_ticks(sim, clock_of(self));
    allowed = allowed < until ? allowed : until;
    devs_status status = devs_run_steps(sim, allowed > devs_clock(sim) ? allowed : devs_clock(sim), steps);

    /* A peer may yet wake a model that has nothing left to do. */
    if (status == DEVS_IDLE && self->link && allowed != DEVS_NEVER)
        status = devs_advance(sim, allowed > devs_clock(sim) ? allowed : devs_clock(sim));
    self->time = devs_units(sim, devs_clock(sim));
    if (self->link)
        link_listen(self->link);
    return status == DEVS_OK && allowed < until ? DEVS_PAUSED : status;
}

void session_wait_for(live_session *self, double time)
{
    do {
        nap(self, (time - clock_of(self)) / self->speed);
        self->time = fmin(time, clock_of(self));
    } while (is_wanted(self) && self->time < time);
}

bool session_rest(live_session *self, const outcome *result, const char *problem)
{
    self->result = result;
    self->problem = problem;
    self->runs += problem != NULL;
    self->recording = result ? self->recording : NULL;
    while (is_wanted(self))
        nap(self, INFINITY);
    self->result = NULL;
    self->problem = NULL;
    self->recording = NULL;
    self->is_stale = false;
    return self->goes_on();
}
