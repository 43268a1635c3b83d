#include "study/experiment.h"

#include "base/text.h"
#include "study/identity.h"

#include <string.h>
#include <unistd.h>

const char *inquiry_next_option(const inquiry *self, const char *name, size_t *position)
{
    while (*position < self->option_count) {
        const rouse_setting *option = &self->options[(*position)++];
        if (strcmp(option->name, name) == 0)
            return option->value;
    }
    return NULL;
}

const char *inquiry_option(const inquiry *self, const char *name)
{
    size_t position = 0;
    return inquiry_next_option(self, name, &position);
}

bool inquiry_read_whole(const inquiry *self, const char *name, int64_t low, int64_t high, int64_t *value)
{
    char spelled[64];
    snprintf(spelled, sizeof spelled, "--%s", name);
    rouse_field field = {spelled, inquiry_option(self, name), .problem = self->problem};
    return !field.text || rouse_read_whole(&field, low, high, value);
}

/* A copy in which `added` replaces any setting of its name. */
static const rouse_setting *with_setting(inquiry *self, const rouse_setting *settings, size_t *count,
                                         rouse_setting added)
{
    rouse_setting *copy = arena_take(&self->memory, *count + 1, sizeof *copy);
    size_t kept = 0;
    for (size_t i = 0; copy && i < *count; i++) {
        if (strcmp(settings[i].name, added.name) != 0)
            copy[kept++] = settings[i];
    }
    if (copy)
        copy[kept] = added;
    *count = kept + 1;
    return copy;
}

bool inquiry_change(inquiry *self, const rouse_request *base, rouse_setting change, rouse_request *changed)
{
    const rouse_option *option = self->kind->options;
    while (option && option->name && strcmp(option->name, change.name) != 0)
        option++;

    if (strcmp(change.name, "seed") == 0)
        return rouse_refuse(self->problem, (rouse_place){0},
                            "the seed cannot vary, since every run has its own; use --runs, or --seed for other runs");
    *changed = *base;
    if (option && option->name)
        changed->options = with_setting(self, base->options, &changed->option_count, change);
    else
        changed->sets = with_setting(self, base->sets, &changed->set_count, change);
    return (option && option->name ? changed->options : changed->sets) || rouse_fail_no_memory(self->problem);
}

static bool read_warmup(const inquiry *self, variant *subject)
{
    const rouse_kind *kind = self->kind;
    rouse_field field = {"--warmup", inquiry_option(self, "warmup"), .problem = self->problem};
    if (!field.text)
        return true;
    if (!kind->end_warmup && !kind->perform)
        return rouse_refuse_field(&field, "a %s model cannot restart its figures; leave it out", kind->name);
    if (!rouse_read_quantity(&field, kind->in_seconds ? ROUSE_TIME : ROUSE_NUMBER, &subject->warmup))
        return false;
    if (subject->warmup < 0 || subject->model->begin + subject->warmup >= subject->until)
        return rouse_refuse_field(
            &field, "it must be from 0 to less than the run's length; shorten it, or give a later --until");
    return true;
}

bool inquiry_read_variant(inquiry *self, const rouse_request *request, variant *result)
{
    held_model *held = arena_take(&self->memory, 1, sizeof *held);
    if (!held)
        return rouse_fail_no_memory(self->problem);
    held->request = *request;
    if (!model_read(self->kind, &held->request, &held->model, self->problem))
        return false;
    held->next = self->models;
    self->models = held;

    *result = (variant){self->kind, &held->model, 0, 0};
    return model_choose_horizon(self->kind, &held->model, request->path, self->until, true, &result->until,
                                self->problem) &&
           read_warmup(self, result);
}

bool inquiry_read_seed(const inquiry *self, const rouse_model *model, uint64_t *seed)
{
    int64_t given = (int64_t)model->seed;
    rouse_field field = {"--seed", self->seed, .problem = self->problem};
    bool is_read = !self->seed || rouse_read_whole(&field, 0, INT64_MAX, &given);
    *seed = (uint64_t)given;
    return is_read;
}

bool inquiry_open_outputs(inquiry *self, const char *const *paths, size_t count, FILE **files)
{
    for (size_t i = 0; files && i < count; i++)
        files[i] = NULL;
    const char *const *inputs = identity_inputs(self);
    return inputs && runner_agree(self->runner, !runner_is_leader(self->runner) ||
                                                    self->open(self->data, inputs, paths, count, files));
}

/* A study that cannot open a journal in the user's own folder runs without one. */
bool inquiry_keep_journal(inquiry *self, uint64_t seed)
{
    const char *named = inquiry_option(self, "journal");
    bool resumes = inquiry_option(self, "resume") != NULL;
    run_identity identity;
    if (!identity_of(self, seed, &identity) || !runner_check_identity(self->runner, identity.model.digits) ||
        !runner_check_identity(self->runner, identity.engine.digits))
        return false;
    const char *path = named ? named : identity_journal_path(self, &identity, resumes);
    if (!path)
        return rouse_fail_no_memory(self->problem);

    self->keeps_journal = runner_keep_journal(self->runner, path, &identity, resumes);
    if (self->keeps_journal && !named && runner_is_leader(self->runner))
        self->journal = path;
    if (named || resumes)
        return self->keeps_journal;
    *self->problem = (rouse_problem){0};
    return runner_agree(self->runner, true); /* to go on, so that a later failure is not taken for a shared one */
}

bool inquiry_pass_on_notes(inquiry *self, const variant *subject, const char *prefix)
{
    if (!runner_is_leader(self->runner) || subject->kind->perform) /* checking does not run a program */
        return true;
    outcome checked = {0};
    bool is_checked = model_check(subject->kind, subject->model, subject->until, &checked, self->problem);
    const json_t *notes = json_object_get(checked.document, "notes");
    for (size_t i = 0; i < json_array_size(notes); i++)
        rouse_add_note(&self->result.summary, "%s%s", prefix, json_string_value(json_array_get(notes, i)));
    outcome_release(&checked);
    return is_checked;
}

void inquiry_add_metric_table(inquiry *self, const char *title, const rouse_column *columns)
{
    char full[128];
    snprintf(full, sizeof full, "%s%s", title, self->kind->in_seconds ? " (units: s, m, m/s)" : "");
    rouse_add_table(&self->result.summary, full, columns);
}

bool inquiry_conclude(inquiry *self, batch_ending ending, uint64_t seed, json_t *results)
{
    outcome *result = &self->result;
    bool is_interrupted = ending == BATCH_INTERRUPTED;
    result->ending = is_interrupted ? RUN_INTERRUPTED : RUN_DONE;
    result->status = is_interrupted ? "interrupted" : "ok";
    result->seed = seed;
    if (is_interrupted)
        rouse_add_note(&result->summary, "These results are of the runs so far. %s",
                       self->keeps_journal ? "Give the same command with --resume to go on." : "They are not saved.");
    result->summary.no_memory |= !runner_qualify(self->runner, result);
    result->document = json_pack("{s:i, s:s, s:s, s:s, s:I, s:o, s:o}", "format", JSON_FORMAT, "kind", self->kind->name,
                                 "command", self->experiment->name, "status", result->status, "seed", (json_int_t)seed,
                                 "notes", outcome_notes(&result->summary), "results", results);
    return (result->document && self->heading && !result->summary.no_memory) || rouse_fail_no_memory(self->problem);
}

void inquiry_retire_journal(const inquiry *self)
{
    if (self->journal && !runner_has_spare_runs(self->runner))
        unlink(self->journal);
}

void inquiry_release(inquiry *self)
{
    outcome_release(&self->result);
    for (held_model *held = self->models; held; held = held->next)
        model_release(self->kind, &held->model);
    arena_release(&self->memory);
}
