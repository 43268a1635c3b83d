/* The command line, taken apart. Values stay text, because what they mean depends on the model. */
#ifndef CLI_ARGUMENTS_H
#define CLI_ARGUMENTS_H

#include "cli/program.h"

#include <rouse/rouse.h>

typedef enum command {
    COMMAND_RUN,
    COMMAND_CHECK,
    COMMAND_HELP,
    COMMAND_VERSION,
    COMMAND_NEW,
    COMMAND_EXPERIMENT
} command;

typedef struct arguments {
    command command;
    const char *values[COMMON_OPTION_COUNT]; /* NULL if not given */
    const char *path, *second_path;          /* of the models; each may be NULL */
    const char *file;                        /* the first, or what an option names in its place */
    const char *name;                        /* of the model, for a person */
    rouse_load_options model;
    const rouse_kind *kind;
    int64_t seed;
    const experiment *experiment;
    const char *const *experiment_options;
    const char *new_kind, *new_folder; /* NULL if not given */
} arguments;

/* The result borrows from `argv` and `memory`. */
bool arguments_parse(const program *self, int argc, char **argv, arena *memory, arguments *result,
                     rouse_problem *problem);

#endif
