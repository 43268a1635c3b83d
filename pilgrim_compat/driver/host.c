/* Every run ends in conclude(), by way of the guard, whether the model returns, exits, crashes or loops. */
#include "pilgrim_compat/driver/host.h"

#include "pilgrim_compat/driver/endings.h"
#include "pilgrim_compat/driver/image.h"

#include <rouse/program.h>
#include <stdlib.h>
#include <string.h>

static struct {
    rouse_run *run;
    const description *model;
    rouse_summary *summary;
    rouse_problem *problem;
    engine_host callbacks;
    bool has_returned, has_reported;
    char report_note[1024];
} host;

static devs_sim *begin(void *run, uint64_t seed, double *horizon, int64_t ticks_per_unit)
{
    if (!rouse_begin(run, seed, *horizon, ticks_per_unit))
        return NULL;
    *horizon = host.run->until;
    return host.run->sim;
}

static bool goes_on(void *run)
{
    return rouse_goes_on(run);
}

static bool pause_run(void *run, const pilgrim_findings *so_far)
{
    pilgrim_results_summary(so_far, host.summary);
    return rouse_pause(run);
}

/* What a model reads after modend() has no part in its figures, and may be its own report. */
static void use_file(void *run, const char *path, bool writes)
{
    if (writes || !host.has_reported)
        rouse_use_file(run, path, writes);
}

/* ---- The report ---- */

/* The runs of a study have no standard input. Before modend(), a model that asks for some goes on without its values.
 */
static void check_input(void)
{
    if (!host.run->outputs && !host.has_reported && feof(stdin))
        rouse_refuse(host.problem, (rouse_place){.file = host.model->path}, MISSING_INPUT);
}

static const char *local_path(const char *path)
{
    bool has_drive = path[0] != '\0' && path[1] == ':';
    if (!has_drive && !strchr(path, '\\'))
        return path;

    const char *name = path + strlen(path);
    while (name > path + (has_drive ? 2 : 0) && !strchr("\\/", name[-1]))
        name--;
    snprintf(host.report_note, sizeof host.report_note,
             "modend() names the Windows path %.400s, so the report is %.400s in the working folder.", path, name);
    return name;
}

static void report(void *run, const pilgrim_findings *findings, const char *path, int first_page, int page_lines,
                   bool breaks_pages)
{
    check_input();
    host.has_reported = true;
    if (!host.run->outputs)
        return;
    path = path ? local_path(path) : "";
    if (*path == '\0') {
        snprintf(host.report_note, sizeof host.report_note, "modend() names no file, so no report is written.");
        return;
    }

    char *text = NULL;
    size_t size = 0;
    FILE *file = open_memstream(&text, &size);
    report_layout layout = {host.model->language, first_page, page_lines, breaks_pages};
    bool is_whole = file && pilgrim_results_report(findings, &layout, file) && !ferror(file);
    if (file && fclose(file) == 0 && is_whole && text)
        rouse_hand_over(run, path, text, size);
    else
        rouse_fail_no_memory(host.problem);
    free(text);
}

/* ---- The end ---- */

static const char *status_of(pilgrim_ending ending)
{
    switch (ending) {
    case ENDING_JAM:
        return "jam";
    case ENDING_LIVELOCK:
        return "livelock";
    case ENDING_FAULT:
        return "fault";
    case ENDING_BY_HOST:
        return "interrupted";
    case ENDING_BY_MODEL: /* Ctrl-C is an answer to a pause */
        return rouse_goes_on(host.run) ? "ok" : "interrupted";
    default:
        return "ok";
    }
}

static void conclude(guard_event event, int detail)
{
    if (!host.has_returned || event != GUARD_EXITED || detail != 0)
        ending_tell_engine(event, detail);
    check_input();
    const pilgrim_findings *findings = engine_findings();
    if (!findings)
        rouse_finish(host.run, "fault", "", NULL);

    ending_summarise(findings, host.summary);
    if (*host.report_note)
        rouse_add_note(host.summary, "%s", host.report_note);
    bool has_error = findings->ending >= ENDING_JAM;
    rouse_finish(host.run, status_of(findings->ending), has_error ? findings->error : "",
                 pilgrim_results_json(findings));
}

/* ---- The beginning ---- */

void host_perform(rouse_run *run, rouse_summary *summary, rouse_problem *problem)
{
    static const guard terms = {engine_pulse, LOOP_SECONDS, conclude};
    const description *model = run->model->description;
    host.run = run;
    host.model = model;
    host.summary = summary;
    host.problem = problem;
    host.callbacks = (engine_host){.data = run,
                                   .begin = begin,
                                   .goes_on = goes_on,
                                   .pause = pause_run,
                                   .report = report,
                                   .use_file = use_file,
                                   .seed = run->seed,
                                   .tracer = run->tracer,
                                   .warmup = run->warmup,
                                   .problem = problem};
    description_set_options(model, &host.callbacks);
    engine_open(&host.callbacks);
    guard_raise(&terms);

    model_entry *entry =
        model->linked ? model->linked : image_load(&(image){.descriptor = model->object}, model, problem);
    if (!entry)
        return;
    entry();
    host.has_returned = true;
    exit(EXIT_SUCCESS); /* the model's destructors flush its own files */
}
