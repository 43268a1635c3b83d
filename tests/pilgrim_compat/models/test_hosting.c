/* What a host can ask of the engine: overrides, a warm-up, series, pauses, the trace and the report. */
#include "rig.h"

TestSuite(hosting, .init = rig_open, .fini = rig_close);

// clang-format off

/* Unless it is overridden, transact n comes at 2n and waits n. */
static void run_overloaded(double horizon)
{
    modbeg("Overload", 130, horizon, 1, none, 2, none, 4, 3);
    every(2, 1, 2);
    RUN(top(2): queue("Queue", none, 3); place;
        top(3): delay(3, 4); place;
        top(4): logged_term(); place;
        top(5): term("Aside"); cr_expect_eq(t->pr, 6); place;);
}

Test(hosting, overrides_replace_times_channels_priorities_and_routes)
{
    override("1.time", "1");
    override("1.priority", "6");
    override("3.time", "4");
    override("3.channels", "2");
    override("3.next", "5");
    run_overloaded(9);
    expect_exact(at(1)->count, 10);
    expect_exact(at(5)->count, 4);
    expect_exact(at(5)->mean_time, 5);
    expect_exact(at(3)->channels, 2);
}

Test(hosting, overrides_replace_the_other_parameters_of_a_distribution)
{
    override("1.spread", "1");
    override("1.max", "1");
    BEGIN(3);
    ag("Source", 1, none, beta, 1, 5, 9, 2);
    RUN(top(2): logged_term(); place;);
    expect_notes("0@0 0@1 0@2 0@3");
}

Test(hosting, overrides_replace_counts_amounts_stocks_and_speeds)
{
    override("2.count", "3");
    override("3.amount", "2.5");
    override("3.stock", "6");
    override("5.speed", "4");
    BEGIN_IN(plane, 10);
    space_point(1, 0, 0);
    space_point(2, 8, 0);
    assign(3, none, 100);
    arrive(0, 2);
    RUN(top(2): creat("Split", 1, 9, none, 3, 5); sewt(2); place;
        top(3): send("Ours", 9, 1, none, 4); place;
        top(4): direct("Books", 6); place;
        top(5): proc("Car", dummy, 1, plane, 0, 1, zero, 6); place;
        top(6): logged_term(); place;);
    expect_notes("0@0 0@0 1@2");
    cr_expect(at(3)->saldo == 1 && at(3)->defic == 1.5);
}

Test(hosting, an_override_of_an_argument_that_the_node_lacks_is_refused)
{
    override("2.channels", "2");
    run_overloaded(9);
    cr_expect_eq(found->ending, ENDING_BY_HOST);
    expect_in(problem.message, "queue 2 'Queue'");
}

Test(hosting, an_override_of_a_missing_node_is_refused)
{
    override("8.time", "2");
    run_overloaded(9);
    expect_in(problem.message, "no node 8");
}

Test(hosting, a_malformed_override_is_refused)
{
    rouse_setting bad[] = {{"time", "1"}, {"3.chanels", "1"}, {"3.channels", "0"}, {"3.time", "-1"}, {"3.count", "x"}};
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++)
        cr_expect_not(argument_read(&bad[i], &(argument_override){0}, &(rouse_problem){0}), "%s", bad[i].name);
}

Test(hosting, the_host_can_change_the_horizon)
{
    horizon_override = 7;
    run_overloaded(100);
    expect_notes("0@3 0@6");
    cr_expect(tmax == 7 && timer == 7 && found->time == 7);
}

/* From 10 to 20, transacts 4, 5 and 6 leave the queue, and 3, 4 and 5 the model. */
Test(hosting, a_warm_up_discards_figures_and_keeps_transacts)
{
    host.warmup = 10.5;
    run_overloaded(20.5);
    expect_exact(at(1)->count, 5);
    expect_exact(at(2)->mean_time, 5);
    expect_exact(at(2)->mean_present, (2 * 3.5 + 3 * 1 + 2 * 1 + 3 * 4 + 4 * 0.5) / 10);
    expect_exact(at(2)->left, 4);
    expect_exact(at(3)->load, 1);
    expect_exact(at(4)->mean_time, 7);
    expect_exact(at(3)->routes[0].count, 3);
}

Test(hosting, a_warm_up_as_long_as_the_run_is_refused)
{
    host.warmup = 9;
    run_overloaded(9);
    expect_in(problem.message, "warm-up");
}

/* The run is cut into 500 intervals, here of 6 each. */
Test(hosting, modbeg_watches_a_delay_and_a_flow)
{
    run_overloaded(3000);
    cr_assert_eq(found->series_count, 2);
    const watched_series *waits = &found->series[0];
    const watched_series *flow = &found->series[1];
    cr_assert(waits->kind == SERIES_DELAY && waits->node == 2 && waits->count == 500);
    cr_assert(flow->kind == SERIES_FLOW && flow->node == 4 && flow->count == 500);
    expect_exact(waits->points[100].x, 603);
    expect_exact(waits->points[100].y, 200.5);
    expect_exact(flow->points[100].y, 1.0 / 3);
}

Test(hosting, sknot_watches_a_balance_and_shows_a_debt_below_zero)
{
    BEGIN(500);
    assign(2, none, 10);
    sknot(2);
    arrive(1.5, 2);
    arrive(3, 2);
    RUN(top(2): send("Ours", 9, 8, none, 3); place;
        top(3): direct("Books", 4); place;
        top(4): term("Paid"); place;);
    double balances[] = {10, 6, 2, -6};
    cr_assert(found->series_count == 1 && found->series->kind == SERIES_BALANCE && found->series->count == 500);
    for (int i = 0; i < 4; i++)
        expect_exact(found->series->points[i].y, balances[i]);
}

static void run_interrupted(void)
{
    BEGIN(4);
    every(1, 1, 2);
    RUN(top(2): logged_term(); if (timer == 2) interrupt(); place;);
}

Test(hosting, interrupt_ends_the_run_without_an_error)
{
    run_interrupted();
    expect_notes("0@0 0@1 0@2");
    cr_expect(found->ending == ENDING_BY_MODEL && found->time == 2 && error == 0);
}

// clang-format on

static bool count_and_go_on(void *data, const pilgrim_findings *so_far)
{
    *(uint64_t *)data += so_far->destroyed;
    return true;
}

Test(hosting, a_host_can_go_on_after_interrupt)
{
    uint64_t seen = 0;
    host.data = &seen;
    host.pause = count_and_go_on;
    run_interrupted();
    expect_notes("0@0 0@1 0@2 0@3 0@4");
    expect_exact(seen, 3);
}

static bool refuse_to_go_on(void *data)
{
    (void)data;
    return false;
}

Test(hosting, a_host_can_stop_a_long_run)
{
    host.goes_on = refuse_to_go_on;
    run_overloaded(1e6);
    cr_expect(found->ending == ENDING_BY_HOST && found->time < 1e5);
}

static void follow_second(void *data, const rouse_piece *piece)
{
    char *text = data;
    if (piece->number == 2)
        sprintf(text + strlen(text), "%d@%g ", piece->line, (double)piece->time / 1e9);
}

Test(hosting, the_trace_follows_a_transact_from_birth_to_its_end)
{
    char text[200] = "";
    rouse_tracer tracer = {follow_second, text};
    host.tracer = &tracer;
    run_overloaded(9);
    cr_expect_str_eq(text, "1@2 2@2 3@3 4@6 0@6 ");
}

static void describe_report(void *data, const pilgrim_findings *findings, const char *path, int first_page,
                            int page_lines, bool breaks_pages)
{
    sprintf(data, "%s %d %s %d %d %d", findings->name, findings->precision, path, first_page, page_lines, breaks_pages);
}

Test(hosting, modend_hands_its_arguments_to_the_host)
{
    char text[200] = "";
    host.data = text;
    host.report = describe_report;
    run_overloaded(9);
    modend("out.txt", 2, 30, page);
    cr_expect_str_eq(text, "Overload 3 out.txt 2 30 1");
}

Test(hosting, a_horizon_too_long_for_nanoticks_gets_a_coarser_tick)
{
    BEGIN(2e12);
    every(1e12, 1, 2);
    RUN(top(2) : logged_term(); place;);
    expect_notes("0@0 0@1e+12 0@2e+12");
}
