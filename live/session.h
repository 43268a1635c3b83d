/* A model that runs against the clock, is shown on a live page, and begins again when one of its files is saved. */
#ifndef LIVE_SESSION_H
#define LIVE_SESSION_H

#include "live/link.h"
#include "live/server.h"
#include "report/recording.h"

/* The zero value is not live. It must stay at one address. */
typedef struct live_session {
    bool is_live;
    uv_loop_t loop;
    uv_timer_t timer;
    live_server *server;
    struct watched_file *files;
    remote_link *link;     /* or NULL */
    bool (*goes_on)(void); /* false after Ctrl-C */
    double speed;          /* units of the model's time in a second */
    bool is_stale;         /* a file has been saved since the model was read */

    const char *name;
    const rouse_kind *kind;
    recording *recording;  /* NULL while there is no run */
    const outcome *result; /* NULL while the run goes on */
    const char *problem;   /* that keeps the model from running, or NULL */
    uint64_t runs;
    uint64_t started; /* nanoseconds of wall time */
    double begin, time;
} live_session;

/* `address` is as server_start() takes it. False after a problem; session_close() follows in any case. */
bool session_open(live_session *self, const char *address, rouse_problem *problem);
void session_close(live_session *self);

/* Watches this file too, unless it already does. */
void session_watch(live_session *self, const char *path);

/* A run begins, and the clock with it. */
void session_begin(live_session *self, recording *film_of_run);

/* As devs_run_steps(), but no further than the clock. It pauses early if the session is stale, or is to end. */
devs_status session_advance(live_session *self, devs_sim *sim, devs_time until, uint64_t steps);

/* For a model that is a program: serves the page until the clock has come to `time`, on the same terms. */
void session_wait_for(live_session *self, double time);

/* Shows a run's end, or a problem, until a file is saved. False if the session is to end instead. */
bool session_rest(live_session *self, const outcome *result, const char *problem);

#endif
