/* SIMNET II networks: as a kind of model, and as a coupled model in a simulation of your own.
 *
 * Each source is an input for the entities of <rouse/process.h>, and each node that leads to TERM an output. Ports have
 * their nodes' names, in capitals. A(1), A(2) and so on are the entity's attributes A1, A2 and so on.
 */
#ifndef ROUSE_SIMNET_H
#define ROUSE_SIMNET_H

#include <rouse/model.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* Of the inputs, and of the outputs. Later nodes have none. */
#define SIMNET_MOST_PORTS 29999

extern const rouse_kind simnet_kind;

typedef struct simnet_run simnet_run;

/* Zero members take their defaults. */
typedef struct simnet_options {
    devs_model parent; /* the root */
    double unit;       /* the simulation's units of time in one of the network's: 1 */
    rouse_tracer tracer;
} simnet_options;

/* Adds a model that simnet_kind has read, and that outlives the run, as the coupled model `name`. Its time counts from
 * the simulation's clock, and its $RUN-LENGTH is not heeded. `options` may be NULL. Returns NULL after an error, which
 * `sim` then holds.
 *
 * A jam pauses the simulation. So does SIM=STOP, but only in a network that was given no parent and has no port
 * connected. */
simnet_run *simnet_run_create(devs_sim *sim, const char *name, const rouse_model *model, const simnet_options *options);

/* Call it once `sim` has stopped running. `run` may be NULL. */
void simnet_run_destroy(simnet_run *run);

/* For devs_connect(), before the network starts. */
devs_model simnet_run_model(const simnet_run *run);

/* Between micro-steps: the `results` up to the clock, in the network's unit, as a new JSON object. NULL if memory is
 * short. */
json_t *simnet_run_results(simnet_run *run);

/* ---- The input `command` and the output `event` ---- */

typedef enum simnet_action {
    SIMNET_SET /* gives the scalar `name` a value, and tries again whatever waits for a condition */
} simnet_action;

/* One that cannot be obeyed is a fault of the simulation. */
typedef struct simnet_command {
    simnet_action action;
    const char *name;
    double value;
} simnet_command;

typedef enum simnet_event_kind {
    SIMNET_ENTERED,
    SIMNET_LEFT
} simnet_event_kind;

typedef struct simnet_event {
    simnet_event_kind kind;
    double time; /* CUR.TIME */
    const char *node;
    uint64_t transaction; /* its number, as in a trace */
    uint64_t entity;      /* the id of the one that it carries, or 0 */
} simnet_event;

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
#endif
