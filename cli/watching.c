#include "cli/watching.h"

#include "cli/signals.h"

#include <string.h>

#define USUAL_TIMEOUT 10
#define USUAL_TIME_TO_CONNECT 60

static bool goes_on(void)
{
    return signals_received() == 0;
}

/* Leaves `value` alone if the option is not given. */
static bool read_positive(const char *name, const char *text, rouse_dimension dimension, double *value,
                          rouse_problem *problem)
{
    rouse_field field = {name, text, .problem = problem};
    return !text || (rouse_read_quantity(&field, dimension, value) &&
                     (*value > 0 || rouse_refuse_field(&field, "give more than 0")));
}

static bool open_link(watching *self, const arguments *given, rouse_problem *problem)
{
    link_settings settings = {given->values[OPTION_REMOTE], USUAL_TIMEOUT, USUAL_TIME_TO_CONNECT, goes_on};
    if (!read_positive("--timeout", given->values[OPTION_TIMEOUT], ROUSE_TIME, &settings.timeout, problem))
        return false;
    settings.time_to_connect = given->values[OPTION_TIMEOUT] ? settings.timeout : settings.time_to_connect;
    self->has_peer = true;
    return link_open(&self->link, &settings, problem) &&
           (!link_rules(&self->link) || given->kind->has_remote_rules ||
            rouse_refuse(problem, (rouse_place){0},
                         "the peer wants to decide rules, and a %s model has none; bind ports instead",
                         given->kind->name));
}

bool watching_open(watching *self, const arguments *given, rouse_problem *problem)
{
    const char *const *values = given->values;
    self->session.speed = 1;
    self->session.name = given->name;
    self->session.kind = given->kind;
    self->session.goes_on = goes_on;
    self->session.link = values[OPTION_REMOTE] ? &self->link : NULL;
    if (!read_positive("--speed", values[OPTION_SPEED], ROUSE_NUMBER, &self->session.speed, problem))
        return false;
    const char *address = values[OPTION_LISTEN] ? values[OPTION_LISTEN] : "0";
    return (!values[OPTION_LIVE] || session_open(&self->session, address, problem)) &&
           (!values[OPTION_REMOTE] || open_link(self, given, problem));
}

devs_status watching_advance(watching *self, devs_sim *sim, devs_time until, uint64_t steps)
{
    /* A peer is slow, and Ctrl-C is noticed only between slices. */
    steps = self->has_peer ? steps / 64 : steps;
    if (self->has_peer)
        ports_prompt(&self->link);
    devs_status status =
        self->session.is_live ? session_advance(&self->session, sim, until, steps) : devs_run_steps(sim, until, steps);
    bool is_over = status == DEVS_OK || status == DEVS_IDLE;
    return is_over && self->has_peer && (self->link.has_news || *self->link.wire.error) ? DEVS_PAUSED : status;
}

/* A run with a peer cannot begin again. */
static bool reloads(const watching *self)
{
    return self->session.is_live && !self->has_peer;
}

void watching_watch_files(watching *self, const char *path, const char *const *inputs, const rouse_problem *problem)
{
    if (!reloads(self))
        return;
    if (path)
        session_watch(&self->session, path);
    for (; inputs && *inputs; inputs++)
        session_watch(&self->session, *inputs);
    if (problem->placed) {
        char at_fault[sizeof problem->message];
        snprintf(at_fault, sizeof at_fault, "%.*s", (int)strcspn(problem->message, ":"), problem->message);
        session_watch(&self->session, at_fault);
    }
}

bool watching_await_change(watching *self, const outcome *result, const rouse_problem *problem, bool is_first)
{
    bool has_failed = problem->blame != ROUSE_NO_PROBLEM;
    if (!reloads(self) || signals_received() || (has_failed && (is_first || problem->blame != ROUSE_BAD_INPUT)))
        return false;
    if (has_failed)
        fprintf(stderr, "%s\n", problem->message);
    return session_rest(&self->session, has_failed || self->session.is_stale ? NULL : result,
                        has_failed ? problem->message : NULL);
}

void watching_part(watching *self, const outcome *result, const rouse_problem *problem)
{
    bool has_failed = problem->blame != ROUSE_NO_PROBLEM;
    if (self->has_peer)
        link_close(&self->link, has_failed || !result->status ? "refused" : result->status,
                   has_failed ? problem->message : result->error);
    self->has_peer = false;
}
