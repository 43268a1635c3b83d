/* All input is checked before any output is opened, so that bad input touches no file. */
#include "api/simulation.h"

#include "api/loading.h"
#include "api/options.h"
#include "api/results.h"
#include "base/text.h"
#include "model/json_building.h"
#include "report/page.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

/* The order of the outputs. */
enum {
    OUTPUT_JSON,
    OUTPUT_TRACE,
    OUTPUT_REPORT,
    FIRST_MODEL_OUTPUT
};

static const rouse_place nowhere = {0};

/* ---- Checking what is asked ---- */

static bool keep_options(rouse_simulation *self)
{
    rouse_run_options *own = &self->options;
    own->name = source_name(&self->loaded->source, own->name);
    const char **texts[] = {&own->json, &own->trace, &own->report, &own->name};
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++)
        if (!keep_text(texts[i], &self->memory, &self->problem))
            return false;
    return true;
}

static bool check_options_apply(rouse_simulation *self)
{
    const rouse_run_options *given = &self->options;
    const rouse_kind *kind = self->kind;
    bool has_parts = self->loaded->model.structure != NULL;
    if (given->trace && self->is_check)
        return rouse_refuse(&self->problem, nowhere, "only a run has a trace; use `run`, or leave out --trace");
    if (given->trace && !kind->trace_subject && !has_parts)
        return rouse_refuse(&self->problem, nowhere, "a %s model has no motion to trace; leave out --trace",
                            kind->name);
    if (given->window && !given->report)
        return rouse_refuse(&self->problem, nowhere, "--window belongs to --report; add that, or leave it out");
    return !given->window || kind->scene || has_parts ||
           rouse_refuse(&self->problem, nowhere, "a %s model is not animated; leave out --window", kind->name);
}

static bool read_end(const rouse_field *window, const char *start, const char *end, double *time)
{
    char text[64];
    snprintf(text, sizeof text, "%.*s", (int)(end - start), start);
    rouse_field field = {window->name, text, .problem = window->problem};
    return *text_skip_spaces(text) == '\0' || rouse_read_quantity(&field, ROUSE_TIME, time);
}

static bool read_window(rouse_simulation *self)
{
    const char *text = self->options.window;
    rouse_field field = {"--window", text, .problem = &self->problem};
    self->from = -INFINITY;
    self->to = INFINITY;
    const char *dots = text ? strstr(text, "..") : NULL;
    if (dots &&
        !(read_end(&field, text, dots, &self->from) && read_end(&field, dots + 2, text + strlen(text), &self->to)))
        return false;
    return !text || (dots && self->from < self->to) ||
           rouse_refuse_field(&field, "write a start and a later end, as in 10min..20min");
}

/* Short enough to be typed after --seed. */
static uint64_t drawn_seed(void)
{
    struct timespec now;
    timespec_get(&now, TIME_UTC);
    devs_random stream =
        devs_random_from((uint64_t)now.tv_sec << 30 ^ (uint64_t)now.tv_nsec ^ (uint64_t)getpid() << 40);
    return devs_random_bits(&stream) % INT32_MAX;
}

static bool plan_run(rouse_simulation *self, bool must_end)
{
    const rouse_model *model = &self->loaded->model;
    const model_source *source = &self->loaded->source;
    run_plan *plan = &self->plan;
    plan->seed_is_given = self->options.has_seed || self->options.seed != 0;
    plan->seed = plan->seed_is_given ? self->options.seed : model->draws_seed ? drawn_seed() : model->seed;
    return check_seed(self->options.seed, &self->problem) &&
           model_choose_horizon(self->kind, model, source->request.path, source->until, must_end, &plan->until,
                                &self->problem);
}

/* ---- Opening the outputs ---- */

static const char *remedy_for_outputs(const rouse_simulation *self)
{
    if (!find_option(self->kind->options, "output-prefix"))
        return NULL;
    return "send the model's outputs to a folder that you may write, as in --output-prefix /tmp/";
}

static bool open_outputs(rouse_simulation *self)
{
    const rouse_model *model = &self->loaded->model;
    bool writes_own = self->options.has_own_outputs && !self->is_check;
    size_t own_count = writes_own ? count_texts(model->outputs) : 0;
    size_t input_count = count_texts(model->inputs);
    output *items = arena_take(&self->memory, FIRST_MODEL_OUTPUT + own_count, sizeof *items);
    FILE **own_files = arena_take(&self->memory, own_count, sizeof(FILE *));
    const char **inputs = arena_take(&self->memory, input_count + 2, sizeof *inputs);
    if (!items || !own_files || !inputs)
        return rouse_fail_no_memory(&self->problem);

    for (size_t i = 0; i < input_count; i++)
        inputs[i] = model->inputs[i];
    inputs[input_count] = self->loaded->source.request.path;
    self->inputs = inputs;

    items[OUTPUT_JSON].path = self->options.json;
    items[OUTPUT_TRACE].path = self->options.trace;
    items[OUTPUT_REPORT].path = self->options.report;
    for (size_t i = 0; i < own_count; i++)
        items[FIRST_MODEL_OUTPUT + i] = (output){.path = model->outputs[i], .remedy = remedy_for_outputs(self)};
    self->outputs = (outputs){items, FIRST_MODEL_OUTPUT + own_count};
    if (!outputs_open(&self->outputs, inputs, &self->memory, &self->problem))
        return false;

    for (size_t i = 0; i < own_count; i++)
        own_files[i] = items[FIRST_MODEL_OUTPUT + i].file;
    self->plan.outputs = writes_own ? own_files : NULL;
    return true;
}

/* ---- Following the run ---- */

static void on_begun(void *data, double until, int64_t ticks_per_unit)
{
    rouse_simulation *self = data;
    self->visits.ticks_per_unit = ticks_per_unit;
    if (self->hooks.begun)
        self->hooks.begun(self->options.data, until);
}

static void on_built(void *data, devs_sim *sim)
{
    rouse_simulation *self = data;
    if (self->recording.kind)
        recording_watch(&self->recording, sim);
    if (self->hooks.built)
        self->hooks.built(self->options.data, sim);
}

static devs_status advance(void *data, devs_sim *sim, devs_time until, uint64_t steps)
{
    rouse_simulation *self = data;
    return self->hooks.advance(self->options.data, sim, until, steps);
}

static void pace_visit(void *data, const rouse_piece *piece)
{
    rouse_simulation *self = data;
    self->hooks.visit(self->options.data, (double)piece->time / (double)self->visits.ticks_per_unit);
    self->unpaced.piece(self->unpaced.data, piece);
}

static bool watch_run(void *data, double time)
{
    rouse_simulation *self = data;
    return (!self->options.watch || self->options.watch(self->options.data, time)) &&
           outputs_are_sound(&self->outputs, &self->problem);
}

static bool pause_run(void *data, double time, const rouse_summary *so_far)
{
    rouse_simulation *self = data;
    return self->hooks.pause(self->options.data, time, so_far);
}

static const rouse_tracer *begin_trace(rouse_simulation *self, FILE *file)
{
    const rouse_kind *kind = self->kind;
    self->visits.file = file;
    self->parts = (part_log){.file = file, .memory = &self->memory};
    if (self->loaded->model.structure)
        self->trace = trace_csv_begin_parts(&self->parts);
    else if (kind->traces_visits)
        self->trace = trace_csv_begin_visits(&self->visits, kind->trace_subject, kind->trace_place);
    else
        self->trace = trace_csv_begin(file, kind->trace_subject, kind->trace_place);
    return &self->trace;
}

static void plan_watching(rouse_simulation *self)
{
    run_plan *plan = &self->plan;
    FILE *trace = self->outputs.items[OUTPUT_TRACE].file;
    plan->tracer = trace ? begin_trace(self, trace) : NULL;
    if (self->recording.kind)
        plan->tracer = recording_tracer(&self->recording, plan->tracer, self->hooks.is_live);
    if (self->hooks.visit && self->kind->perform && plan->tracer) {
        self->unpaced = *plan->tracer;
        self->paced = (rouse_tracer){.piece = pace_visit, .data = self};
        plan->tracer = &self->paced;
    }
    plan->standard_output_is_data = outputs_use_standard(&self->outputs);
    plan->begun = on_begun;
    plan->built = on_built;
    plan->advance = self->hooks.advance ? advance : NULL;
    plan->watch = watch_run;
    plan->pause = self->hooks.pause ? pause_run : NULL;
    plan->data = self;
}

static bool prepare(rouse_simulation *self, const rouse_loaded *model, const rouse_run_options *options, bool must_end)
{
    self->loaded = model;
    self->kind = model->source.kind;
    if (options)
        self->options = *options;
    if (!keep_options(self) || !check_options_apply(self) || !read_window(self) || !plan_run(self, must_end) ||
        !open_outputs(self))
        return false;
    bool is_shown = self->hooks.is_live || self->options.report;
    if (is_shown && !recording_begin(&self->recording, self->kind, &model->model, self->from, self->to))
        return rouse_fail_no_memory(&self->problem);
    if (!self->is_check)
        plan_watching(self);
    return true;
}

/* ---- Writing the outputs ---- */

static bool write_report(rouse_simulation *self, FILE *file)
{
    const outcome *result = &self->outcome;
    bool has_run = !self->is_check;
    char ending[2 * sizeof result->error];
    const char *heading = has_run ? outcome_ending(self->kind, result, ending, sizeof ending) : "a valid model";
    json_t *page = page_data(self->options.name, heading, self->kind, result);
    film_trim(&self->recording.film);
    page = with_number(page, "end", has_run ? result->end_time : self->loaded->model.begin);
    const json_t *results = has_run ? json_object_get(result->document, "results") : NULL;
    return page_write(file, recording_add_to(&self->recording, page, results, NULL));
}

static bool write_outputs(rouse_simulation *self)
{
    FILE *report = self->outputs.items[OUTPUT_REPORT].file;
    if (self->parts.no_memory || (report && !write_report(self, report)))
        return rouse_fail_no_memory(&self->problem);
    return outputs_finish(&self->outputs, self->outputs.items[OUTPUT_JSON].file, &self->outcome, self->inputs,
                          &self->memory, &self->problem);
}

static rouse_results *deliver(rouse_simulation *self)
{
    outcome *result = &self->outcome;
    if (has_problem(&self->problem) ||
        (self->hooks.ended && !self->hooks.ended(self->options.data, result, &self->problem)))
        return NULL;
    if (!self->is_check && self->from > result->end_time)
        rouse_add_note(&result->summary, "The run ended before the --window began, so the page shows only its end.");
    rouse_results *results = (self->is_check ? results_from_check : results_from_run)(self->options.name, self->kind,
                                                                                      result, &self->problem);
    if (results && write_outputs(self))
        return results;
    rouse_results_free(results);
    return NULL;
}

static void pass_on_problem(const rouse_simulation *self, rouse_problem *problem)
{
    if (!has_problem(problem) && has_problem(&self->problem))
        *problem = self->problem;
}

static bool can_begin(const rouse_loaded *model, rouse_problem *problem)
{
    return !has_problem(problem) && (model || rouse_refuse(problem, nowhere, "there is no model; load one first"));
}

/* ---- All at once ---- */

rouse_results *simulation_perform(rouse_simulation *self, const rouse_loaded *model, const rouse_run_options *options,
                                  bool is_check, rouse_problem *problem)
{
    if (!can_begin(model, problem))
        return NULL;
    self->is_check = is_check;
    bool is_ready = prepare(self, model, options, !is_check && !self->hooks.is_live);
    if (is_ready && is_check)
        model_check(self->kind, &model->model, self->plan.until, &self->outcome, &self->problem);
    else if (is_ready)
        model_run(self->kind, &model->model, &self->plan, &self->outcome, &self->problem);
    rouse_results *results = deliver(self);
    outputs_discard(&self->outputs);
    pass_on_problem(self, problem);
    return results;
}

void simulation_release(rouse_simulation *self)
{
    running_end(&self->running);
    outputs_discard(&self->outputs);
    recording_release(&self->recording);
    outcome_release(&self->outcome);
    arena_release(&self->memory);
}

static rouse_results *perform(const rouse_loaded *model, const rouse_run_options *options, bool is_check,
                              rouse_problem *problem)
{
    rouse_simulation self = {0};
    rouse_results *results = simulation_perform(&self, model, options, is_check, problem);
    simulation_release(&self);
    return results;
}

rouse_results *rouse_check(const rouse_loaded *model, const rouse_run_options *options, rouse_problem *problem)
{
    return perform(model, options, true, problem);
}

rouse_results *rouse_simulate(const rouse_loaded *model, const rouse_run_options *options, rouse_problem *problem)
{
    return perform(model, options, false, problem);
}

/* ---- Bit by bit ---- */

static bool start(rouse_simulation *self, const rouse_loaded *model, const rouse_run_options *options)
{
    if (model->source.kind->perform)
        return rouse_refuse(&self->problem, (rouse_place){.file = model->source.request.path},
                            "a %s model is a program, which cannot be stepped; use rouse_simulate() or rouse_add()",
                            model->source.kind->name);
    return prepare(self, model, options, false) &&
           (running_begin(&self->running, self->kind, &model->model, &self->plan, &self->outcome) ||
            rouse_fail_no_memory(&self->problem));
}

rouse_simulation *rouse_start(const rouse_loaded *model, const rouse_run_options *options, rouse_problem *problem)
{
    if (!can_begin(model, problem))
        return NULL;
    rouse_simulation *self = calloc(1, sizeof *self);
    if (!self) {
        rouse_fail_no_memory(problem);
        return NULL;
    }
    if (start(self, model, options))
        return self;
    pass_on_problem(self, problem);
    rouse_abandon(self);
    return NULL;
}

bool rouse_advance(rouse_simulation *run, double until)
{
    if (!run)
        return false;
    devs_sim *sim = rouse_kernel(run);
    bool is_ahead = until >= 0 && devs_ticks(sim, until) >= devs_clock(sim);
    return is_ahead ? running_advance(&run->running, until) : !run->outcome.status && !run->running.no_memory;
}

bool rouse_step(rouse_simulation *run, uint64_t steps)
{
    return run && running_step(&run->running, steps);
}

devs_sim *rouse_kernel(const rouse_simulation *run)
{
    return run->running.run.sim;
}

rouse_results *rouse_conclude(rouse_simulation *run, rouse_problem *problem)
{
    rouse_results *results = NULL;
    if (can_begin(run ? run->loaded : NULL, problem) && run) {
        running_measure(&run->running, &run->problem);
        running_end(&run->running);
        results = deliver(run);
        pass_on_problem(run, problem);
    }
    rouse_abandon(run);
    return results;
}

void rouse_abandon(rouse_simulation *run)
{
    if (!run)
        return;
    simulation_release(run);
    free(run);
}
