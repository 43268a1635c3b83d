/* The Pilgrim engine, as its host sees it. It holds one model at a time, and is for one thread.
 *
 * The host calls engine_open(), then the model's own pilgrim_model(), and then engine_findings().
 */
#ifndef PILGRIM_ENGINE_H
#define PILGRIM_ENGINE_H

#include "pilgrim_compat/engine/findings.h"

#include <rouse/model.h>

/* Replaces one argument of one node, wherever the model gives it. */
typedef struct argument_override {
    const char *path; /* as the user wrote it */
    int node;
    int argument;
    double value;
} argument_override;

/* Reads NODE.ARGUMENT=VALUE. Whether that node has that argument is not known until the model runs. */
bool argument_read(const rouse_setting *setting, argument_override *result, rouse_problem *problem);

typedef struct engine_host {
    void *data;

    /* From modbeg(), with the model's own seed, horizon and tick. It returns the simulation, and may change the horizon
     * to one that the clock can reach; or NULL, after it has recorded a problem. */
    devs_sim *(*begin)(void *data, uint64_t seed, double *horizon, int64_t ticks_per_unit);

    /* Every few thousand moves. False ends the run. */
    bool (*goes_on)(void *data);

    /* From interrupt(). True lets the run go on. */
    bool (*pause)(void *data, const pilgrim_findings *so_far);

    /* From modend(). */
    void (*report)(void *data, const pilgrim_findings *findings, const char *path, int first_page, int page_lines,
                   bool breaks_pages);

    /* The run opens this file. May be NULL. */
    void (*use_file)(void *data, const char *path, bool writes);

    uint64_t seed;        /* for what the model draws before modbeg() */
    const char *folder;   /* of the model, for the files that it names; NULL for the working one */
    const char *encoding; /* of those files; NULL for UTF-8 */
    const rouse_tracer *tracer;
    const argument_override *overrides;
    size_t override_count;
    bool ignores_timer;     /* no code of the model reads `timer` */
    double warmup;          /* figures count from this time on */
    rouse_problem *problem; /* for bad overrides, bad files and want of memory; each ends the run */
} engine_host;

/* `host` is borrowed. */
void engine_open(const engine_host *host);

/* Ends the run from outside, after a crash or in a signal handler. `cause` is a phrase such as "crashed (Segmentation
 * fault)", to which the engine adds the node whose text was running. An earlier ending stands. */
void engine_abort(pilgrim_ending ending, const char *cause);

/* Grows whenever the engine hands control to node text or a continuous function, and is 0 while neither can be running.
 * If it stands still for long, the model's own code is looping. Safe in a signal handler. */
uint64_t engine_pulse(void);

/* The figures up to now, valid until the next call. NULL if memory is short. If the model never reached the end of its
 * `network`, this makes that a fault. */
const pilgrim_findings *engine_findings(void);

/* Frees all but the simulation. Call it before devs_destroy(). */
void engine_close(void);

/* ---- As a part of a larger model ----
 *
 * The host runs the model's code as a coroutine, which first yields at `network`. Its `begin` and `warmup` are not
 * used. The functions above concern the part that was entered last, which each of those below does.
 */

typedef struct engine_part engine_part;

typedef struct engine_placing {
    devs_sim *sim;
    devs_model parent;
    const char *name;
    double unit;  /* the simulation's units in one of the model's */
    double until; /* in the simulation's. If it is INFINITY, generators stop after the time that modbeg() gives */

    void *data;
    void (*resume)(void *data); /* does nothing once the code has ended */
    void (*yield)(void *data);
} engine_placing;

/* In place of engine_open() and engine_close(). NULL if memory is short. */
engine_part *engine_open_part(const engine_host *host, const engine_placing *placing);
void engine_close_part(engine_part *self);

void engine_enter(engine_part *self);
pilgrim_ending engine_part_ending(engine_part *self);
void engine_end_warmup(engine_part *self);

/* Ends the run at the simulation's clock, and lets the code after `network` run. */
void engine_end_part(engine_part *self);

#endif
