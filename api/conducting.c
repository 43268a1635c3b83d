#include "api/conducting.h"

#include "api/catalogue.h"
#include "api/loading.h"
#include "api/options.h"
#include "api/results.h"
#include "base/spelling.h"
#include "base/text.h"
#include "report/page.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

enum {
    OUTPUT_JSON,
    OUTPUT_REPORT,
    OUTPUT_JOURNAL,
    FIRST_OWN_OUTPUT
};

typedef struct session {
    const rouse_experiment_options *given;
    const experiment_hooks *hooks;
    inquiry inquiry;
    char seed[24];
    const char *const *inputs;
    outputs outputs;
} session;

/* ---- Checking what is asked ---- */

static bool find_experiment(inquiry *own, const char *command)
{
    spelling search = {.word = command};
    for (const experiment *const *each = all_experiments; *each; each++) {
        own->experiment = *each;
        if (strcmp((*each)->name, command) == 0)
            return true;
        spelling_offer(&search, (*each)->name);
    }
    return rouse_refuse(own->problem, (rouse_place){0}, "unknown experiment '%s'; %s", command,
                        spelling_advice(&search, ""));
}

static bool check_models(const session *self)
{
    const inquiry *own = &self->inquiry;
    const experiment *chosen = own->experiment;
    if (chosen->kind && strcmp(chosen->kind, own->kind->name) != 0)
        return rouse_refuse(own->problem, (rouse_place){.file = own->request.path},
                            "`%s` takes a %s model, and this is a %s one", chosen->name, chosen->kind, own->kind->name);
    if (!own->second_path)
        return true;

    rouse_request second = own->request;
    second.path = own->second_path;
    if (!chosen->takes_two_models)
        return rouse_refuse(own->problem, (rouse_place){.file = second.path}, "`%s` takes one model; leave this out",
                            chosen->name);
    return self->given->model.kind || rouse_kind_of_file(&second, own->problem) == own->kind ||
           rouse_refuse(own->problem, (rouse_place){.file = second.path},
                        "this is no %s model, as the first is; give two of one kind", own->kind->name);
}

static bool read_inquiry(session *self, const char *command, const char *path)
{
    const rouse_experiment_options *given = self->given;
    inquiry *own = &self->inquiry;
    model_source source;
    if (!find_experiment(own, command) || !source_read(path, &given->model, &own->memory, &source, own->problem))
        return false;

    snprintf(self->seed, sizeof self->seed, "%" PRIu64, given->seed);
    own->seed = given->has_seed || given->seed != 0 ? self->seed : NULL;
    own->name = source_name(&source, given->name);
    own->kind = source.kind;
    own->request = source.request;
    own->until = source.until;
    own->second_path = given->second_path;
    own->option_count = count_texts(given->options);
    own->options = options_read(given->options, own->experiment->options, text_format(&own->memory, "`%s`", command),
                                &own->memory, own->problem);
    if (given->jobs < 0 || given->jobs > RUNNER_MOST_JOBS)
        return rouse_refuse(own->problem, (rouse_place){0}, "--jobs is %d; give from 1 to %d", given->jobs,
                            RUNNER_MOST_JOBS);
    return own->options && check_models(self) && check_seed(given->seed, own->problem);
}

/* ---- The outputs ---- */

static bool open_outputs(void *data, const char *const *inputs, const char *const *paths, size_t count, FILE **files)
{
    session *self = data;
    output *items = arena_take(&self->inquiry.memory, FIRST_OWN_OUTPUT + count, sizeof *items);
    if (!items)
        return rouse_fail_no_memory(self->inquiry.problem);
    items[OUTPUT_JSON].path = self->given->json;
    items[OUTPUT_REPORT].path = self->given->report;

    /* The runner writes it. One that may only be read is in no danger. */
    const char *journal = inquiry_option(&self->inquiry, "journal");
    if (journal && (access(journal, W_OK) == 0 || errno == ENOENT))
        items[OUTPUT_JOURNAL] = (output){.path = journal, .comes_late = true};
    for (size_t i = 0; i < count; i++)
        items[FIRST_OWN_OUTPUT + i] = (output){.path = paths[i], .comes_late = !files};

    self->inputs = inputs;
    self->outputs = (outputs){items, FIRST_OWN_OUTPUT + count};
    if (self->hooks->opening)
        self->hooks->opening(self->given->data, &self->outputs);
    if (!outputs_open(&self->outputs, inputs, &self->inquiry.memory, self->inquiry.problem))
        return false;
    for (size_t i = 0; files && i < count; i++)
        files[i] = items[FIRST_OWN_OUTPUT + i].file;
    return true;
}

static bool write_outputs(session *self)
{
    inquiry *own = &self->inquiry;
    FILE *report = self->outputs.items[OUTPUT_REPORT].file;
    if (report && !page_write(report, page_data(own->name, own->heading, own->kind, &own->result)))
        return rouse_fail_no_memory(own->problem);
    return outputs_finish(&self->outputs, self->outputs.items[OUTPUT_JSON].file, &own->result, self->inputs,
                          &own->memory, own->problem);
}

static rouse_results *deliver(session *self)
{
    inquiry *own = &self->inquiry;
    const experiment_hooks *hooks = self->hooks;
    if (!runner_is_leader(own->runner))
        return results_from_nothing(own->problem);
    rouse_results *results = results_from_inquiry(own->name, own->heading, &own->result, own->problem);
    if (results && write_outputs(self) &&
        (!hooks->show || hooks->show(self->given->data, results, &self->outputs, own->problem)))
        return results;
    rouse_results_free(results);
    return NULL;
}

/* ---- The whole ---- */

static rouse_results *conduct(session *self)
{
    const rouse_experiment_options *given = self->given;
    inquiry *own = &self->inquiry;
    own->runner =
        runner_create(&(runner_settings){given->jobs, given->uses_mpi, given->watch, given->data}, own->problem);
    if (!own->runner)
        return NULL;

    bool is_done = own->experiment->conduct(own);
    if (self->hooks->ended)
        self->hooks->ended(given->data);
    rouse_results *results = is_done ? deliver(self) : NULL;
    outputs_discard(&self->outputs);
    if (self->outputs.items && self->hooks->closed)
        self->hooks->closed(given->data);
    if (results && own->result.ending != RUN_INTERRUPTED)
        inquiry_retire_journal(own);
    runner_destroy(own->runner);
    return results;
}

rouse_results *experiment_conduct(const char *command, const char *path, const rouse_experiment_options *options,
                                  const experiment_hooks *hooks, rouse_problem *problem)
{
    if (has_problem(problem))
        return NULL;
    session self = {options, hooks, .inquiry = {.problem = problem, .open = open_outputs, .data = &self}};
    rouse_results *results = read_inquiry(&self, command, path) ? conduct(&self) : NULL;
    inquiry_release(&self.inquiry);
    return results;
}

rouse_results *rouse_experiment(const char *command, const char *path, const rouse_experiment_options *options,
                                rouse_problem *problem)
{
    static const rouse_experiment_options defaults;
    return experiment_conduct(command, path, options ? options : &defaults, &(experiment_hooks){0}, problem);
}
