/* The driver as a study calls it, and its guard. */
#include "model/run.h"
#include "pilgrim_compat/driver/guard.h"
#include "pilgrim_compat/driver/kind.h"
#include "tests/pilgrim_compat/driver/sample.h"

#include <criterion/redirect.h>
#include <math.h>
#include <time.h>
#include <unistd.h>

TestSuite(hosting, .init = sample_enter, .fini = shell_leave);

static bool count_pause(void *data, double time, const rouse_summary *so_far)
{
    cr_expect(time == 7.5 && so_far->block_count > 0);
    ++*(int *)data;
    return true;
}

static json_int_t finished_under(const rouse_model *model, const run_plan *plan)
{
    outcome result = {0};
    rouse_problem problem = {0};
    json_int_t count = -1;
    cr_assert(model_run(&pilgrim_kind, model, plan, &result, &problem), "%s", problem.message);
    json_unpack(result.document, "{s:{s:{s:{s:I}}}}", "results", "nodes", "3", "count", &count);
    cr_expect_eq(result.files != NULL, plan->outputs != NULL);
    outcome_release(&result);
    return count;
}

Test(hosting, every_run_is_fresh_and_one_without_outputs_is_silent_and_never_pauses)
{
    rouse_model model;
    rouse_problem problem = {0};
    write_file("model.c", sample("int seen;", "if (++seen == 8) interrupt();", "printf(\"%d\", seen);"));
    cr_assert(model_read(&pilgrim_kind, &(rouse_request){.path = "model.c"}, &model, &problem), "%s", problem.message);
    cr_redirect_stdout();

    int pauses = 0;
    run_plan plan = {.until = INFINITY, .pause = count_pause, .data = &pauses};
    cr_expect_eq(finished_under(&model, &plan), 8);
    plan.warmup = 3;
    cr_expect_eq(finished_under(&model, &plan), 5);
    cr_expect_eq(pauses, 0);

    plan.outputs = (FILE *[]){NULL};
    cr_expect_eq(finished_under(&model, &plan), 7);
    cr_expect_eq(pauses, 1);
    cr_expect_stdout_eq_str("10");
    model_release(&pilgrim_kind, &model);
}

#define PATIENCE 0.05
#define LOOP_FOUND 40

static volatile uint64_t beats;
static volatile bool is_stuck;

static uint64_t pulse(void)
{
    return beats;
}

static void conclude(guard_event event, int detail)
{
    (void)detail;
    _exit(event == GUARD_LOOPING && is_stuck ? LOOP_FOUND : 1);
}

static void spin(double seconds, uint64_t step)
{
    for (clock_t start = clock(); (double)(clock() - start) < seconds * CLOCKS_PER_SEC;)
        beats += step;
}

Test(guard, only_a_pulse_that_stands_still_is_a_loop, .exit_code = LOOP_FOUND)
{
    static const guard terms = {pulse, PATIENCE, conclude};
    guard_raise(&terms);
    spin(3 * PATIENCE, 0);
    spin(3 * PATIENCE, 1);
    is_stuck = true;
    spin(100 * PATIENCE, 0);
    _exit(2);
}
