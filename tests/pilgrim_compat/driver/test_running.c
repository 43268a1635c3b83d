/* A compiled model under the command. */
#include "tests/pilgrim_compat/driver/sample.h"

TestSuite(running, .init = sample_enter, .fini = shell_leave);

Test(running, the_command_line_overrules_modbeg)
{
    write_file("model.c", sample("", "", ""));
    const char *json = shell_expecting(0, "rouse run model.c --json -").out;
    cr_expect(number_at(json, "seed") == 77 && number_at(json, "end_time") == 10 && finished_in(json) == 10);
    json = shell_expecting(0, "rouse run model.c --seed 1 --until 20 --set 1.time=2 --json -").out;
    cr_expect(number_at(json, "seed") == 1 && number_at(json, "end_time") == 20 && finished_in(json) == 10);
    expect_contains(shell_expecting(0, "rouse run model.c").out, "Seed 77,");
    expect_refusal("rouse run model.c --until 1e12", "limit of the clock");
    expect_refusal("rouse run model.c --set 3.channels=2", "no such argument");
    expect_refusal("rouse run model.c --language fr", "en or ru");
}

Test(running, the_model_has_its_input_and_prints_before_the_summary)
{
    write_file("model.c", sample("int n;", "", "scanf(\"%d\", &n); printf(\"%d\\n\", n + 1); system(\"echo b\");"));
    cr_expect(strncmp(shell_expecting(0, "echo 4 | rouse run model.c").out, "5\nb\nmodel.c: ran", 16) == 0);
    finished run = shell_expecting(0, "echo 4 | rouse run model.c --trace - --until 0.75");
    cr_expect_str_eq(run.out, "time,transact,node,name\n0,1,1,Source\n0,1,2,Teller\n0.5,1,3,Done\n0.5,1,,\n");
    cr_expect_str_eq(run.err, "5\nb\n");
}

Test(running, a_long_trace_in_coarse_ticks_is_whole)
{
    write_file("model.c", replaced(sample("", "", ""), "3, 10, 77L", "3, 1e12, 77L"));
    finished run =
        shell_expecting(0, "rouse run model.c --until 4999.75 --trace t.csv >log; wc -l <t.csv; tail -1 t.csv");
    cr_expect_str_eq(run.out, "20001\n4999.5,5000,,\n");
}

Test(running, a_models_own_names_are_its_own)
{
    write_file("model.c", sample("int fault_at(void) { return 1; } int text_next = 2;\n"
                                 "__attribute__((noinline)) int json_array(void) { return 3; }",
                                 "", "printf(\"%d\", fault_at() + text_next + json_array());"));
    cr_expect_str_eq(shell_expecting(0, "rouse run model.c --json -").err, "6");
}

Test(running, the_report_goes_where_it_harms_nothing)
{
    write_file("model.c", replaced(sample("", "", ""), "report.txt", "d:\\\\work\\\\out.txt"));
    expect_contains(shell_expecting(0, "rouse run model.c").out, "Windows path");
    const char *english = read_file("out.txt");
    expect_contains(english, "Teller");
    shell_expecting(0, "export LC_ALL= LC_MESSAGES= LANG=ru_RU.UTF-8; rouse run model.c");
    const char *russian = read_file("out.txt");
    cr_expect_str_neq(russian, english);
    shell_expecting(0, "rouse run model.c --language ru");
    cr_expect_str_eq(read_file("out.txt"), russian);

    expect_refusal("rouse run model.c --json out.txt", "two outputs");
    expect_refusal("ln -sf model.c out.txt; rouse run model.c", "the model is read from this file");
    expect_refusal("rm out.txt; mkdir out.txt; rouse run model.c --json result.json", "out.txt: cannot write");
    cr_expect(!file_exists("result.json"));
}

/* The variable END chooses what happens to the transact that finishes at 3.5. */
static void write_ending_model(void)
{
    write_file("model.c", sample("#include <signal.h>\n#include <unistd.h>\nvolatile int nought, *volatile nowhere;\n"
                                 "int deep(int n) { volatile char pad[99]; pad[0] = n; return deep(n + 1) + pad[0]; }",
                                 "if (timer == 3.5) switch (*getenv(\"END\")) {"
                                 "case 'n': *nowhere = 1; case 'd': nought = deep(0); case 'f': raise(SIGFPE);"
                                 "case 'x': exit(0); case 'y': exit(4); case 'k': raise(SIGKILL);"
                                 "case 'i': interrupt(); break; case 't': kill(getppid(), SIGTERM); break;"
                                 "case 'w': kill(getppid(), SIGINT); for (;;) pause();"
                                 "case 'o': kill(getppid(), SIGKILL); sleep(20); puts(\"orphan\"); exit(0); }",
                                 ""));
}

static void expect_ending(const char *end, int exit_status, const char *status, const char *error)
{
    finished run = shell_expecting(exit_status, replaced("export END=@; rouse run model.c --json -", "@", end));
    cr_expect_str_eq(string_at(run.out, "status"), status);
    cr_expect(finished_in(run.out) == 4 && number_at(run.out, "end_time") == 3.5, "%s: %s", end, run.out);
    expect_contains(string_at(run.out, "error"), error);
}

Test(running, a_crash_names_its_node_and_keeps_the_results)
{
    write_ending_model();
    expect_ending("null", 3, "fault", "at time 3.5: term 3 'Done': its text crashed on a bad address");
    expect_ending("deep", 3, "fault", "'Done': its text crashed on a bad address");
    expect_ending("fpe", 3, "fault", "'Done': its text crashed in arithmetic");
    expect_ending("y", 3, "fault", "exit(4)");
    expect_contains(shell_expecting(3, "export END=kill; rouse run model.c").err, "process died (Killed)");
}

Test(running, exit_and_interrupt_end_a_batch_run_in_order)
{
    write_ending_model();
    expect_ending("x", 0, "ok", "");
    expect_contains(shell_expecting(0, "export END=x; rouse run model.c").out, "'Done': its text called exit(0)");
    cr_expect(!file_exists("report.txt"));
    expect_ending("interrupt", 0, "ok", "");
    cr_expect(file_exists("report.txt"));
}

Test(running, a_signal_gives_the_results_so_far_even_if_the_model_waits)
{
    write_ending_model();
    const char *json = shell_expecting(143, "export END=term; rouse run model.c --until 1e9 --json -").out;
    cr_expect_str_eq(string_at(json, "status"), "interrupted");
    cr_expect(finished_in(json) >= 4 && finished_in(json) < 1e9 && file_exists("report.txt"));
    expect_ending("wait", 130, "interrupted", "");
}

Test(running, the_model_does_not_outlive_the_command)
{
    write_ending_model();
    cr_expect_str_empty(shell_expecting(0, "export END=orphan; rouse run model.c | cat").out);
}

Test(running, a_linked_model_is_a_program_with_the_same_command_line)
{
    finished linked = shell_expecting(0, "'" LINKED_PATH "' --seed 3 --json -");
    cr_expect_eq(number_at(linked.out, "results.nodes.2.count"), 11);
    cr_expect_str_eq(linked.out, shell_expecting(0, "rouse run '" LINKED_SOURCE "' --seed 3 --json -").out);
    cr_expect_str_eq(linked.err, "11 left\n");
    const char *exported = shell("nm -D --defined-only -j '" LIBRARY_PATH "' | grep -v '^pilgrim_'").out;
    cr_expect_str_eq(exported, "main\n");
}
