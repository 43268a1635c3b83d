/* A run's link to a peer in another process, which decides rules and is bound to ports.
 *
 * In lock step the run waits for each answer, and for the end of each turn, so the peer takes no time. In real time it
 * waits only for answers, and counts what comes after its time. Any failure is a fault of the run. */
#ifndef LIVE_LINK_H
#define LIVE_LINK_H

#include "base/arena.h"
#include "base/name_map.h"
#include "base/pool.h"
#include "library/process/waiting_line.h"
#include "live/wire.h"
#include "model/run.h"

/* The zero value has no peer. It must stay at one address. */
typedef struct remote_link {
    rouse_remote remote; /* first, so that its functions find the link */
    wire wire;
    json_t *hello;
    devs_sim *sim;
    bool (*is_late)(void *clock, double time); /* in real time: whether the clock is past that time; else NULL */
    void *clock;

    devs_model agent;          /* the controller that stands for the peer; zero until it is needed */
    name_map relay_numbers[2]; /* of inputs, and of outputs */
    struct relay **relays;
    size_t relay_count;
    waiting_line kept; /* entities, by id */
    pool keepings;
    waiting_line deliveries; /* what the peer has sent, by its time */
    devs_time wake;          /* at which the peer wants a turn */
    devs_time latest;        /* in real time: the time that the peer last gave */
    bool owes_turn;
    bool has_news; /* for the agent */
    uint64_t round_trips, received, late;
    arena memory;
} remote_link;

typedef struct link_settings {
    const char *url;
    double timeout, time_to_connect; /* seconds */
    bool (*goes_on)(void);
} link_settings;

/* Listens, and waits for a peer's hello. False after a problem; link_close() follows in any case. */
bool link_open(remote_link *self, const link_settings *settings, rouse_problem *problem);

/* For the request that reads the model: NULL if the peer decides no rule. */
const rouse_remote *link_rules(const remote_link *self);

/* Binds the ports of a model that has been built, and tells the peer that the run begins. */
void link_begin(remote_link *self, devs_sim *sim, int64_t ticks_per_unit);

/* In real time, between micro-steps: takes what the peer has sent. */
void link_listen(remote_link *self);

/* Once the simulation is gone: adds the link's figures to the outcome. False if memory is short. */
bool link_add_figures(remote_link *self, outcome *result);

/* Tells the peer how the run has ended. `error` is "" if all went well. */
void link_close(remote_link *self, const char *status, const char *error);

/* ---- Between link.c and ports.c ---- */

/* Stops the run with the wire's failure. Returns false. */
bool link_give_up(remote_link *self);

/* Gives the peer a turn, at the end of which it says when it wants the next. */
void link_give_turn(remote_link *self);

/* Adds the type and the time, and sends it. */
bool link_send(remote_link *self, const char *type, json_t *message);

void ports_bind_all(remote_link *self);

/* Keeps a message or an interrupt until its time. False after a failure. */
bool ports_accept(remote_link *self, json_t *message, devs_time time);

/* Removes the earliest that has been kept, and returns it. */
json_t *ports_take_first(remote_link *self);

/* Between micro-steps: has the agent look at what has been accepted. */
void ports_prompt(remote_link *self);

#endif
