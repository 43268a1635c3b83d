/* All input is checked before any output is opened, so that bad input touches no file. */
#include "cli/command.h"

#include "cli/inquire.h"
#include "cli/outputs.h"
#include "cli/pause.h"
#include "cli/progress.h"
#include "cli/signals.h"
#include "model/run.h"
#include "model/trace_csv.h"
#include "report/text_report.h"

#include <math.h>
#include <rouse/command.h>
#include <string.h>
#include <unistd.h>

enum {
    EXIT_DONE,
    EXIT_SYSTEM_FAILED,
    EXIT_BAD_INPUT,
    EXIT_MODEL_STOPPED
};

/* The order of a job's outputs. */
enum {
    OUTPUT_JSON,
    OUTPUT_TRACE,
    FIRST_MODEL_OUTPUT
};

typedef struct job {
    const char *name; /* of the model */
    arguments arguments;
    rouse_model model;
    run_plan plan;
    const char **inputs; /* which no output may replace; ends with NULL */
    outputs outputs;
    visit_log visits;
    progress progress;
    outcome outcome;
    arena memory;
    rouse_problem problem;
} job;

static bool plan_run(job *self)
{
    const arguments *given = &self->arguments;
    rouse_field seed = {"--seed", given->values[OPTION_SEED], .problem = &self->problem};
    int64_t given_seed = 0;
    if (seed.text && !rouse_read_whole(&seed, 0, INT64_MAX, &given_seed))
        return false;
    self->plan.seed = seed.text ? (uint64_t)given_seed : self->model.seed;
    self->plan.seed_is_given = seed.text != NULL;
    return model_choose_horizon(given->kind, &self->model, given->request.path, given->values[OPTION_UNTIL],
                                given->command == COMMAND_RUN, &self->plan.until, &self->problem);
}

static size_t count_paths(const char *const *paths)
{
    size_t count = 0;
    while (paths && paths[count])
        count++;
    return count;
}

static const char *remedy_for_outputs(const job *self)
{
    if (!find_option(self->arguments.kind->options, "output-prefix"))
        return NULL;
    return "send the model's outputs to a folder that you may write, as in --output-prefix /tmp/";
}

static bool open_outputs(job *self)
{
    size_t own_count = self->arguments.command == COMMAND_RUN ? count_paths(self->model.outputs) : 0;
    size_t input_count = count_paths(self->model.inputs);
    output *items = arena_take(&self->memory, FIRST_MODEL_OUTPUT + own_count, sizeof *items);
    FILE **own_files = arena_take(&self->memory, own_count, sizeof(FILE *));
    const char **inputs = arena_take(&self->memory, input_count + 2, sizeof *inputs);
    if (!items || !own_files || !inputs)
        return rouse_fail_no_memory(&self->problem);

    for (size_t i = 0; i < input_count; i++)
        inputs[i] = self->model.inputs[i];
    inputs[input_count] = self->arguments.request.path;
    self->inputs = inputs;

    items[OUTPUT_JSON].path = self->arguments.values[OPTION_JSON];
    items[OUTPUT_TRACE].path = self->arguments.values[OPTION_TRACE];
    for (size_t i = 0; i < own_count; i++)
        items[FIRST_MODEL_OUTPUT + i] = (output){.path = self->model.outputs[i], .remedy = remedy_for_outputs(self)};
    self->outputs = (outputs){items, FIRST_MODEL_OUTPUT + own_count};
    if (!outputs_open(&self->outputs, inputs, &self->memory, &self->problem))
        return false;

    for (size_t i = 0; i < own_count; i++)
        own_files[i] = items[FIRST_MODEL_OUTPUT + i].file;
    self->plan.outputs = own_files;
    return true;
}

static void begin_run(void *data, double until, int64_t ticks_per_unit)
{
    job *self = data;
    self->progress = progress_begin(self->arguments.kind, self->model.begin, until);
    self->visits.ticks_per_unit = ticks_per_unit;
}

static bool watch_run(void *data, double time)
{
    job *self = data;
    progress_update(&self->progress, time);
    return signals_received() == 0 && outputs_are_sound(&self->outputs, &self->problem);
}

static bool pause_run(void *data, double time, const rouse_summary *so_far)
{
    job *self = data;
    progress_end(&self->progress);
    return pause_and_ask(model_time(self->arguments.kind, time).text, so_far);
}

static rouse_tracer begin_trace(job *self, FILE *file)
{
    const rouse_kind *kind = self->arguments.kind;
    self->visits.file = file;
    return kind->traces_visits ? trace_csv_begin_visits(&self->visits, kind->trace_subject, kind->trace_place)
                               : trace_csv_begin(file, kind->trace_subject, kind->trace_place);
}

static bool run(job *self)
{
    const rouse_kind *kind = self->arguments.kind;
    FILE *trace = self->outputs.items[OUTPUT_TRACE].file;
    rouse_tracer tracer = trace ? begin_trace(self, trace) : (rouse_tracer){0};
    run_plan plan = self->plan;
    plan.tracer = trace ? &tracer : NULL;
    plan.standard_output_is_data = outputs_use_standard(&self->outputs);
    plan.begun = begin_run;
    plan.watch = watch_run;
    plan.pause = pause_is_possible() ? pause_run : NULL;
    plan.data = self;

    model_run(kind, &self->model, &plan, &self->outcome, &self->problem);
    progress_end(&self->progress);
    return self->problem.blame == ROUSE_NO_PROBLEM;
}

static bool work(job *self)
{
    if (self->arguments.command == COMMAND_RUN)
        return run(self);
    return model_check(self->arguments.kind, &self->model, self->plan.until, &self->outcome, &self->problem);
}

static bool write_outputs(job *self)
{
    return outputs_finish(&self->outputs, self->outputs.items[OUTPUT_JSON].file, &self->outcome, self->inputs,
                          &self->memory, &self->problem);
}

/* An abnormal ending also goes to standard error, unless the summary has just shown it on the same terminal. */
static void print_summary(job *self)
{
    const rouse_kind *kind = self->arguments.kind;
    bool summarised = !outputs_use_standard(&self->outputs);
    if (summarised && self->arguments.command == COMMAND_RUN)
        report_run(stdout, self->name, kind, self->outcome.seed, &self->outcome);
    else if (summarised)
        report_check(stdout, self->name, kind, &self->outcome);
    stream_flush(stdout, "standard output", &self->problem);

    bool abnormal = self->outcome.ending == RUN_STOPPED || self->outcome.ending == RUN_INTERRUPTED;
    if (abnormal && !(summarised && isatty(STDOUT_FILENO) && isatty(STDERR_FILENO)))
        report_ending(stderr, self->name, kind, &self->outcome);
}

static void do_job(job *self)
{
    const rouse_kind *kind = self->arguments.kind;
    if (!model_read(kind, &self->arguments.request, &self->model, &self->problem))
        return;

    signals_catch(&self->outputs);
    if (plan_run(self) && open_outputs(self) && work(self) && write_outputs(self))
        print_summary(self);
    outputs_discard(&self->outputs);
    signals_restore();
    outcome_release(&self->outcome);
    model_release(kind, &self->model);
}

static void obey(const program *owner, job *self)
{
    self->name = self->arguments.request.path ? self->arguments.request.path : owner->name;
    switch (self->arguments.command) {
    case COMMAND_EXPERIMENT:
        self->outcome.ending = inquire(&self->arguments, self->name, &self->problem);
        return;
    case COMMAND_RUN:
    case COMMAND_CHECK:
        do_job(self);
        return;
    case COMMAND_HELP:
        print_help(owner, stdout);
        break;
    case COMMAND_VERSION:
        puts("rouse " ROUSE_VERSION);
        break;
    }
    stream_flush(stdout, "standard output", &self->problem);
}

static int exit_status(const job *self)
{
    if (self->problem.blame != ROUSE_NO_PROBLEM)
        return self->problem.blame == ROUSE_BAD_INPUT ? EXIT_BAD_INPUT : EXIT_SYSTEM_FAILED;
    if (self->outcome.ending == RUN_INTERRUPTED)
        return EXIT_BY_SIGNAL + signals_received();
    return self->outcome.ending == RUN_STOPPED ? EXIT_MODEL_STOPPED : EXIT_DONE;
}

int command_main(const program *self, int argc, char **argv)
{
    job task = {0};
    if (arguments_parse(self, argc, argv, &task.memory, &task.arguments, &task.problem))
        obey(self, &task);

    if (task.problem.placed)
        fprintf(stderr, "%s\n", task.problem.message);
    else if (task.problem.blame != ROUSE_NO_PROBLEM)
        fprintf(stderr, "%s: %s\n", self->name, task.problem.message);
    arena_release(&task.memory);
    return exit_status(&task);
}

int rouse_main(const rouse_kind *kind, int argc, char **argv)
{
    const char *path = argc > 0 ? argv[0] : kind->name;
    const char *slash = strrchr(path, '/');
    const rouse_kind *const kinds[] = {kind, NULL};
    program own = {.name = slash ? slash + 1 : path, .kinds = kinds, .runs_by_default = true};
    return command_main(&own, argc, argv);
}
