/* The options by which a run is watched or controlled from outside: its live session and its peer. */
#ifndef CLI_WATCHING_H
#define CLI_WATCHING_H

#include "cli/arguments.h"
#include "live/session.h"

/* It begins as zero, and must stay at one address. */
typedef struct watching {
    live_session session;
    remote_link link;
    bool has_peer;
} watching;

/* False after a problem. watching_part() and session_close() follow in any case. */
bool watching_open(watching *self, const arguments *given, rouse_problem *problem);

/* As devs_run_steps(). */
devs_status watching_advance(watching *self, devs_sim *sim, devs_time until, uint64_t steps);

/* A live model begins again when one of these is saved; either may be NULL. A model that could not be read lists no
 * inputs, so the file that a problem names is watched too. */
void watching_watch_files(watching *self, const char *path, const char *const *inputs, const rouse_problem *problem);

/* Returns whether a live model has been saved, and is to be read again. A problem at the start ends the session. */
bool watching_await_change(watching *self, const outcome *result, const rouse_problem *problem, bool is_first);

/* Tells any peer how the run has ended, and hangs up. */
void watching_part(watching *self, const outcome *result, const rouse_problem *problem);

#endif
