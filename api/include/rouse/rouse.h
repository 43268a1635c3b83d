/* All that the `rouse` command does, for a program: load a model's file, run it or add it to a simulation of your own,
 * read its results, and make experiments on it.
 *
 *     rouse_problem problem = {0};
 *     rouse_loaded *plant = rouse_load("line.yaml", &(rouse_load_options){.until = "8 h"}, &problem);
 *     rouse_results *results = rouse_simulate(plant, NULL, &problem);
 *     puts(results ? rouse_results_text(results) : problem.message);
 *     rouse_results_free(results);
 *     rouse_unload(plant);
 *
 * Nothing here prints, exits or handles a signal. A call that fails records why in `problem`, and returns NULL. One
 * that is given a problem that is already recorded does nothing, so a chain of calls needs one check, at its end.
 * Options may be NULL, their zero members take the defaults, and their text is needed only during the call. Messages
 * name an option as the command spells it.
 *
 * A loaded model never changes, and must outlive its simulations. Any number of threads may use it at once, each with
 * simulations of its own. Results borrow nothing.
 *
 * Pilgrim models that are parts are the exception: they must all be in one thread, which also loads their systems, and
 * SIGVTALRM and the signals of a crash are handled while any exists.
 */
#ifndef ROUSE_ROUSE_H
#define ROUSE_ROUSE_H

#include <rouse/model.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* A list of texts, for C. */
#define ROUSE_LIST(...) ((const char *const[]){__VA_ARGS__, NULL})

/* ---- Loading ---- */

/* Every kind of model that Rouse reads; ends with NULL. */
extern const rouse_kind *const rouse_kinds[];

typedef struct rouse_loaded rouse_loaded;

/* The lists end with NULL. */
typedef struct rouse_load_options {
    const char *const *sets;        /* each as after --set: "packer.time=6 s" */
    const char *const *options;     /* the kind's own, without dashes: "scale=1.2", or "no-warnings" */
    const char *until;              /* as after --until: "8 h" */
    const char *encoding;           /* as iconv names it; UTF-8 */
    const rouse_kind *const *kinds; /* that the file or its parts may be; rouse_kinds */
    const rouse_kind *kind;         /* the one that reads it, whatever its extension; such as one of your own */
    const rouse_remote *remote;     /* of a peer that decides some rules. It must outlive the model */
} rouse_load_options;

/* `path` is NULL for a kind that reads no file, or if an option names the files, as "net-file=town.net.xml" does. */
rouse_loaded *rouse_load(const char *path, const rouse_load_options *options, rouse_problem *problem);
void rouse_unload(rouse_loaded *model);

/* The kind that rouse_load() would take it for. */
const rouse_kind *rouse_choose_kind(const char *path, const rouse_load_options *options, rouse_problem *problem);

const rouse_kind *rouse_loaded_kind(const rouse_loaded *model);
const rouse_model *rouse_loaded_model(const rouse_loaded *model);

/* ---- Results ---- */

typedef struct rouse_results rouse_results;

typedef enum rouse_ending {
    ROUSE_DONE,
    ROUSE_STOPPED,    /* by itself: a jam, a livelock or a fault. Of an experiment: some of its runs did */
    ROUSE_INTERRUPTED /* by `watch` */
} rouse_ending;

rouse_ending rouse_results_ending(const rouse_results *results);

/* The document that --json writes, and the summary that the command prints. Both belong to the results. */
json_t *rouse_results_json(const rouse_results *results);
const char *rouse_results_text(const rouse_results *results);

/* A number in the document's `results`, by its dotted path, such as "lead_time.mean". A position in an array counts
 * from 0. NAN if there is none. */
double rouse_results_number(const rouse_results *results, const char *path);

void rouse_results_free(rouse_results *results);

/* ---- Running ---- */

typedef struct rouse_run_options {
    uint64_t seed; /* up to INT64_MAX; the model's own */
    bool has_seed; /* needed only to give the seed 0 */

    /* Files, each of which is written whole once the run has ended, or not at all. "-" is standard output. */
    const char *json, *trace, *report;
    const char *window; /* the time that the report animates: "10min..20min" */

    /* The run writes the files that the model itself names, and a Pilgrim model has the standard streams. */
    bool has_own_outputs;

    const char *name; /* of the model, in the summary and the report; its path */

    /* Called several times a second, on the thread that runs. False interrupts the run, which still has results. Of a
     * Pilgrim model, `time` is NAN while there is no news, and INFINITY once its simulation is over. */
    bool (*watch)(void *data, double time);
    void *data;
} rouse_run_options;

/* As `rouse check` and `rouse run`. A check has no trace. */
rouse_results *rouse_check(const rouse_loaded *model, const rouse_run_options *options, rouse_problem *problem);
rouse_results *rouse_simulate(const rouse_loaded *model, const rouse_run_options *options, rouse_problem *problem);

/* A run that is made bit by bit. It gives the same results however it is divided. */
typedef struct rouse_simulation rouse_simulation;

/* Builds the model, which need have no horizon. A Pilgrim model is a program, and is refused: use rouse_add(). */
rouse_simulation *rouse_start(const rouse_loaded *model, const rouse_run_options *options, rouse_problem *problem);

/* Run up to and including a time, or for some of the kernel's micro-steps, but never past the horizon. Each is false
 * once the run is over, or if there is none. */
bool rouse_advance(rouse_simulation *run, double until);
bool rouse_step(rouse_simulation *run, uint64_t steps);

/* For reading the clock and the state, and for adding models. */
devs_sim *rouse_kernel(const rouse_simulation *run);

/* Each ends the run where it stands, and frees it. The first writes its files, and the second leaves none. */
rouse_results *rouse_conclude(rouse_simulation *run, rouse_problem *problem);
void rouse_abandon(rouse_simulation *run);

/* ---- A model in a simulation of your own ---- */

typedef struct rouse_add_options {
    double unit;                /* the seconds in its unit of time; required of Pilgrim and SIMNET II */
    const rouse_tracer *tracer; /* hears its moves. It must outlive the simulation */
} rouse_add_options;

/* Adds the model to `parent`, or to the root if that is the zero handle, as a coupled model with ports, which
 * devs_connect() takes. The simulation's unit is the second, and its seed and horizon prevail. devs_destroy() frees it.
 * After a problem it returns the zero handle. */
devs_model rouse_add(devs_sim *sim, devs_model parent, const char *name, const rouse_loaded *model,
                     const rouse_add_options *options, rouse_problem *problem);

/* Of a model from rouse_add(): NULL while it goes on, "ok" once it has finished, or else the word for how it has
 * stopped by itself, such as "jam". That pauses the simulation. */
const char *rouse_status_of(devs_sim *sim, devs_model added);

/* Its own results, once the simulation has ended. They can be had once. */
rouse_results *rouse_results_of(devs_sim *sim, devs_model added, rouse_problem *problem);

/* ---- Experiments ---- */

typedef struct rouse_experiment_options {
    rouse_load_options model;
    const char *second_path;    /* of `compare` */
    const char *const *options; /* its own, without dashes: "runs=30", "vary=packer.time=4s,6s"; ends with NULL */
    uint64_t seed;              /* these five are as in a run's options */
    bool has_seed;
    const char *json, *report;
    const char *name;
    int jobs;      /* one for each processor */
    bool uses_mpi; /* on all ranks but the first, the results are then empty */

    /* Called several times a second, with the runs of the present batch. False interrupts; "resume" goes on. */
    bool (*watch)(void *data, uint64_t done, uint64_t total);
    void *data;
} rouse_experiment_options;

/* `command` is "study", "compare", "fill", "drain", "jams" or "improve". The runs are made in child processes. */
rouse_results *rouse_experiment(const char *command, const char *path, const rouse_experiment_options *options,
                                rouse_problem *problem);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
#endif
