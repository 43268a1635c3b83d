/* A command that answers a question about a model by running it many times. */
#ifndef STUDY_EXPERIMENT_H
#define STUDY_EXPERIMENT_H

#include "study/runner/runner.h"

#define INQUIRY_MOST_RUNS 1000000000

typedef struct inquiry inquiry;

typedef struct experiment {
    const char *name;
    const char *help;
    const rouse_option *options; /* ends with a zero entry. One whose help ends "may be repeated" may be */
    const char *kind;            /* the name of the only kind that it takes; NULL for any */
    bool takes_two_models;       /* the second may be left out */

    /* Reads and checks all input, calls inquiry_open_outputs(), runs, and ends with inquiry_conclude(). Under MPI it is
     * called on every rank. False after a problem. */
    bool (*conduct)(inquiry *self);
} experiment;

/* One use of an experiment. */
struct inquiry {
    const experiment *experiment;
    const char *name; /* of the model */
    const rouse_kind *kind;
    rouse_request request;
    const char *second_path; /* of the same kind; or NULL */
    const rouse_setting *options;
    size_t option_count;
    const char *until, *seed; /* as given, or NULL */
    runner *runner;
    rouse_problem *problem;

    /* The command's: opens its own outputs and these, of which a NULL path is none. It checks and closes them. */
    bool (*open)(void *data, const char *const *inputs, const char *const *paths, size_t count, FILE **files);
    void *data;

    outcome result; /* its document, summary, ending and late files are what the command writes */
    const char *heading;

    arena memory;
    struct held_model *models;
    const char *journal; /* to remove once the results are safely written, or NULL */
    bool keeps_journal;
};

/* The value of one of the experiment's options, "" if it takes none, or NULL. */
const char *inquiry_option(const inquiry *self, const char *name);

/* Steps through the values of a repeated option. Begin with `*position` at 0. */
const char *inquiry_next_option(const inquiry *self, const char *name, size_t *position);

/* Leaves `value` alone if the option is not given. */
bool inquiry_read_whole(const inquiry *self, const char *name, int64_t low, int64_t high, int64_t *value);

/* A copy of `base` with one thing changed: the kind's option of that name if it has one, and else the model's value. */
bool inquiry_change(inquiry *self, const rouse_request *base, rouse_setting change, rouse_request *changed);

/* Reads a model, which lives as long as the inquiry, and applies --until and any --warmup. */
bool inquiry_read_variant(inquiry *self, const rouse_request *request, variant *result);

/* Begins a table of metrics. Its title names their units, if the kind has any. */
void inquiry_add_metric_table(inquiry *self, const char *title, const rouse_column *columns);

/* --seed, or else the model's own. */
bool inquiry_read_seed(const inquiry *self, const rouse_model *model, uint64_t *seed);

/* The files are NULL on all ranks but the leader. No output may replace a file of a model that has been read.
 * Without `files`, the paths are only checked, for late files that may follow. */
bool inquiry_open_outputs(inquiry *self, const char *const *paths, size_t count, FILE **files);

/* Saves runs as they finish, and obeys --resume and --journal. Call it once all models are read. */
bool inquiry_keep_journal(inquiry *self, uint64_t seed);

/* Adds the notes of `check`, each after `prefix`. They qualify any answer: input that is not modelled, or that had to
 * change. */
bool inquiry_pass_on_notes(inquiry *self, const variant *subject, const char *prefix);

/* Takes over `results`, which is NULL if memory was short, and makes the document. */
bool inquiry_conclude(inquiry *self, batch_ending ending, uint64_t seed, json_t *results);

/* Once the results of a whole study have reached their files: removes a journal that the user did not name, unless it
 * has runs that are not in them. */
void inquiry_retire_journal(const inquiry *self);

void inquiry_release(inquiry *self);

// clang-format off
#define JOURNAL_OPTIONS \
    {"resume", NULL, "go on with the runs that the same command saved before it was stopped"}, \
    {"journal", "FILE", "save finished runs here, and keep the file (default: a file of the user's, until the end)"}
// clang-format on

extern const experiment study_experiment, compare_experiment;

#endif
