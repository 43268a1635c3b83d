/* Unchanged models as parts of a larger one, in the test's own process. */
#include "model/summary.h"
#include "pilgrim_compat/driver/kind.h"
#include "tests/library/process/bench.h"
#include "tests/pilgrim_compat/driver/sample.h"

#include <dirent.h>
#include <fcntl.h>
#include <rouse/pilgrim_ports.h>
#include <rouse/process_boundary.h>
#include <unistd.h>

enum {
    MOST_PARTS = 4
};

static rouse_model models[MOST_PARTS];
static rouse_run runs[MOST_PARTS];
static int part_count;
static double horizon, unit;
static FILE *const *outputs;

static void begin(void)
{
    sample_enter();
    open_sim();
    horizon = 100;
    unit = 1;
}

static void free_parts(void)
{
    for (; part_count > 0; part_count--) {
        pilgrim_kind.free_run(&runs[part_count - 1]);
        pilgrim_kind.free_model(&models[part_count - 1]);
    }
    close_sim();
}

static void end(void)
{
    free_parts();
    shell_leave();
}

TestSuite(parts, .init = begin, .fini = end);

#define EVERY(interval) "ag(\"In\", 1, none, none, " #interval ", zero, zero, 2);"
#define DESK(law, time) \
    "top(2): serv(\"Desk\", 1, none, " #law ", " #time ", zero, zero, 3); place; top(3): term(\"Out\");"

static const char *model_file(const char *path, const char *head, const char *setup, const char *nodes)
{
    char text[2048];
    snprintf(text, sizeof text,
             "#include <Pilgrim.h>\n%s\nforward { modbeg(\"Part\", 9, 10, 7, none, none, none, none, 2); %s\n"
             "network(%s, dummy) { %s place; fault(1); }\nmodend(\"report.txt\", 1, 30, page); }\n",
             head, setup, strstr(head, "float flow") ? "flow" : "dummy", nodes);
    write_file(path, text);
    return path;
}

static devs_model add_part(const char *name, const char *path)
{
    rouse_problem problem = {0};
    rouse_model *model = &models[part_count];
    cr_assert(pilgrim_kind.read(&(rouse_request){.path = path}, model, &problem), "%s", problem.message);
    runs[part_count] =
        (rouse_run){.model = model, .sim = sim, .until = horizon, .outputs = outputs, .name = name, .unit = unit};
    pilgrim_kind.build(&runs[part_count++]);
    return devs_find(sim, devs_root(sim), name);
}

static double figure(int part, const char *path)
{
    rouse_summary summary = {0};
    json_t *results = pilgrim_kind.measure(&runs[part], &summary);
    char *text = json_dumps(results, 0);
    double value = number_at(text, path);
    free(text);
    json_decref(results);
    summary_release(&summary);
    return value;
}

Test(parts, entities_pass_through_in_the_unit_of_the_part_and_blocking_travels_upstream)
{
    unit = 2;
    devs_model part = add_part("shop", model_file("m.c", "", EVERY(0.001), DESK(none, 5)));
    devs_connect(sim, SOURCE("door", .type = "order", .stops_when_blocked = true), "out", part, "1");
    devs_connect(sim, part, "3", SINK("exit"), "in");
    run_to(horizon);
    cr_expect_eq(of("exit").entered, 10);
    cr_expect_eq(process_boundary_count(process_boundary_of(sim, part)).inside, 2, "one is served, and one is held");
    EXPECT_NEAR(figure(0, "nodes.3.mean_time"), 5, 0);
    EXPECT_NEAR(figure(0, "nodes.2.load"), 1, 0);
    cr_expect(!file_exists("report.txt"));
}

Test(parts, two_copies_of_a_file_have_their_own_variables_and_numbers)
{
    const char *head = "inline int &count() { static int own; return own; }";
    const char *nodes = "top(2): serv(\"Desk\", 99, none, none, rand() % 100 / 1e3, zero, zero, count() % 2 ? 3 : 4);"
                        "count()++; place; top(3): top(4): term(\"Out\");";
    model_file("m.cpp", head, EVERY(1), nodes);
    add_part("one", "m.cpp");
    run_to(horizon);
    double alone = figure(0, "nodes.2.mean_time");
    free_parts();

    open_sim();
    add_part("two", "m.cpp");
    add_part("one", "m.cpp");
    run_to(horizon);
    cr_expect_eq(figure(1, "nodes.2.mean_time"), alone);
    cr_expect_neq(figure(0, "nodes.2.mean_time"), alone);
    for (int part = 0; part < 2; part++)
        cr_expect_eq(figure(part, "nodes.3.count"), 50);
}

Test(parts, ties_and_times_of_zero_fall_as_they_do_alone)
{
    static const char *const figures[] = {"nodes.1.count", "nodes.8.count", "nodes.3.mean_time", "nodes.7.mean_time"};
    horizon = 10;
    model_file("m.c", "int id;", EVERY(0.25) "ag(\"Rush\", 8, 5, none, 0.5, zero, zero, 2);",
               "top(2): serv(\"A\", 2, none, none, 0, zero, zero, id % 3 ? 3 : 5); id++; place;"
               "top(3): queue(\"Q\", prty, 4); place;"
               "top(4): serv(\"B\", 1, abs, none, t->pr ? 0.25 : 0, zero, zero, 5); place;"
               "top(5): serv(\"C\", 1, none, none, 0.25, zero, zero, 7); place; top(7): term(\"Out\");");
    const char *alone = shell_expecting(0, "rouse run m.c --json -").out;
    add_part("shop", "m.c");
    run_to(horizon);
    for (size_t at = 0; at < sizeof figures / sizeof *figures; at++) {
        char path[64];
        snprintf(path, sizeof path, "results.%s", figures[at]);
        double expected = number_at(alone, path);
        EXPECT_NEAR(figure(0, figures[at]), expected, 1e-12);
    }
}

Test(parts, parameters_pass_as_attributes_and_families_keep_the_counts_right)
{
    devs_model first = add_part("first", model_file("a.c", "", EVERY(10),
                                                    "top(2): creat(\"Split\", 1, 3, copy, 3, 3); t->ru1 = 0.5; place;"
                                                    "top(3): queue(\"Q\", none, 4); t->iu2 = 4; place;"
                                                    "top(4): delet(\"Join\", 1, 1, 0, 3, 5); place;"
                                                    "top(5): term(\"Out\");"));
    devs_model second = add_part("second", model_file("b.c", "", EVERY(1), DESK(none, t->iu2 + t->ru1)));
    devs_connect(sim, first, "5", second, "1");
    run_to(horizon);
    process_boundary_totals totals = process_boundary_count(process_boundary_of(sim, first));
    cr_expect(totals.made == 33 && totals.dropped == 33 && totals.inside == 0);
    process_times ages = process_output_ages(process_boundary_of(sim, second), 0);
    cr_expect(ages.count == 10 && ages.min == 4.5 && ages.max == 4.5);
}

static void note_event(devs_context *ctx, void *state)
{
    for (const pilgrim_event *event; (event = devs_receive(ctx, 0));) {
        if (event->node == 3 && event->transact == 1 && strcmp(event->name, "Out") == 0)
            *(double *)state = devs_units(sim, devs_now(ctx));
    }
}

static void open_key(devs_context *ctx, void *state)
{
    (void)state;
    devs_send(ctx, 0, &(pilgrim_command){.signal = PILGRIM_SIGNAL_RELS, .node = 2}, sizeof(pilgrim_command));
}

static void wait_for_seven(devs_context *ctx, void *state)
{
    (void)state;
    devs_sleep(ctx, 7);
}

static const devs_class porter_class = {.state_size = sizeof(double),
                                        .inputs = PORTS(PORT("heard", pilgrim_event)),
                                        .outputs = PORTS(PORT("said", pilgrim_command)),
                                        .start = wait_for_seven,
                                        .output = open_key,
                                        .external = note_event};

static const char *closed_gate(void)
{
    return model_file("m.c", "", EVERY(1) "hold(2);", "top(2): key(\"Gate\", 3); place; top(3): term(\"Out\");");
}

Test(parts, a_command_opens_a_key_and_an_event_says_who_has_entered)
{
    devs_model part = add_part("gate", closed_gate());
    devs_model porter = devs_add(sim, devs_root(sim), &porter_class, "porter", NULL);
    devs_connect(sim, porter, "said", part, "command");
    devs_connect(sim, part, "event", porter, "heard");
    run_to(horizon);
    cr_expect_eq(*(double *)devs_state(sim, porter), 7);
    EXPECT_NEAR(figure(0, "nodes.2.load"), 0.07, 0);
}

Test(parts, one_that_is_blocked_for_good_is_a_jam_at_the_horizon)
{
    add_part("gate", closed_gate());
    SOURCE("elsewhere", .every = rouse_fixed(1));
    run_to(horizon / 2);
    cr_expect_null(pilgrim_kind.status(&runs[0]));
    run_to(horizon);
    cr_expect_str_eq(pilgrim_kind.status(&runs[0]), "jam");
}

Test(parts, continuous_functions_cover_all_the_time_and_channels_follow_the_clock)
{
    const char *head = "double sum; float flow(float d) { sum += d; return 0; }";
    devs_model part =
        add_part("shop", model_file("m.c", head, EVERY(1),
                                    "top(2): serv(\"Desk\", timer >= 20.125 && timer < 30, none, none, sum,"
                                    "zero, zero, 3); place; top(3): term(\"Out\");"));
    devs_connect(sim, SOURCE("door", .first = rouse_fixed(3), .limit = 1), "out", part, "1");
    run_to(horizon);
    EXPECT_NEAR(process_output_ages(process_boundary_of(sim, part), 0).mean, 20.125 - 3 + 20.125, 1e-6);
}

Test(parts, figures_count_from_a_late_start_or_the_end_of_a_warm_up)
{
    devs_advance(sim, devs_ticks(sim, 60));
    model_file("m.c", "", EVERY(1), DESK(none, 0.25));
    add_part("late", "m.c");
    add_part("warm", "m.c");
    run_to(90);
    pilgrim_kind.end_warmup(&runs[1]);
    run_to(horizon);
    cr_expect(figure(0, "nodes.3.count") == 40 && figure(1, "nodes.3.count") == 10);
    cr_expect(figure(0, "nodes.2.load") == 0.25 && figure(1, "nodes.2.load") == 0.25);
}

Test(parts, without_a_horizon_generators_stop_where_modbeg_says)
{
    horizon = INFINITY;
    add_part("shop", model_file("m.c", "", EVERY(1), DESK(none, 0.25)));
    run_to(horizon);
    cr_expect(devs_units(sim, devs_clock(sim)) == 10.25 && figure(0, "nodes.3.count") == 11);
}

Test(parts, exit_and_interrupt_end_only_their_own_part)
{
    add_part("a", model_file("a.c", "", EVERY(1), DESK(none, 0.5) "if (timer > 3) exit(0);"));
    add_part("b", model_file("b.c", "", EVERY(1), DESK(none, 0.5) "if (timer > 5) interrupt();"));
    add_part("c", model_file("c.c", "", EVERY(1), DESK(none, 0.5)));
    run_to(horizon);
    cr_expect(figure(0, "nodes.3.count") == 4 && figure(1, "nodes.3.count") == 6 && figure(2, "nodes.3.count") == 100);
}

Test(parts, a_crash_or_mistake_is_a_fault_that_names_the_part_and_its_node)
{
    static const char *const cases[][2] = {
        {DESK(none, 1) "*(volatile int *)8 = 1;", "at time 1: shop: term 3 'Out': its text crashed on a bad address"},
        {DESK(none, 1) "deep(1);", "its text crashed on a bad address"},
        {DESK(none, 1) "throw 1;", "its text was aborted"},
        {DESK(none, 1) "exit(4);", "its text called exit(4)"},
        {DESK(none, -1), "at time 0: shop: serv 2 'Desk': a time is -1"}};
    const char *head = "int deep(int n) { volatile char pad[999]; pad[0] = n; return deep(n + 1) + pad[0]; }";
    for (size_t at = 0; at < sizeof cases / sizeof *cases; at++) {
        add_part("shop", model_file("m.cpp", head, EVERY(1), cases[at][0]));
        cr_expect_eq(devs_run(sim, horizon), DEVS_FAULT);
        expect_contains(devs_error(sim), cases[at][1]);
        cr_expect_geq(figure(0, "created"), 1);
        free_parts();
        open_sim();
    }
    add_part("shop", model_file("m.c", "", "exit(0);", DESK(none, 1)));
    expect_contains(devs_error(sim), "shop: the model never comes to `network`");
}

static int count_descriptors(void)
{
    int count = 0;
    DIR *folder = opendir("/proc/self/fd");
    while (readdir(folder))
        count++;
    closedir(folder);
    return count;
}

static int redirect(int descriptor, const char *path)
{
    int kept = dup(descriptor);
    int file = open(path, O_WRONLY | O_CREAT, 0600);
    dup2(file, descriptor);
    close(file);
    return kept;
}

Test(parts, it_prints_to_standard_error_except_in_a_study_and_leaves_nothing_open)
{
    model_file("m.cpp", "int run; FILE *diary = fopen(\"diary\", \"a\");",
               EVERY(1) "printf(\"c\"); std::cout << ++run; fputs(\"x\", diary);", DESK(none, 1));
    int out = redirect(STDOUT_FILENO, "out");
    int err = redirect(STDERR_FILENO, "err");
    int before = count_descriptors();
    for (int run = 0; run < 4; run++) {
        outputs = run < 2 ? (FILE *const[]){NULL} : NULL;
        add_part("shop", "m.cpp");
        run_to(horizon);
        cr_expect_eq(figure(0, "nodes.3.count"), 100);
        free_parts();
        open_sim();
    }
    cr_expect_eq(count_descriptors(), before);
    fflush(NULL);
    dup2(out, STDOUT_FILENO);
    dup2(err, STDERR_FILENO);
    cr_expect_str_eq(read_file("out"), "");
    cr_expect_str_eq(read_file("err"), "c1c1");
    cr_expect_str_eq(read_file("diary"), "xxxx");
}
