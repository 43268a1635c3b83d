/* ag, queue, serv, key and term, and the order in which transacts move. */
#include "rig.h"

TestSuite(service, .init = rig_open, .fini = rig_close);

// clang-format off

Test(service, a_generator_sends_from_time_zero_to_the_horizon_itself)
{
    BEGIN(0.3);
    ag("Source", 1, 7, none, 0.1, zero, zero, 2);
    RUN(top(2): logged_term(); cr_expect(t->pr == 7 && t->ft == 0 && next == 2); place;);
    expect_notes("0@0 0@0.1 0@0.2 0@0.3");
    expect_exact(at(1)->mean_time, 0.1);
    expect_exact(at(1)->cv2, 0);
    cr_expect(found->created == 4 && found->destroyed == 4 && error == 0 && tmax == 0.3);
}

/* Each waits in the generator from 2 after the last has left until 5. */
Test(service, a_blocked_generator_starts_its_interval_when_its_transact_leaves)
{
    BEGIN(20);
    actor("Source", 1, none, none, 2, zero, zero, 2);
    RUN(top(2): serve("Slow", 1, none, none, 5, zero, zero, 3); place;
        top(3): logged_term(); place;);
    expect_notes("0@5 0@10 0@15 0@20");
    expect_exact(at(1)->blocked, 0.6);
    expect_exact(at(1)->mean_time, 5);
    expect_exact(at(3)->mean_time, 5);
}

Test(service, cheg_starts_a_new_interval_with_a_new_priority_and_target)
{
    BEGIN(22);
    every(10, 1, 2);
    arrive(13, 4);
    RUN(top(2): term("Old"); place;
        top(3): logged_term(); cr_expect_eq(t->pr, 5); place;
        top(4): term("Switch"); cheg(1, 5, none, 4, zero, zero, 3); place;);
    expect_notes("0@17 0@21");
    expect_exact(at(2)->count, 2);
}

Test(service, cheg_redirects_a_transact_that_the_generator_holds)
{
    BEGIN(9);
    every(1, 1, 2);
    hold(2);
    arrive(5, 4);
    RUN(top(2): key("Shut", 3); place;
        top(3): logged_term(); place;
        top(4): term("Switch"); cheg(1, none, none, 3, zero, zero, 3); place;);
    expect_notes("0@5 0@8");
}

static void run_five_priorities(int order)
{
    BEGIN(100);
    int priorities[] = {1, 1, 3, 2, 3};
    for (int i = 0; i < 5; i++)
        arrive(i, 2)->pr = priorities[i];
    RUN(top(2): queue("Queue", order, 3); place;
        top(3): delay(10, 4); place;
        top(4): logged_term(); place;);
}

Test(service, a_plain_queue_ignores_priorities)
{
    run_five_priorities(none);
    expect_notes("1@10 2@20 3@30 4@40 5@50");
    expect_exact(at(2)->mean_time, 18);
    expect_exact(at(2)->cv2, 0.5);
    expect_exact(at(2)->mean_present, 0.9);
    expect_exact(at(2)->most_present, 4);
}

Test(service, a_prty_queue_goes_by_priority_and_then_by_arrival)
{
    run_five_priorities(prty);
    expect_notes("1@10 3@20 5@30 4@40 2@50");
}

Test(service, those_refused_from_several_nodes_retry_by_priority_and_then_by_arrival)
{
    BEGIN(100);
    arrive(0, 5);
    arrive(1, 2);
    arrive(2, 3)->pr = 1;
    arrive(3, 4);
    RUN(top(2): top(3): top(4): queue("Queue", none, 5); place;
        top(5): delay(10, 6); place;
        top(6): logged_term(); place;);
    expect_notes("1@10 3@20 2@30 4@40");
}

Test(service, a_transact_that_is_done_keeps_its_channel_until_it_can_leave)
{
    BEGIN(40);
    for (int i = 0; i < 4; i++)
        arrive(0, 2);
    RUN(top(2): queue("Queue", none, 3); place;
        top(3): serv("Quick", 2, none, none, 1, zero, zero, 4); place;
        top(4): delay(8, 5); place;
        top(5): logged_term(); place;);
    expect_notes("1@9 2@17 3@25 4@33");
    expect_exact(at(2)->mean_time, (0 + 0 + 1 + 9) / 4.0);
    expect_exact(at(3)->load, 4.0 / 80);
    expect_exact(at(3)->blocked, (8 + 15 + 15) / 40.0);
    expect_exact(at(3)->mean_time, 1);
}

/* The service time is `ru0`. `ga` travels in `iu1`, since the script's own server would clear it. */
static void job(double time, int priority, double length, int restart)
{
    pilgrim_transact *fields = arrive(time, 2);
    fields->pr = priority;
    fields->ru0 = length;
    fields->iu1 = restart;
}

#define RUN_PREEMPTIVE(channels)                                                      \
    RUN(top(2): queue("Queue", prty, 3); t->ga = t->iu1; place;                       \
        top(3): serv("Server", channels, abs, none, t->ru0, zero, zero, 4); place;    \
        top(4): logged_term(); cr_expect_eq(t->ga, none); place;)

Test(service, preempted_transacts_resume_from_the_highest_down)
{
    BEGIN(100);
    job(0, 1, 10, none);
    job(2, 2, 5, none);
    job(3, 3, 1, none);
    job(3.5, 1, 1, none);
    RUN_PREEMPTIVE(1);
    expect_notes("3@4 2@8 1@16 4@17");
    expect_exact(at(3)->preemptions, 2);
    expect_exact(at(3)->mean_time, 17.0 / 4);
}

Test(service, again_starts_a_preempted_service_anew)
{
    BEGIN(100);
    job(0, 1, 10, again);
    job(4, 2, 1, none);
    job(14, 2, 1, none);
    RUN_PREEMPTIVE(1);
    expect_notes("2@5 3@15 1@25");
    expect_exact(at(3)->load, 0.25);
}

Test(service, the_lowest_priority_that_began_last_yields_its_channel)
{
    BEGIN(100);
    job(0, 1, 10, none);
    job(1, 1, 10, none);
    job(2, 2, 10, none);
    job(3, 3, 4, none);
    RUN_PREEMPTIVE(3);
    expect_notes("4@7 1@10 3@12 2@15");
}

Test(service, a_service_that_ends_as_a_higher_one_comes_is_not_repeated)
{
    BEGIN(100);
    job(0, 1, 5, again);
    job(5, 2, 1, none);
    RUN_PREEMPTIVE(1);
    expect_notes("1@5 2@6");
    expect_exact(at(3)->preemptions, 0);
}

Test(service, a_server_can_send_a_transact_back_to_itself)
{
    BEGIN(100);
    arrive(0, 2);
    RUN(top(2): delay(3, t->iu1 < 2 ? 2 : 3); clcode t->iu1++; place;
        top(3): logged_term(); place;);
    expect_notes("1@9");
    expect_exact(at(2)->route_count, 2);
    cr_expect(at(2)->routes[0].to == 2 && at(2)->routes[0].count == 2 && at(2)->routes[1].count == 1);
}

Test(service, a_key_counts_its_openings_and_its_time_closed)
{
    BEGIN(20);
    every(4, 1, 2);
    arrive(1, 5);
    arrive(2, 5);
    arrive(9, 6);
    arrive(10, 6);
    arrive(18, 5);
    RUN(top(2): queue("Queue", none, 3); place;
        top(3): key("Gate", 4); place;
        top(4): logged_term(); place;
        top(5): term("Close"); hold(3); place;
        top(6): term("Open"); rels(3); place;);
    expect_notes("0@0 0@9 0@9 0@12 0@16");
    expect_exact(at(3)->count, 1);
    expect_exact(at(3)->holds, 2);
    expect_exact(at(3)->mean_time, 8);
    expect_exact(at(3)->load, 0.5);
    cr_expect(at(3)->is_closed && !addr[3]->op && addr[2]->tn == 1 && addr[2]->na == 6);
}

Test(service, an_open_key_holds_one_transact)
{
    BEGIN(5.5);
    every(1, 1, 2);
    RUN(top(2): queue("Queue", none, 3); place;
        top(3): key("Gate", 4); place;
        top(4): delay(10, 5); place;
        top(5): term("Done"); place;);
    cr_expect(at(2)->left == 4 && at(3)->left == 1 && at(4)->left == 1 && addr[4]->nc == 1);
}

Test(service, a_signal_takes_effect_before_the_next_transact_moves)
{
    BEGIN(100);
    for (int i = 0; i < 3; i++)
        arrive(0, 2);
    RUN(top(2): queue("Queue", none, 3); place;
        top(3): key("Lock", 4); place;
        top(4): serv("Roomy", 9, none, none, 5, zero, zero, 5); hold(3); place;
        top(5): logged_term(); rels(3); place;);
    expect_notes("1@5 2@10 3@15");
}

Test(service, text_after_the_operator_runs_once_and_a_refused_transact_is_not_polled)
{
    int attempts = 0;
    int entries = 0;
    BEGIN(100);
    arrive(0, 2);
    arrive(1, 2);
    every(1, 1, 3);
    RUN(top(2): attempts++; delay(50, 3); clcode entries++; place;
        top(3): term("Done"); place;);
    expect_exact(entries, 2);
    expect_exact(attempts, 3);
}

Test(service, a_signal_in_a_refused_attempt_is_not_sent)
{
    BEGIN(5);
    arrive(0, 2);
    arrive(1, 2);
    RUN(top(2): assign(9, add, 1); delay(10, 3); place;
        top(3): term("Done"); place;);
    expect_exact(at(9)->saldo, 1);
}

Test(service, change_sends_on_those_in_a_queue_and_not_those_that_come_later)
{
    BEGIN(100);
    for (int i = 0; i < 3; i++)
        arrive(i, 2);
    arrive(5, 5);
    arrive(6, 2);
    RUN(top(2): queue("Queue", none, 3); place;
        top(3): delay(10, 4); place;
        top(4): logged_term(); place;
        top(5): term("Clear"); change(2, 4); place;);
    expect_notes("2@5 3@5 1@10 5@20");
}

Test(service, a_node_that_nothing_enters_has_its_name_and_type)
{
    BEGIN(1);
    every(1, 1, 2);
    RUN(top(2): term("Done"); place;
        top(120): key("Unused gate", 2); place;);
    cr_expect_str_eq(at(120)->name, "Unused gate");
    cr_expect(at(120)->type == PILGRIM_KEY && at(120)->entries == 0 && isnan(at(120)->mean_time));
}

Test(service, nobody_is_preempted_for_a_channel_that_falls_free_at_that_instant)
{
    BEGIN(100);
    arrive(0, 2)->ru0 = 10;
    *arrive(0, 2) = (pilgrim_transact){.iu0 = 2, .ru0 = 15, .ga = again};
    *arrive(10, 2) = (pilgrim_transact){.iu0 = 3, .ru0 = 1, .pr = 5};
    // clang-format off
    RUN(top(2): serv("Two", 2, abs, none, t->ru0, zero, zero, 3); place;
        top(3): logged_term(); place;);
    // clang-format on
    expect_notes("1@10 3@11 2@15");
}
