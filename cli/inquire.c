#include "cli/inquire.h"

#include "api/conducting.h"
#include "cli/progress.h"
#include "cli/signals.h"

static bool watch(void *bar, uint64_t done, uint64_t total)
{
    progress_count(bar, done, total);
    return signals_received() == 0;
}

static void on_opening(void *bar, const outputs *all)
{
    (void)bar;
    signals_catch(all);
}

static void on_closed(void *bar)
{
    (void)bar;
    signals_restore();
}

static bool show(void *bar, const rouse_results *results, const outputs *all, rouse_problem *problem)
{
    (void)bar;
    if (!outputs_use_standard(all))
        fputs(rouse_results_text(results), stdout);
    else if (rouse_results_ending(results) == ROUSE_INTERRUPTED)
        fprintf(stderr, "The results are of the runs so far; see their notes.\n");
    else if (rouse_results_ending(results) == ROUSE_STOPPED)
        fprintf(stderr, "Not every run ended well; the results list those that did not.\n");
    return stream_flush(stdout, "standard output", problem);
}

static void on_ended(void *bar)
{
    progress_end(bar);
}

rouse_ending inquire(const arguments *given, rouse_problem *problem)
{
    static const experiment_hooks hooks = {on_opening, on_ended, show, on_closed};
    rouse_field field = {"--jobs", given->values[OPTION_JOBS], .problem = problem};
    int64_t jobs = 0;
    if (field.text && !rouse_read_whole(&field, 1, RUNNER_MOST_JOBS, &jobs))
        return ROUSE_DONE;

    progress bar = progress_begin(NULL, 0, 0);
    rouse_experiment_options options = {.model = given->model,
                                        .second_path = given->second_path,
                                        .options = given->experiment_options,
                                        .seed = (uint64_t)given->seed,
                                        .has_seed = given->values[OPTION_SEED] != NULL,
                                        .json = given->values[OPTION_JSON],
                                        .report = given->values[OPTION_REPORT],
                                        .name = given->name,
                                        .jobs = (int)jobs,
                                        .uses_mpi = given->values[OPTION_MPI] != NULL,
                                        .watch = watch,
                                        .data = &bar};
    rouse_results *results = experiment_conduct(given->experiment->name, given->path, &options, &hooks, problem);
    rouse_ending ending = results ? rouse_results_ending(results) : ROUSE_DONE;
    rouse_results_free(results);
    return ending;
}
