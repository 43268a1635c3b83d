#include "pilgrim_compat/driver/parts.h"

#include "pilgrim_compat/driver/endings.h"
#include "pilgrim_compat/driver/guest.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct part_run {
    devs_sim *sim;
    char path[256];
    engine_host callbacks;
    engine_part *engine;
    guest *code;
    rouse_problem problem;
    bool has_reported, is_over;
} part_run;

static bool goes_on(void *data)
{
    (void)data;
    return true;
}

static bool pause_run(void *data, const pilgrim_findings *so_far)
{
    (void)data;
    (void)so_far;
    return false;
}

static void check_input(part_run *self)
{
    if (!self->has_reported && guest_has_missed_input(self->code))
        rouse_refuse(&self->problem, (rouse_place){0}, MISSING_INPUT);
}

/* Parts and runs would write over each other's report, and its figures are in the results. */
static void report(void *data, const pilgrim_findings *findings, const char *path, int first_page, int page_lines,
                   bool breaks_pages)
{
    (void)findings, (void)path, (void)first_page, (void)page_lines, (void)breaks_pages;
    part_run *self = data;
    check_input(self);
    self->has_reported = true;
}

/* What has gone wrong, without the time, which the kernel gives in its own unit; or NULL. */
static const char *failure_of(part_run *self)
{
    if (self->problem.blame != ROUSE_NO_PROBLEM)
        return self->problem.message;
    const pilgrim_findings *findings = engine_findings();
    if (!findings)
        return self->problem.message;
    return findings->ending > ENDING_JAM ? strstr(findings->error, ": ") + 2 : NULL;
}

static void pass_on_failure(part_run *self)
{
    const char *failure = failure_of(self);
    if (self->problem.no_memory)
        devs_fail_no_memory(self->sim);
    else if (failure)
        devs_refuse(self->sim, "%s: %s", self->path, failure);
}

static void resume(void *data)
{
    part_run *self = data;
    if (self->is_over)
        return;
    guest_resume(self->code);
    self->is_over = guest_has_ended(self->code);
    if (self->is_over)
        pass_on_failure(self);
}

static void yield(void *data)
{
    guest_yield(((part_run *)data)->code);
}

static void take_path(part_run *self, const engine_placing *placing)
{
    size_t length = strlen(devs_path(self->sim, placing->parent, self->path, sizeof self->path));
    if (placing->parent.index == devs_root(self->sim).index)
        length = 0;
    snprintf(self->path + length, sizeof self->path - length, "%s%s", length ? "/" : "", placing->name);
}

static void start(part_run *self, const rouse_run *run)
{
    const description *model = run->model->description;
    engine_placing placing = {.sim = run->sim,
                              .parent = run->parent.generation ? run->parent : devs_root(run->sim),
                              .name = run->name ? run->name : "pilgrim",
                              .unit = run->unit > 0 ? run->unit : 1,
                              .until = run->until > 0 ? run->until : INFINITY,
                              .data = self,
                              .resume = resume,
                              .yield = yield};
    take_path(self, &placing);
    self->callbacks = (engine_host){.data = self,
                                    .goes_on = goes_on,
                                    .pause = pause_run,
                                    .report = report,
                                    .tracer = run->tracer,
                                    .problem = &self->problem};
    description_set_options(model, &self->callbacks);
    self->engine = engine_open_part(&self->callbacks, &placing);
    self->code = self->engine ? guest_create(model, !run->outputs, &self->problem) : NULL;
    if (!self->code) {
        rouse_fail_no_memory(&self->problem);
        return;
    }
    guest_start(self->code);
    self->is_over = guest_has_ended(self->code);
    check_input(self);
}

void parts_build(rouse_run *run)
{
    part_run *self = run->state = calloc(1, sizeof *self);
    if (!self) {
        devs_fail_no_memory(run->sim);
        return;
    }
    self->sim = run->sim;
    start(self, run);
    if (self->is_over || self->problem.blame != ROUSE_NO_PROBLEM)
        pass_on_failure(self);
}

const char *parts_status(const rouse_run *run)
{
    const part_run *self = run->state;
    return self && self->engine && engine_part_ending(self->engine) == ENDING_JAM ? "jam" : NULL;
}

void parts_end_warmup(rouse_run *run)
{
    engine_end_warmup(((part_run *)run->state)->engine);
}

json_t *parts_measure(rouse_run *run, rouse_summary *summary)
{
    part_run *self = run->state;
    bool was_over = self->is_over;
    engine_end_part(self->engine);
    const char *failure = was_over ? NULL : failure_of(self);
    if (failure)
        rouse_add_note(summary, "Once the run was over, %s.", failure);

    const pilgrim_findings *findings = engine_findings();
    if (!findings || self->problem.no_memory)
        return NULL;
    ending_summarise(findings, summary);
    return pilgrim_results_json(findings);
}

void parts_free_run(rouse_run *run)
{
    part_run *self = run->state;
    if (self && self->engine) {
        engine_enter(self->engine);
        if (self->code)
            guest_destroy(self->code);
        engine_close_part(self->engine);
    }
    free(self);
    run->state = NULL;
}
