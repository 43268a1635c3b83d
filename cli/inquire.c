#include "cli/inquire.h"

#include "cli/outputs.h"
#include "cli/progress.h"
#include "cli/signals.h"
#include "report/page.h"
#include "report/text_report.h"

#include <errno.h>
#include <unistd.h>

enum {
    OUTPUT_JSON,
    OUTPUT_REPORT,
    OUTPUT_JOURNAL,
    FIRST_OWN_OUTPUT
};

typedef struct session {
    const arguments *given;
    inquiry inquiry;
    const char *const *inputs;
    outputs outputs;
    progress progress;
} session;

static bool open_outputs(void *data, const char *const *inputs, const char *const *paths, size_t count, FILE **files)
{
    session *self = data;
    output *items = arena_take(&self->inquiry.memory, FIRST_OWN_OUTPUT + count, sizeof *items);
    if (!items)
        return rouse_fail_no_memory(self->inquiry.problem);
    items[OUTPUT_JSON].path = self->given->values[OPTION_JSON];
    items[OUTPUT_REPORT].path = self->given->values[OPTION_REPORT];

    /* The runner writes it. One that may only be read is in no danger. */
    const char *journal = inquiry_option(&self->inquiry, "journal");
    if (journal && (access(journal, W_OK) == 0 || errno == ENOENT))
        items[OUTPUT_JOURNAL] = (output){.path = journal, .comes_late = true};
    for (size_t i = 0; i < count; i++)
        items[FIRST_OWN_OUTPUT + i] = (output){.path = paths[i], .comes_late = !files};

    self->inputs = inputs;
    self->outputs = (outputs){items, FIRST_OWN_OUTPUT + count};
    signals_catch(&self->outputs);
    if (!outputs_open(&self->outputs, inputs, &self->inquiry.memory, self->inquiry.problem))
        return false;
    for (size_t i = 0; files && i < count; i++)
        files[i] = items[FIRST_OWN_OUTPUT + i].file;
    return true;
}

static bool watch(void *data, uint64_t done, uint64_t total)
{
    progress_count(&((session *)data)->progress, done, total);
    return signals_received() == 0;
}

static runner *create_runner(session *self)
{
    rouse_field jobs = {"--jobs", self->given->values[OPTION_JOBS], .problem = self->inquiry.problem};
    int64_t count = 0;
    bool uses_mpi = self->given->values[OPTION_MPI] != NULL;
    if (jobs.text && !rouse_read_whole(&jobs, 1, RUNNER_MOST_JOBS, &count))
        return NULL;
    return runner_create(&(runner_settings){(int)count, uses_mpi, watch, self}, self->inquiry.problem);
}

static bool write_results(session *self)
{
    inquiry *own = &self->inquiry;
    FILE *report = self->outputs.items[OUTPUT_REPORT].file;
    if (report && !page_write(report, page_data(own->name, own->heading, own->kind, &own->result)))
        return rouse_fail_no_memory(own->problem);
    if (!outputs_finish(&self->outputs, self->outputs.items[OUTPUT_JSON].file, &own->result, self->inputs, &own->memory,
                        own->problem))
        return false;
    if (!outputs_use_standard(&self->outputs))
        report_inquiry(stdout, own->name, own->heading, &own->result);
    else if (own->result.ending == RUN_INTERRUPTED)
        fprintf(stderr, "The results are of the runs so far; see their notes.\n");
    else if (own->result.ending == RUN_STOPPED)
        fprintf(stderr, "Not every run ended well; the results list those that did not.\n");
    return stream_flush(stdout, "standard output", own->problem);
}

run_ending inquire(const arguments *given, const char *name, rouse_problem *problem)
{
    session self = {given,
                    {.experiment = given->experiment,
                     .name = name,
                     .kind = given->kind,
                     .request = given->request,
                     .second_path = given->second_path,
                     .options = given->experiment_options,
                     .option_count = given->experiment_option_count,
                     .until = given->values[OPTION_UNTIL],
                     .seed = given->values[OPTION_SEED],
                     .problem = problem,
                     .open = open_outputs,
                     .data = &self},
                    .progress = progress_begin(NULL, 0, 0)};
    inquiry *own = &self.inquiry;
    own->runner = create_runner(&self);
    if (!own->runner)
        return RUN_DONE;

    bool is_done = given->experiment->conduct(own);
    progress_end(&self.progress);
    is_done = is_done && runner_is_leader(own->runner) && write_results(&self);
    run_ending ending = is_done ? own->result.ending : RUN_DONE;
    if (self.outputs.items) {
        outputs_discard(&self.outputs);
        signals_restore();
    }
    if (is_done && ending != RUN_INTERRUPTED)
        inquiry_retire_journal(own);
    runner_destroy(own->runner);
    inquiry_release(own);
    return ending;
}
