/* Outputs are written whole or not at all, and never over an input or each other. */
#include "tests/cli/shell.h"

#include <sys/stat.h>

TestSuite(outputs, .init = scratch_enter, .fini = shell_leave);

Test(outputs, a_kinds_own_file_is_written_beside_ours_and_no_draft_is_left)
{
    shell_expecting(0, "ticker --until 103 --log log --json result.json");
    cr_expect_str_eq(read_file("log"), "101\n102\n103\n");
    cr_expect_eq(count_files(), 2);
}

Test(outputs, bad_usage_touches_none)
{
    write_file("result.json", "earlier");
    expect_refusal("ticker --json result.json --log log --seed x", "--seed");
    expect_refusal("ticker --json result.json --log absent/log", "absent/log: cannot write it");
    expect_refusal("ticker --json result.json --log .", "directory");
    cr_expect_str_eq(read_file("result.json"), "earlier");
    cr_expect_eq(count_files(), 1);
}

Test(outputs, none_replaces_an_input_under_any_name)
{
    write_file("notes", "kept");
    expect_refusal("ticker --notes notes --json ./notes", "read from this file");
    expect_refusal("ln -s notes soft && ticker --notes notes --log soft", "read from this file");
    expect_refusal("ln notes hard && ticker --notes notes --json hard", "read from this file");
    expect_refusal("ticker --notes notes --json - >>notes", "read from this file");
    cr_expect_str_eq(read_file("notes"), "kept");
}

Test(outputs, two_cannot_share_a_file_but_can_share_a_device)
{
    expect_refusal("ticker --json same --log ./same", "two outputs");
    expect_refusal("ticker --json - --log /dev/stdout", "two outputs");
    shell_expecting(0, "ticker --json /dev/null --log /dev/null");
    cr_expect_eq(count_files(), 0);
}

Test(outputs, a_replaced_file_keeps_its_mode_and_the_link_to_it)
{
    struct stat status = {0};
    write_file("real", "earlier");
    shell_expecting(0, "chmod 640 real && ln -s real link && umask 022 && ticker --json link --log new");
    cr_expect(number_at(read_file("real"), "results.ticks") == 20);
    cr_expect(stat("real", &status) == 0 && (status.st_mode & 0777) == 0640);
    cr_expect(stat("new", &status) == 0 && (status.st_mode & 0777) == 0644);
}

Test(outputs, a_link_to_no_file_yet_is_followed)
{
    shell_expecting(0, "mkdir runs && ln -s ../real runs/next && ln -s runs/next link && ticker --json link");
    shell_expecting(0, "test -L link && test -L runs/next");
    cr_expect(number_at(read_file("real"), "results.ticks") == 20);
    expect_refusal("ln -s new other && ticker --json other --log new", "two outputs");
    expect_refusal("ln -s loop loop && ticker --json loop", "loop: cannot write it");
}

Test(outputs, a_pipe_gets_the_output_alone)
{
    cr_expect_str_eq(shell_expecting(0, "ticker --until 102 --log /dev/stdout | cat").out, "101\n102\n");
    shell_expecting(0, "mkfifo pipe && { cat pipe >copy & ticker --json pipe; wait; }");
    cr_expect(number_at(read_file("copy"), "results.ticks") == 20);
}

Test(outputs, a_full_disk_exits_with_1_and_its_cause_and_keeps_the_earlier_files)
{
    write_file("result.json", "earlier");
    expect_contains(shell_expecting(1, "ticker --log /dev/full --json result.json").err, "No space left");
    expect_contains(shell_expecting(1, "ticker --until 9e9 --log /dev/full").err, "No space left");
    expect_contains(shell_expecting(1, "ticker --json - >/dev/full").err, "No space left");
    expect_contains(shell_expecting(1, "ticker >/dev/full").err, "No space left");
    expect_contains(shell_expecting(1, "ulimit -f 8; ticker --until 9e9 --log result.json").err, "too large");
    cr_expect_str_eq(read_file("result.json"), "earlier");
    cr_expect_eq(count_files(), 1);
}

Test(outputs, a_reader_that_goes_away_ends_the_run_and_leaves_no_draft)
{
    expect_contains(shell("ticker --until 9e9 --log - --json result.json | head -n 1").err, "Broken pipe");
    cr_expect_eq(count_files(), 0);
}
