/* Reading, checking and running a model of any kind. */
#ifndef MODEL_RUN_H
#define MODEL_RUN_H

#include "model/summary.h"

#include <rouse/model.h>

#define JSON_FORMAT 1

/* After success, model_release() frees it. */
bool model_read(const rouse_kind *kind, const rouse_request *request, rouse_model *model, rouse_problem *problem);
void model_release(const rouse_kind *kind, rouse_model *model);

/* Reads a horizon, and refuses one that is not after the model's beginning or that its clock cannot reach. */
bool model_read_horizon(const rouse_model *model, bool in_seconds, const rouse_field *field, double *until);

bool model_check_horizon(const rouse_model *model, bool in_seconds, const rouse_field *field, double until);

/* The horizon that --until has given, or else the model's own. `must_end` refuses a run that would never end. */
bool model_choose_horizon(const rouse_kind *kind, const rouse_model *model, const char *path, const char *given,
                          bool must_end, double *until, rouse_problem *problem);

/* A time of the kind's, for a person. */
rouse_phrase model_time(const rouse_kind *kind, double time);

typedef struct run_plan {
    uint64_t seed, replication;
    bool seed_is_given; /* otherwise a program uses its own */
    double until;       /* a program takes INFINITY for its own horizon */
    double warmup;
    const rouse_tracer *tracer;
    FILE *const *outputs;         /* NULL: write none; a program then has no standard streams, and never pauses */
    bool standard_output_is_data; /* what a program prints goes to standard error */

    /* Each of these may be NULL, and is called in the caller's own process. */
    void *data;

    /* Before the first event. */
    void (*begun)(void *data, double until, int64_t ticks_per_unit);

    /* Once the model is built, and in place of each slice of devs_run_steps(). Neither is called for a program. */
    void (*built)(void *data, devs_sim *sim);
    devs_status (*advance)(void *data, devs_sim *sim, devs_time until, uint64_t steps);

    /* Several times a second. False interrupts the run. Of a program, `time` is NAN while there is no news of it, and
     * INFINITY once its simulation is over. */
    bool (*watch)(void *data, double time);

    /* A program asks whether to go on. */
    bool (*pause)(void *data, double time, const rouse_summary *so_far);
} run_plan;

/* A file that a program has named and filled, for the caller to write. */
typedef struct late_file {
    const char *path, *content;
    size_t size;
    struct late_file *next;
} late_file;

/* A file that was opened only once the run had begun. */
typedef struct used_file {
    const char *path;
    bool is_written; /* by the run itself, and so no input */
    struct used_file *next;
} used_file;

typedef enum run_ending {
    RUN_DONE,    /* it reached its horizon, or the model ended it as "ok" */
    RUN_IDLE,    /* nothing was left to do */
    RUN_STOPPED, /* by itself: a jam, a livelock or a fault */
    RUN_INTERRUPTED
} run_ending;

/* The zero value is ready for use, and outcome_release() frees it whether or not the call succeeded. */
typedef struct outcome {
    run_ending ending;
    const char *status;
    char error[1024]; /* of a livelock or a fault; it begins with "at time" */
    uint64_t seed;
    double end_time;
    devs_totals totals;
    json_t *document; /* all that --json writes */
    rouse_summary summary;
    late_file *files; /* in the summary's memory, as are those used */
    used_file *used;
} outcome;

/* Each is false only if the system failed. Checking fills in the document and the summary alone. */
bool model_check(const rouse_kind *kind, const rouse_model *model, double until, outcome *result,
                 rouse_problem *problem);
bool model_run(const rouse_kind *kind, const rouse_model *model, const run_plan *plan, outcome *result,
               rouse_problem *problem);

/* A run that is made bit by bit, of a kind that is no program. It must stay at one address. */
typedef struct running {
    const rouse_kind *kind;
    const run_plan *plan;
    outcome *result; /* which has a status once the run is over */
    rouse_run run;
    bool is_built, no_memory;
} running;

/* Builds the model, and runs any warm-up. It borrows all. False if memory is short. */
bool running_begin(running *self, const rouse_kind *kind, const rouse_model *model, const run_plan *plan,
                   outcome *result);

/* Each goes no further than the horizon, and is false once the run is over. */
bool running_advance(running *self, double until);
bool running_step(running *self, uint64_t steps);

/* Ends the run where it stands, and completes the outcome. False only if the system failed. */
bool running_measure(running *self, rouse_problem *problem);

/* Destroys the simulation, if there is one. */
void running_end(running *self);

/* Notes a file once, however often it is used. False if memory is short. */
bool outcome_use_file(outcome *result, const char *path, bool writes);

/* The notes of a summary as a new array, or NULL. */
json_t *outcome_notes(const rouse_summary *summary);

void outcome_release(outcome *result);

/* How and when a run ended, for a person. Returns `text`. */
const char *outcome_ending(const rouse_kind *kind, const outcome *result, char *text, size_t size);

/* A failure stays in the error flag of `file`, unless it is one of memory. */
bool outcome_write_json(const outcome *result, FILE *file);

#endif
