#include "cli/command.h"

#include "base/folders.h"
#include "cli/help.h"
#include "cli/inquire.h"
#include "cli/job.h"
#include "cli/signals.h"

#include <rouse/command.h>
#include <string.h>

enum {
    EXIT_DONE,
    EXIT_SYSTEM_FAILED,
    EXIT_BAD_INPUT,
    EXIT_MODEL_STOPPED
};

static rouse_ending obey(const program *owner, const arguments *given, rouse_problem *problem)
{
    switch (given->command) {
    case COMMAND_EXPERIMENT:
        return inquire(given, problem);
    case COMMAND_RUN:
    case COMMAND_CHECK:
        return job_do(given, problem);
    case COMMAND_HELP:
        print_help(owner, given->experiment, stdout);
        break;
    case COMMAND_NEW:
        starter_write(owner->starters, given->new_kind, given->new_folder, problem);
        break;
    case COMMAND_VERSION:
        puts("rouse " ROUSE_VERSION);
        break;
    }
    stream_flush(stdout, "standard output", problem);
    return ROUSE_DONE;
}

static int exit_status(rouse_ending ending, const rouse_problem *problem)
{
    if (problem->blame != ROUSE_NO_PROBLEM)
        return problem->blame == ROUSE_BAD_INPUT ? EXIT_BAD_INPUT : EXIT_SYSTEM_FAILED;
    if (ending == ROUSE_INTERRUPTED)
        return EXIT_BY_SIGNAL + signals_received();
    return ending == ROUSE_STOPPED ? EXIT_MODEL_STOPPED : EXIT_DONE;
}

int command_main(const program *self, int argc, char **argv)
{
    arena memory = {0};
    arguments given;
    rouse_problem problem = {0};
    rouse_ending ending =
        arguments_parse(self, argc, argv, &memory, &given, &problem) ? obey(self, &given, &problem) : ROUSE_DONE;
    if (problem.placed)
        fprintf(stderr, "%s\n", problem.message);
    else if (problem.blame != ROUSE_NO_PROBLEM)
        fprintf(stderr, "%s: %s\n", self->name, problem.message);
    arena_release(&memory);
    return exit_status(ending, &problem);
}

int rouse_main(const rouse_kind *kind, int argc, char **argv)
{
    const char *path = argc > 0 ? argv[0] : kind->name;
    const rouse_kind *const kinds[] = {kind, NULL};
    const experiment *const experiments[] = {&study_experiment, &compare_experiment, NULL};
    program own = {.name = file_name_of(path), .kinds = kinds, .experiments = experiments, .runs_by_default = true};
    return command_main(&own, argc, argv);
}
