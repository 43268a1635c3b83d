/* All input is checked before any output is opened, so that bad input touches no file. */
#include "cli/job.h"

#include "cli/outputs.h"
#include "cli/pause.h"
#include "cli/progress.h"
#include "cli/signals.h"
#include "cli/watching.h"
#include "model/json_building.h"
#include "model/trace_csv.h"
#include "report/page.h"
#include "report/text_report.h"

#include <math.h>
#include <time.h>
#include <unistd.h>

/* The order of a job's outputs. */
enum {
    OUTPUT_JSON,
    OUTPUT_TRACE,
    OUTPUT_REPORT,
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
    watching *watching;
    recording recording;
    rouse_tracer unpaced;
    arena memory;
    rouse_problem problem;
} job;

/* Short enough to be typed after --seed. */
static uint64_t drawn_seed(void)
{
    struct timespec now;
    timespec_get(&now, TIME_UTC);
    devs_random stream =
        devs_random_from((uint64_t)now.tv_sec << 30 ^ (uint64_t)now.tv_nsec ^ (uint64_t)getpid() << 40);
    return devs_random_bits(&stream) % INT32_MAX;
}

static bool plan_run(job *self)
{
    const arguments *given = &self->arguments;
    rouse_field seed = {"--seed", given->values[OPTION_SEED], .problem = &self->problem};
    int64_t given_seed = 0;
    if (seed.text && !rouse_read_whole(&seed, 0, INT64_MAX, &given_seed))
        return false;
    self->plan.seed = seed.text ? (uint64_t)given_seed : self->model.draws_seed ? drawn_seed() : self->model.seed;
    self->plan.seed_is_given = seed.text != NULL;
    return model_choose_horizon(given->kind, &self->model, given->request.path, given->values[OPTION_UNTIL],
                                given->command == COMMAND_RUN && !self->watching->session.is_live, &self->plan.until,
                                &self->problem);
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
    items[OUTPUT_REPORT].path = self->arguments.values[OPTION_REPORT];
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
    if (self->watching->session.is_live)
        session_begin(&self->watching->session, &self->recording);
}

static void on_built(void *data, devs_sim *sim)
{
    job *self = data;
    if (self->recording.kind)
        recording_watch(&self->recording, sim);
    if (self->watching->has_peer)
        link_begin(&self->watching->link, sim, self->model.ticks_per_unit);
}

static devs_status advance(void *data, devs_sim *sim, devs_time until, uint64_t steps)
{
    return watching_advance(((job *)data)->watching, sim, until, steps);
}

/* A program is held back by taking its visits no sooner than their time. */
static void pace_visit(void *data, const rouse_piece *piece)
{
    job *self = data;
    session_wait_for(&self->watching->session, (double)piece->time / (double)self->visits.ticks_per_unit);
    self->unpaced.piece(self->unpaced.data, piece);
}

static bool watch_run(void *data, double time)
{
    job *self = data;
    progress_update(&self->progress, time);
    live_session *session = &self->watching->session;
    if (session->is_live && self->arguments.kind->perform)
        session_wait_for(session, session->time);
    return signals_received() == 0 && !session->is_stale && outputs_are_sound(&self->outputs, &self->problem);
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
    bool is_live = self->watching->session.is_live;
    if (self->recording.kind)
        plan.tracer = recording_tracer(&self->recording, plan.tracer, is_live);
    rouse_tracer paced = {.piece = pace_visit, .data = self};
    if (is_live && kind->perform && plan.tracer) {
        self->unpaced = *plan.tracer;
        plan.tracer = &paced;
    }
    plan.built = on_built;
    plan.advance = advance;
    plan.standard_output_is_data = outputs_use_standard(&self->outputs);
    plan.begun = begin_run;
    plan.watch = watch_run;
    plan.pause = pause_is_possible() && !is_live ? pause_run : NULL;
    plan.data = self;

    if (model_run(kind, &self->model, &plan, &self->outcome, &self->problem) && self->watching->has_peer &&
        !link_add_figures(&self->watching->link, &self->outcome))
        rouse_fail_no_memory(&self->problem);
    progress_end(&self->progress);
    if (self->outcome.document && self->watching->from > self->outcome.end_time)
        rouse_add_note(&self->outcome.summary,
                       "The run ended before the --window began, so the page shows only its end.");
    return self->problem.blame == ROUSE_NO_PROBLEM;
}

static bool work(job *self)
{
    const watching *watch = self->watching;
    bool is_shown = watch->session.is_live || self->arguments.values[OPTION_REPORT];
    if (is_shown && !recording_begin(&self->recording, self->arguments.kind, &self->model, watch->from, watch->to))
        return rouse_fail_no_memory(&self->problem);
    if (self->arguments.command == COMMAND_RUN)
        return run(self);
    return model_check(self->arguments.kind, &self->model, self->plan.until, &self->outcome, &self->problem);
}

static bool write_report(job *self, FILE *file)
{
    const rouse_kind *kind = self->arguments.kind;
    const outcome *result = &self->outcome;
    bool has_run = self->arguments.command == COMMAND_RUN;
    char ending[2 * sizeof result->error];
    json_t *page = page_data(
        self->name, has_run ? outcome_ending(kind, result, ending, sizeof ending) : "a valid model", kind, result);
    film_trim(&self->recording.film);
    page = with_number(page, "end", has_run ? result->end_time : self->model.begin);
    const json_t *results = has_run ? json_object_get(result->document, "results") : NULL;
    return page_write(file, recording_add_to(&self->recording, page, results, NULL));
}

static bool write_outputs(job *self)
{
    FILE *report = self->outputs.items[OUTPUT_REPORT].file;
    if (report && !write_report(self, report))
        return rouse_fail_no_memory(&self->problem);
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

static bool do_once(job *self, bool is_first)
{
    const rouse_kind *kind = self->arguments.kind;
    watching_watch_files(self->watching, self->arguments.request.path, NULL, &self->problem);
    bool is_read = model_read(kind, &self->arguments.request, &self->model, &self->problem);
    watching_watch_files(self->watching, NULL, is_read ? self->model.inputs : NULL, &self->problem);
    signals_catch(&self->outputs);
    if (is_read && plan_run(self) && open_outputs(self) && work(self) && !self->watching->session.is_stale &&
        write_outputs(self))
        print_summary(self);
    outputs_discard(&self->outputs);
    bool repeats = watching_await_change(self->watching, &self->outcome, &self->problem, is_first);
    signals_restore();
    watching_part(self->watching, &self->outcome, &self->problem);
    recording_release(&self->recording);
    outcome_release(&self->outcome);
    if (is_read)
        model_release(kind, &self->model);
    arena_release(&self->memory);
    return repeats;
}

run_ending job_do(const arguments *given, const char *name, rouse_problem *problem)
{
    watching watch = {0};
    job task = {0};
    bool repeats = watching_open(&watch, given, name, &task.problem);
    if (!repeats)
        watching_part(&watch, &task.outcome, &task.problem);
    for (bool is_first = true; repeats; is_first = false) {
        task = (job){.name = name, .arguments = *given, .watching = &watch};
        task.arguments.request.remote = link_rules(&watch.link);
        repeats = do_once(&task, is_first);
    }
    session_close(&watch.session);
    *problem = task.problem;
    return task.outcome.ending;
}
