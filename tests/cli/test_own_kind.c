/* What every kind of model gets from the command, shown on the ticker. */
#include "tests/cli/shell.h"

TestSuite(own_kind, .init = scratch_enter, .fini = shell_leave);

Test(own_kind, runs_from_its_own_beginning_to_its_own_horizon_with_its_own_seed)
{
    finished run = shell_expecting(0, "ticker --json -");
    cr_expect_str_eq(string_at(run.out, "kind"), "ticker");
    cr_expect_str_eq(string_at(run.out, "status"), "ok");
    cr_expect(number_at(run.out, "format") == 1 && number_at(run.out, "seed") == 7);
    cr_expect(number_at(run.out, "end_time") == 120 && number_at(run.out, "results.ticks") == 20);
    cr_expect_str_eq(json_string_value(json_array_get(json_at(run.out, "notes"), 0)), "It only ticks.");
    cr_expect_str_empty(run.err);
}

Test(own_kind, the_command_line_overrules_the_model)
{
    finished run = shell_expecting(0, "ticker run --until=50100 --seed 3 --json -");
    cr_expect(number_at(run.out, "results.ticks") == 50000 && number_at(run.out, "seed") == 3);
    expect_refusal("ticker --until 99", "must end after it begins, at 100");
    expect_refusal("ticker --until 1e10", "limit of the clock");
    expect_refusal("ticker --until 5s", "no unit");
}

Test(own_kind, has_a_summary_a_check_and_help_with_its_options)
{
    expect_contains(shell_expecting(0, "ticker").out, "ticker: ran until 120\n\n  Ticks  20\n");
    expect_contains(shell_expecting(0, "ticker check --log log").out, "a valid ticker model");
    cr_expect(!file_exists("log"));
    expect_contains(shell_expecting(0, "ticker --help").out, "--mishap WHAT");
    expect_refusal("ticker --mishpa fault", "did you mean '--mishap'?");
    expect_refusal("ticker --trace trace.csv", "no motion");
    expect_refusal("ticker run model.txt", "too many");
}

static void expect_stop(const char *line, const char *status, const char *message)
{
    finished run = shell_expecting(3, line);
    cr_expect_str_eq(string_at(run.out, "status"), status);
    cr_expect(number_at(run.out, "end_time") == 110 && number_at(run.out, "results.ticks") == 10);
    expect_contains(run.err, message);
}

Test(own_kind, a_model_that_stops_by_itself_keeps_its_results_and_exits_with_3)
{
    expect_stop("ticker --mishap stall --json -", "stall", "stopped by a stall at 110");
    expect_stop("ticker --mishap fault --json -", "fault", "the spring broke");
    expect_stop("ticker --mishap livelock --json -", "livelock", "clock");
}

Test(own_kind, a_pause_without_a_status_does_not_end_the_run)
{
    cr_expect(number_at(shell_expecting(0, "ticker --mishap pause --json -").out, "results.ticks") == 20);
}

Test(own_kind, ctrl_c_gives_the_results_so_far)
{
    finished run = shell_expecting(130, "ticker --mishap ctrl-c --until 1e9 --json result.json");
    const char *json = read_file("result.json");
    cr_expect_str_eq(string_at(json, "status"), "interrupted");
    cr_expect(number_at(json, "end_time") < 1e6 &&
              number_at(json, "results.ticks") == number_at(json, "end_time") - 100);
    expect_contains(run.out, "Ticks");
    expect_contains(run.err, "interrupted");
}

Test(own_kind, a_lack_of_memory_exits_with_1_and_writes_nothing)
{
    expect_contains(shell_expecting(1, "ticker --mishap memory --json result.json --log log").err, "out of memory");
    cr_expect_eq(count_files(), 0);
}
