/* Runs batches of replications on all cores, or on the ranks of an MPI job, and hands back each run's figures in a
 * fixed order. So nothing that is worked out from them depends on who ran what. */
#ifndef STUDY_RUNNER_H
#define STUDY_RUNNER_H

#include "model/run.h"
#include "study/runner/digest.h"

#define RUNNER_MOST_JOBS 4096

typedef struct runner runner;

/* One model, as it is to be run. */
typedef struct variant {
    const rouse_kind *kind;
    const rouse_model *model;
    double until, warmup;
} variant;

/* A number of a run's `results` that is in no array. NAN stands for null. */
typedef struct metric_value {
    int metric; /* see runner_metric_name() */
    double value;
} metric_value;

typedef struct run_record {
    size_t variant;
    uint64_t replication;
    uint64_t seed;      /* with which `rouse run` replays it */
    const char *status; /* as in a run's JSON; or "crash", if its process died; or "unsaved" */
    const char *error;  /* or "" */
    const char *detail; /* the batch's `detail` member of the results as JSON text, or "" */
    double end_time;
    uint64_t fingerprint;
    const metric_value *values; /* in the order of the results */
    size_t value_count;
} run_record;

typedef struct batch {
    const variant *variants;
    size_t variant_count;
    uint64_t seed; /* replication n of every variant has the seed runner_seed(seed, n) */
    uint64_t first_replication, replication_count;
    const char *const *only; /* the members of the results that are wanted; ends with NULL. NULL for all */
    const char *detail;      /* may be NULL */

    /* Gets the runs replication by replication, and within one variant by variant. The record is valid during the call.
     * False ends the batch early. */
    bool (*take)(void *data, const run_record *record);
    void *data;

    /* Under MPI every rank makes the same calls, but only the leader's `take` is called, unless this is set. A search
     * sets it, so that all ranks come to the same next batch. */
    bool is_shared;
} batch;

typedef struct runner_settings {
    int jobs; /* 0: one for each processor that this process may use */
    bool uses_mpi;

    /* Called on the leader several times a second, with the runs of this batch. False interrupts. May be NULL. */
    bool (*watch)(void *data, uint64_t done, uint64_t total);
    void *data;
} runner_settings;

/* Everything that runs depend on, as far as it is known before they begin. */
typedef struct run_identity {
    digest_text model;  /* its files, the settings and the seed */
    digest_text engine; /* the program */
} run_identity;

typedef enum batch_ending {
    BATCH_DONE, /* all were taken, or `take` had enough */
    BATCH_INTERRUPTED,
    BATCH_FAILED /* see the problem */
} batch_ending;

/* NULL after a problem. `problem` is borrowed, and gets all later ones too. */
runner *runner_create(const runner_settings *settings, rouse_problem *problem);
void runner_destroy(runner *self);

/* False on all MPI ranks but one. Those write no file and print nothing. */
bool runner_is_leader(const runner *self);

/* The leader's `value`, on every rank: for a decision that rests on its clock or its files. */
bool runner_agree(runner *self, bool value);

/* Refuses a rank whose `identity` is not the leader's, as when its machine has a stale copy of a file. */
bool runner_check_identity(runner *self, const char *identity);

/* Saves runs to `path` as they finish. If `resumes`, the runs that are there are not run again. A file of another model
 * is refused, and so is a batch that would add to the runs of another engine. Call it before the first batch. */
bool runner_keep_journal(runner *self, const char *path, const run_identity *identity, bool resumes);

batch_ending runner_run(runner *self, const batch *work);

/* Whether the journal has runs from before that no batch has asked for. */
bool runner_has_spare_runs(const runner *self);

/* Adds to the outcome of all batches: the files that runs have read, a note on saved runs of another engine, and the
 * status "fault" if a run faulted, livelocked or crashed. False if memory is short. */
bool runner_qualify(const runner *self, outcome *result);

/* Metrics are numbered from 0 as they turn up, in no fixed order. A name is a dotted path, and lives as long as the
 * runner. */
const char *runner_metric_name(const runner *self, int metric);

/* NAN if the run does not have it. */
double runner_value(const runner *self, const run_record *record, const char *name);

/* It has at most 15 digits, so that a spreadsheet keeps it whole. */
uint64_t runner_seed(uint64_t seed, uint64_t replication);

#endif
