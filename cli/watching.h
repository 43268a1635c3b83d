/* The options by which a run is watched or controlled from outside: its window, its live session and its peer. */
#ifndef CLI_WATCHING_H
#define CLI_WATCHING_H

#include "cli/arguments.h"
#include "live/session.h"

/* It begins as zero, and must stay at one address. */
typedef struct watching {
    double from, to; /* the time to animate */
    live_session session;
    remote_link link;
    bool has_peer;
} watching;

/* False after a problem. watching_part() and session_close() follow in any case. */
bool watching_open(watching *self, const arguments *given, const char *name, rouse_problem *problem);

/* As devs_run_steps(). */
devs_status watching_advance(watching *self, devs_sim *sim, devs_time until, uint64_t steps);

/* Tells any peer how the run has ended, and hangs up. */
void watching_part(watching *self, const outcome *result, const rouse_problem *problem);

#endif
