/* Channels that change, and what addr[] shows of a node that nobody has tried. */
#include "rig.h"

TestSuite(channels, .init = rig_open, .fini = rig_close);

// clang-format off

Test(channels, load_is_busy_time_over_offered_time_though_nobody_comes_at_the_change)
{
    BEGIN(100);
    arrive(60, 2);
    RUN(top(2): serv("Desks", timer < 25 ? 4 : timer < 90 ? 1 : 2, none, none, 10, zero, zero, 3); place;
        top(3): term("Done"); place;);
    expect_exact(at(2)->load, 10.0 / (25 * 4 + 65 + 10 * 2));
    expect_exact(at(2)->channels, 2);
}

Test(channels, that_close_finish_their_service_and_are_offered_until_then)
{
    BEGIN(100);
    for (int i = 0; i < 8; i++)
        arrive(0, 2);
    RUN(top(2): queue("Line", none, 3); place;
        top(3): serv("Desks", timer < 10 ? 3 : 1, none, none, 40, zero, zero, 4); place;
        top(4): logged_term(); place;);
    expect_notes("1@40 2@40 3@40 4@80");
    expect_exact(at(3)->load, 1);
}

Test(channels, that_open_by_the_clock_start_then_and_not_at_the_next_event)
{
    int open = 0;
    BEGIN(100);
    for (int i = 0; i < 3; i++)
        arrive(1, 2);
    RUN(top(2): queue("Line", none, 3); place;
        top(3): open = timer < 9 ? 0 : timer < 12.5 ? 1 : 3;
                serv("Desks", open, none, none, 20, zero, zero, 4); place;
        top(4): logged_term(); place;);
    expect_notes("1@29 2@32.5 3@32.5");
}

Test(channels, that_another_node_adds_go_first_to_those_that_were_preempted)
{
    int staff = 1;
    BEGIN(100);
    arrive(0, 2);
    arrive(1, 2);
    arrive(2, 2)->pr = 5;
    arrive(4, 5);
    RUN(top(2): queue("Line", prty, 3); place;
        top(3): serv("Desks", staff, abs, none, 10, zero, zero, 4); place;
        top(4): logged_term(); place;
        top(5): term("Call"); staff = 2; place;);
    expect_notes("3@12 1@12 2@22");
}

Test(channels, may_be_chosen_between_two_operators)
{
    BEGIN(100);
    arrive(0, 2);
    arrive(0, 2);
    RUN(top(2): if (timer < 5) { serv("Desks", 1, none, none, 10, zero, zero, 3); }
                else { serv("Desks", 2, none, none, 10, zero, zero, 3); }
                place;
        top(3): logged_term(); place;);
    expect_notes("1@10 2@15");
}

Test(channels, and_points_show_before_their_nodes_are_tried)
{
    int staff = 4;
    int base = 8;
    override("6.channels", "5");
    override("9.stock", "30");
    BEGIN(10);
    supply(9, none, 2);
    cr_expect(addr[3]->nc == 3 && addr[6]->nc == 5 && addr[7]->kx == 7 && addr[9]->rsal == 30);
    only_once(1, 2);
    RUN(top(2): term("Look");
                cr_expect(addr[4]->nc == 4 && addr[8]->nc == 1 && addr[8]->kx == 8);
                place;
        top(3): serv("Fixed", 3, none, none, 1, zero, zero, 2); place;
        top(4): serv("Computed", staff, none, none, 1, zero, zero, 2); place;
        top(6): serv("Set", staff, none, none, 1, zero, zero, 2); place;
        top(7): proc("Fixed", dummy, 7, plane, 1, 1, zero, 2); place;
        top(8): proc("Computed", dummy, base, plane, 1, 1, zero, 2); place;
        top(9): attach("Stock", 1, none, 2); place;);
    expect_exact(at(2)->count, 1);
    expect_exact(at(4)->channels, 4);
}

static double mean_life_with(bool is_computed)
{
    int to = 0;
    int staff = 50;
    int services = 0;
    if (!is_computed)
        override("2.channels", "50");
    BEGIN(1000);
    ag("Calls", 1, none, expo, 1, zero, zero, 2);
    RUN(top(2): to = rundum() < 0.5 ? 3 : 4;
                supply(5, add, 1);
                serv("Desks", staff, none, expo, 2 + 0 * services++, zero, zero, to); place;
        top(3): term("Left"); place;
        top(4): term("Right"); place;
        top(5): attach("Tally", 1, none, 3); place;);
    expect_exact(at(5)->saldo, at(2)->count);
    expect_exact(services, at(2)->count);
    return at(3)->mean_time;
}

Test(channels, asking_for_them_leaves_draws_signals_and_other_arguments_alone)
{
    double computed = mean_life_with(true);
    rig_close();
    rig_open();
    cr_expect_eq(mean_life_with(false), computed);
}

Test(channels, are_not_asked_for_while_a_transact_goes_straight_on)
{
    int to = 0;
    int staff = 1;
    BEGIN(10);
    arrive(1, 2);
    RUN(top(2): key("Choose", 3); to = 5; place;
        top(3): key("Go", to); place;
        top(4): to = 6; serv("Desks", staff, none, none, 1, zero, zero, to); place;
        top(5): logged_term(); place;);
    expect_notes("1@1");
}
