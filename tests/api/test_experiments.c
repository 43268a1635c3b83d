#include "tests/api/samples.h"

TestSuite(experiments, .init = scratch_enter, .fini = scratch_leave);

static rouse_problem problem;

Test(experiments, each_gives_what_the_command_gives)
{
    const struct {
        const char *name, *path, *command;
        const char *const *options;
    } cases[] = {
        {"study", LINE, "study --runs 4 --vary packer.time=6s,9s " LINE,
         ROUSE_LIST("runs=4", "vary=packer.time=6s,9s")},
        {"compare", LINE, "compare --runs 4 --set-b belt.speed=1m/s " LINE,
         ROUSE_LIST("runs=4", "set-b=belt.speed=1m/s")},
        {"jams", LINE, "jams --runs 3 " LINE, ROUSE_LIST("runs=3")},
        {"study", DEPOT, "study --runs 2 " DEPOT, ROUSE_LIST("runs=2")},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        rouse_experiment_options options = {.options = cases[i].options, .json = "own.json", .jobs = 1};
        rouse_results *results = rouse_experiment(cases[i].name, cases[i].path, &options, &problem);
        cr_assert(results, "%s", problem.message);
        expect_as_command(results, cases[i].command);
        rouse_results_free(results);
    }
}

static bool has_few_runs(void *data, uint64_t done, uint64_t total)
{
    (void)data;
    (void)total;
    return done < 3;
}

Test(experiments, one_that_is_cancelled_resumes_to_the_results_of_a_whole_one)
{
    rouse_experiment_options options = {
        .options = ROUSE_LIST("runs=40", "journal=runs"), .jobs = 1, .watch = has_few_runs};
    rouse_results *cancelled = rouse_experiment("study", LINE, &options, &problem);
    cr_assert(cancelled, "%s", problem.message);
    cr_expect_eq(rouse_results_ending(cancelled), ROUSE_INTERRUPTED);
    rouse_results_free(cancelled);

    options =
        (rouse_experiment_options){.options = ROUSE_LIST("runs=40", "journal=runs", "resume"), .json = "own.json"};
    rouse_results *resumed = rouse_experiment("study", LINE, &options, &problem);
    cr_assert(resumed, "%s", problem.message);
    expect_as_command(resumed, "study --runs 40 " LINE);
    rouse_results_free(resumed);
}

Test(experiments, mistakes_are_named)
{
    const struct {
        const char *name, *path, *message;
        rouse_experiment_options options;
    } cases[] = {
        {"stdy", LINE, "did you mean 'study'?"},
        {"jams", DEPOT, "`jams` takes a conveyor model"},
        {"study", LINE, "did you mean 'runs'?", {.options = ROUSE_LIST("run=3")}},
        {"study", LINE, "--resume takes no value", {.options = ROUSE_LIST("resume=no")}},
        {"study", LINE, "--vary packer.tim=1s", {.options = ROUSE_LIST("vary=packer.tim=1s,2s")}},
        {"study", LINE, "takes one model", {.second_path = LINE}},
        {"compare", LINE, "give two of one kind", {.second_path = DEPOT}},
        {"study", LINE, "--jobs is -1", {.jobs = -1}},
        {"study", LINE, "the seed is too large", {.seed = UINT64_MAX}},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        problem = (rouse_problem){0};
        cr_expect_null(rouse_experiment(cases[i].name, cases[i].path, &cases[i].options, &problem));
        expect_contains(problem.message, cases[i].message);
    }
}
