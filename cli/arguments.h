/* The command line, taken apart. Values stay text, because what they mean depends on the model. */
#ifndef CLI_ARGUMENTS_H
#define CLI_ARGUMENTS_H

#include "cli/program.h"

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

#endif
