#include "cli/job.h"

#include "api/simulation.h"
#include "cli/pause.h"
#include "cli/progress.h"
#include "cli/signals.h"
#include "cli/watching.h"

#include <string.h>
#include <unistd.h>

typedef struct job {
    const arguments *given;
    watching *watching;
    rouse_simulation run;
    progress progress;
    rouse_ending ending;
    rouse_problem problem;
} job;

static void on_begun(void *data, double until)
{
    job *self = data;
    self->progress = progress_begin(self->run.kind, rouse_loaded_model(self->run.loaded)->begin, until);
    if (self->watching->session.is_live)
        session_begin(&self->watching->session, &self->run.recording);
}

static void on_built(void *data, devs_sim *sim)
{
    job *self = data;
    if (self->watching->has_peer)
        link_begin(&self->watching->link, sim, rouse_loaded_model(self->run.loaded)->ticks_per_unit);
}

static devs_status advance(void *data, devs_sim *sim, devs_time until, uint64_t steps)
{
    return watching_advance(((job *)data)->watching, sim, until, steps);
}

/* A program is held back by taking its visits no sooner than their time. */
static void pace_visit(void *data, double time)
{
    session_wait_for(&((job *)data)->watching->session, time);
}

static bool watch_run(void *data, double time)
{
    job *self = data;
    progress_update(&self->progress, time);
    live_session *session = &self->watching->session;
    if (session->is_live && self->run.kind->perform)
        session_wait_for(session, session->time);
    return signals_received() == 0 && !session->is_stale;
}

static bool pause_run(void *data, double time, const rouse_summary *so_far)
{
    job *self = data;
    progress_end(&self->progress);
    return pause_and_ask(model_time(self->run.kind, time).text, so_far);
}

static bool on_ended(void *data, outcome *result, rouse_problem *problem)
{
    job *self = data;
    progress_end(&self->progress);
    if (self->watching->has_peer && !link_add_figures(&self->watching->link, result))
        return rouse_fail_no_memory(problem);
    return !self->watching->session.is_stale;
}

/* An abnormal ending also goes to standard error, unless the summary has just shown it on the same terminal. */
static void print_summary(job *self, const rouse_results *results)
{
    const char *text = rouse_results_text(results);
    bool summarised = !outputs_use_standard(&self->run.outputs);
    if (summarised)
        fputs(text, stdout);
    stream_flush(stdout, "standard output", &self->problem);
    if (rouse_results_ending(results) != ROUSE_DONE && !(summarised && isatty(STDOUT_FILENO) && isatty(STDERR_FILENO)))
        fprintf(stderr, "%.*s\n", (int)strcspn(text, "\n"), text);
}

static void perform(job *self, const rouse_loaded *model)
{
    const arguments *given = self->given;
    bool is_live = self->watching->session.is_live;
    rouse_run_options options = {.seed = (uint64_t)given->seed,
                                 .has_seed = given->values[OPTION_SEED] != NULL,
                                 .json = given->values[OPTION_JSON],
                                 .trace = given->values[OPTION_TRACE],
                                 .report = given->values[OPTION_REPORT],
                                 .window = given->values[OPTION_WINDOW],
                                 .has_own_outputs = true,
                                 .name = given->name,
                                 .watch = watch_run,
                                 .data = self};
    self->run.hooks = (run_hooks){.is_live = is_live,
                                  .begun = on_begun,
                                  .built = on_built,
                                  .advance = advance,
                                  .visit = is_live ? pace_visit : NULL,
                                  .pause = pause_is_possible() && !is_live ? pause_run : NULL,
                                  .ended = on_ended};
    rouse_results *results =
        simulation_perform(&self->run, model, &options, given->command == COMMAND_CHECK, &self->problem);
    progress_end(&self->progress);
    if (results)
        print_summary(self, results);
    self->ending = results ? rouse_results_ending(results) : ROUSE_DONE;
    rouse_results_free(results);
}

static bool do_once(job *self, bool is_first)
{
    rouse_load_options options = self->given->model;
    options.kind = self->given->kind;
    options.remote = link_rules(&self->watching->link);
    watching_watch_files(self->watching, self->given->file, NULL, &self->problem);
    rouse_loaded *model = rouse_load(self->given->path, &options, &self->problem);
    watching_watch_files(self->watching, NULL, model ? rouse_loaded_model(model)->inputs : NULL, &self->problem);
    signals_catch(&self->run.outputs);
    perform(self, model);
    bool repeats = watching_await_change(self->watching, &self->run.outcome, &self->problem, is_first);
    signals_restore();
    watching_part(self->watching, &self->run.outcome, &self->problem);
    simulation_release(&self->run);
    rouse_unload(model);
    return repeats;
}

rouse_ending job_do(const arguments *given, rouse_problem *problem)
{
    watching watch = {0};
    job task = {0};
    bool repeats = watching_open(&watch, given, &task.problem);
    if (!repeats)
        watching_part(&watch, &task.run.outcome, &task.problem);
    for (bool is_first = true; repeats; is_first = false) {
        task = (job){.given = given, .watching = &watch};
        repeats = do_once(&task, is_first);
    }
    session_close(&watch.session);
    *problem = task.problem;
    return task.ending;
}
