/* The command line, taken apart. Values stay text, because what they mean depends on the model. */
#ifndef CLI_ARGUMENTS_H
#define CLI_ARGUMENTS_H

#include "cli/starter.h"
#include "study/experiment.h"

typedef struct program {
    const char *name;
    const rouse_kind *const *kinds;       /* ends with NULL */
    bool runs_by_default;                 /* the command may be left out */
    const experiment *const *experiments; /* besides those for every kind; ends with NULL, or is NULL */
    const starter *starters;              /* for `new`; ends with a zero entry, or is NULL */
} program;

/* The experiments for every kind, and then the program's own; NULL after the last. */
const experiment *program_experiment(const program *self, size_t index);

typedef enum command {
    COMMAND_RUN,
    COMMAND_CHECK,
    COMMAND_HELP,
    COMMAND_VERSION,
    COMMAND_NEW,
    COMMAND_EXPERIMENT
} command;

typedef enum common_option {
    OPTION_UNTIL,
    OPTION_SEED,
    OPTION_SET,
    OPTION_JSON,
    OPTION_TRACE,
    OPTION_REPORT,
    OPTION_WINDOW,
    OPTION_LIVE,
    OPTION_SPEED,
    OPTION_LISTEN,
    OPTION_REMOTE,
    OPTION_TIMEOUT,
    OPTION_ENCODING,
    OPTION_JOBS,
    OPTION_MPI,
    OPTION_HELP,
    OPTION_VERSION,
    COMMON_OPTION_COUNT
} common_option;

/* By common_option, and then a zero entry. */
extern const rouse_option common_options[];

/* `options` may be NULL. */
const rouse_option *find_option(const rouse_option *options, const char *name);

/* An option of one letter is written with one dash, and any other with two. */
const char *dashes_of(const char *name);

typedef struct arguments {
    command command;
    const rouse_kind *kind; /* of a command that takes a model */
    rouse_request request;
    const char *values[COMMON_OPTION_COUNT]; /* NULL if not given */
    const experiment *experiment;
    const char *second_path;
    const char *new_kind, *new_folder; /* NULL if not given */
    const rouse_setting *experiment_options;
    size_t experiment_option_count;
} arguments;

/* The result borrows from `argv` and `memory`. */
bool arguments_parse(const program *self, int argc, char **argv, arena *memory, arguments *result,
                     rouse_problem *problem);

/* `chosen` is the one experiment whose options are shown, or NULL for all. */
void print_help(const program *self, const experiment *chosen, FILE *file);

#endif
