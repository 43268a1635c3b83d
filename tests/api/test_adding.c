#include "tests/api/samples.h"

TestSuite(adding, .init = scratch_enter, .fini = scratch_leave);

static rouse_problem problem;

static double number_of(devs_sim *sim, devs_model added, const char *path)
{
    rouse_results *results = rouse_results_of(sim, added, &problem);
    cr_assert(results, "%s", problem.message);
    double number = rouse_results_number(results, path);
    rouse_results_free(results);
    return number;
}

Test(adding, the_zero_handle_stands_for_the_root)
{
    rouse_loaded *line = load(LINE, NULL);
    devs_sim *sim = devs_create(NULL);
    devs_model added = rouse_add(sim, (devs_model){0}, "line", line, NULL, &problem);
    cr_assert_eq(problem.blame, ROUSE_NO_PROBLEM, "%s", problem.message);
    cr_expect_eq(added.index, devs_find(sim, devs_root(sim), "line").index);
    devs_destroy(sim);
    rouse_unload(line);
}

/* A box is due every 100 s from 100 s, and takes from 36 to 60 s through each line. */
Test(adding, two_copies_of_a_layout_pass_loads_on_under_any_parent)
{
    rouse_loaded *line = load(LINE, &(rouse_load_options){.sets = ROUSE_LIST("dock.every=100 s")});
    devs_sim *sim = devs_create(NULL);
    devs_model hall = devs_add_coupled(sim, devs_root(sim), "hall", NULL, NULL);
    devs_model first = rouse_add(sim, hall, "first", line, NULL, &problem);
    devs_model second = rouse_add(sim, hall, "second", line, NULL, &problem);
    cr_assert_eq(problem.blame, ROUSE_NO_PROBLEM, "%s", problem.message);
    devs_connect(sim, first, "packer", second, "dock");

    cr_assert_eq(devs_run(sim, 1060), DEVS_OK, "%s", devs_error(sim));
    cr_expect_null(rouse_status_of(sim, first));
    cr_expect_eq(number_of(sim, first, "delivered"), 10);
    cr_expect_eq(number_of(sim, second, "delivered"), 9);
    cr_expect_null(rouse_results_of(sim, first, &problem));
    expect_contains(problem.message, "have been taken");
    devs_destroy(sim);
    rouse_unload(line);
}

/* 0.4 customers a minute for 1,000 minutes make 400, with a deviation of 20. */
Test(adding, a_pilgrim_model_counts_in_the_unit_that_it_is_given)
{
    rouse_loaded *bank = load(BANK, NULL);
    devs_sim *sim = devs_create(NULL);
    devs_model added = rouse_add(sim, devs_root(sim), "bank", bank, &(rouse_add_options){.unit = 60}, &problem);
    cr_assert_eq(problem.blame, ROUSE_NO_PROBLEM, "%s", problem.message);
    cr_assert_eq(devs_run(sim, 60000), DEVS_OK, "%s", devs_error(sim));
    double served = number_of(sim, added, "nodes.5.count");
    cr_expect_float_eq(served, 400, 80);
    devs_destroy(sim);
    rouse_unload(bank);
}

Test(adding, the_seed_is_the_simulations)
{
    rouse_loaded *line = load(LINE, NULL);
    double lead_times[3];
    for (int i = 0; i < 3; i++) {
        devs_sim *sim = devs_create(&(devs_options){.seed = 5 + (uint64_t)i / 2});
        devs_model added = rouse_add(sim, devs_root(sim), "line", line, NULL, &problem);
        devs_run(sim, 600);
        lead_times[i] = number_of(sim, added, "lead_time.mean");
        devs_destroy(sim);
    }
    cr_expect(lead_times[0] == lead_times[1] && lead_times[1] != lead_times[2]);
    rouse_unload(line);
}

static void expect_refused(devs_sim *sim, const char *name, const rouse_loaded *model, double unit, const char *words)
{
    problem = (rouse_problem){0};
    cr_expect_not(devs_alive(sim, rouse_add(sim, devs_root(sim), name, model, &(rouse_add_options){unit}, &problem)));
    expect_contains(problem.message, words);
}

Test(adding, what_would_give_wrong_times_or_paths_is_refused)
{
    rouse_loaded *line = load(LINE, NULL);
    devs_sim *coarse = devs_create(&(devs_options){.ticks_per_unit = 1000});
    expect_refused(coarse, "line", line, 0, "ticks_per_unit");
    devs_destroy(coarse);

    devs_sim *sim = devs_create(NULL);
    expect_refused(sim, "line", line, 60, "counts in seconds");
    rouse_loaded *bank = load(BANK, NULL);
    expect_refused(sim, "bank", bank, 0, "unit of time");
    rouse_unload(bank);
    problem = (rouse_problem){0};
    cr_expect_null(rouse_results_of(sim, devs_root(sim), &problem));
    problem = (rouse_problem){0};
    cr_expect(devs_alive(sim, rouse_add(sim, devs_root(sim), "line", line, NULL, &problem)));
    expect_refused(sim, "line", line, 0, "'line' cannot be added");
    devs_destroy(sim);
    rouse_unload(line);
}
