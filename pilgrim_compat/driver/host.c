/* Every run ends in conclude(), by way of the guard, whether the model returns, exits, crashes or loops. */
#include "pilgrim_compat/driver/host.h"

#include "pilgrim_compat/driver/description.h"
#include "pilgrim_compat/driver/guard.h"

#include <dlfcn.h>
#include <rouse/program.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#define LOOP_SECONDS 10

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
        rouse_refuse(host.problem, (rouse_place){.file = host.model->path},
                     "the model reads standard input, which the runs of a study do not have; put the values in the "
                     "model or in a file, or vary them with --vary");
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
    if (file && fclose(file) == 0 && is_whole)
        rouse_hand_over(run, path, text, size);
    else
        rouse_fail_no_memory(host.problem);
    free(text);
}

/* ---- The end ---- */

static const char *crash_phrase(int number)
{
    switch (number) {
    case SIGSEGV:
    case SIGBUS:
        return "crashed on a bad address; look for a null pointer, an index out of range or a recursion without end";
    case SIGFPE:
        return "crashed in arithmetic; look for a division of integers by zero";
    case SIGABRT:
        return "was aborted; look for an uncaught C++ exception, a failed assert() or damaged memory";
    default:
        return "crashed on an illegal instruction; look for a function that ends without its `return`";
    }
}

static void tell_engine(guard_event event, int detail)
{
    char cause[128];
    switch (event) {
    case GUARD_EXITED:
        snprintf(cause, sizeof cause, "called exit(%d)", detail);
        if (detail != 0)
            engine_abort(ENDING_FAULT, cause);
        else if (!host.has_returned && engine_pulse() != 0)
            engine_abort(ENDING_BY_MODEL, cause);
        break;
    case GUARD_CRASHED:
        engine_abort(ENDING_FAULT, crash_phrase(detail));
        break;
    case GUARD_LOOPING:
        snprintf(cause, sizeof cause, "has run for %d seconds without coming to an end; look for an endless loop",
                 LOOP_SECONDS);
        engine_abort(ENDING_LIVELOCK, cause);
        break;
    case GUARD_OVERDUE:
        engine_abort(ENDING_BY_HOST, "was interrupted");
        break;
    }
}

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

/* Of the two ways in which a model ends its own run, only exit() leaves a cause; the other is interrupt(). */
static void summarise(const pilgrim_findings *findings)
{
    pilgrim_findings shown = *findings;
    bool has_exited = findings->ending == ENDING_BY_MODEL && *findings->error;
    if (has_exited)
        shown.ending = ENDING_BY_HOST;
    pilgrim_results_summary(&shown, host.summary);
    if (has_exited)
        rouse_add_note(host.summary, "The model ended the run %s.", findings->error);
    if (*host.report_note)
        rouse_add_note(host.summary, "%s", host.report_note);
}

static void conclude(guard_event event, int detail)
{
    tell_engine(event, detail);
    check_input();
    const pilgrim_findings *findings = engine_findings();
    if (!findings)
        rouse_finish(host.run, "fault", "", NULL);

    summarise(findings);
    bool has_error = findings->ending >= ENDING_JAM;
    rouse_finish(host.run, status_of(findings->ending), has_error ? findings->error : "",
                 pilgrim_results_json(findings));
}

/* ---- The beginning ---- */

/* This runs the constructors of the model's global objects. NULL after a problem. */
static model_entry *load(const description *model)
{
    static const char undefined[] = "undefined symbol: ";
    char path[32];
    snprintf(path, sizeof path, "/proc/self/fd/%d", model->object);
    void *object = dlopen(path, RTLD_NOW);
    void *symbol = object ? dlsym(object, "pilgrim_model") : NULL;
    model_entry *entry;
    memcpy(&entry, &symbol, sizeof entry);
    if (entry)
        return entry;

    const char *cause = dlerror();
    const char *missing = cause ? strstr(cause, undefined) : NULL;
    if (missing)
        rouse_refuse(host.problem, (rouse_place){model->path, 1, 1},
                     "'%s' is used but never defined; define it, or #include the file that does",
                     missing + strlen(undefined));
    else
        rouse_fail(host.problem, "cannot load the compiled model: %s; if its cache is damaged, remove it",
                   cause ? cause : "it is empty");
    return NULL;
}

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
                                   .folder = model->folder,
                                   .encoding = model->encoding,
                                   .tracer = run->tracer,
                                   .overrides = model->overrides,
                                   .override_count = model->override_count,
                                   .warmup = run->warmup,
                                   .problem = problem};
    engine_open(&host.callbacks);
    guard_raise(&terms);

    model_entry *entry = model->linked ? model->linked : load(model);
    if (!entry)
        return;
    entry();
    host.has_returned = true;
    exit(EXIT_SUCCESS); /* the model's destructors flush its own files */
}
