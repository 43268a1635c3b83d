/* Resources, money and layers. */
#include "rig.h"

TestSuite(stocks, .init = rig_open, .fini = rig_close);

// clang-format off

static void ask(double time, int units, int priority)
{
    pilgrim_transact *fields = arrive(time, 2);
    fields->iu1 = units;
    fields->pr = priority;
}

/* One unit comes at each of 10, 20 and so on. */
static void run_trickle(int order)
{
    BEGIN(100);
    ask(1, 3, 0);
    ask(2, 1, 0);
    ask(3, 2, 1);
    ask(4, 1, 0);
    every(10, 1, 5);
    RUN(top(2): attach("Stock", t->iu1, order, 3); place;
        top(3): manage("Keeper", 4); place;
        top(4): logged_term(); place;
        top(5): term("Delivery"); if (timer > 0) supply(2, add, 1); place;);
    cr_expect(at(2)->saldo == 3 && at(2)->paid == 7 && addr[2]->rsal == 3 && addr[2]->rdef == 0);
}

Test(stocks, a_request_that_is_short_holds_up_those_behind_it)
{
    run_trickle(none);
    expect_notes("1@30 2@40 3@60 4@70");
}

Test(stocks, prty_goes_by_priority_then_the_smaller_request_then_arrival)
{
    run_trickle(prty);
    expect_notes("3@20 2@30 4@40 1@70");
}

/* Two of five units each, held for 25: taken at 0, 10, 25, 35 and 50, and the sixth is still waiting. */
Test(stocks, rented_units_come_back_by_detach)
{
    BEGIN(57);
    every(10, 1, 2);
    supply(5, add, 100);
    supply(5, none, 5);
    RUN(top(2): rent("Rent", 2, 5, none, 5, 3); cr_expect_eq(t->k1, 5); place;
        top(3): serv("Use", 9, none, none, 25, zero, zero, 4); place;
        top(4): logged_term(); detach(5, 2); place;
        top(5): attach("Stock", t->powr, t->dpr, 6); place;
        top(6): manage("Keeper", t->updown); place;);
    expect_notes("0@25 0@35 0@50");
    expect_exact(at(5)->load, (2 * 10 + 4 * 47) / (5 * 57.0));
    expect_exact(at(5)->mean_time, (0 + 0 + 5 + 5 + 10) / 5.0);
    cr_expect(at(5)->saldo == 1 && at(5)->defic == 1 && addr[5]->rdef == 1);
}

Test(stocks, three_dimes_empty_an_account_of_thirty_cents)
{
    BEGIN(55);
    every(10, 1, 2);
    assign(5, add, 0.30);
    RUN(top(2): pay("Pay", 6, 0.10, 5, none, 5, 3); place;
        top(3): logged_term(); place;
        top(5): send("Ours", t->k1, t->summ, t->dpr, 7); place;
        top(7): direct("Books", t->updown); place;);
    expect_notes("0@0 0@10 0@20");
    cr_expect(at(5)->saldo == 0 && at(5)->defic == 0.3 && at(5)->paid == 0.3 && addr[5]->defic == 0.3);
    cr_expect(at(6)->saldo == 0.3 && at(6)->received == 0.3 && addr[6]->saldo == 0.3);
}

Test(stocks, a_cent_is_not_lost_beside_a_thousand_million)
{
    BEGIN(999);
    every(1, 1, 2);
    assign(2, none, 1e9);
    RUN(top(2): send("Rich", 5, 0.01, none, 3); place;
        top(3): direct("Books", 4); place;
        top(4): term("Paid"); place;);
    cr_expect(at(2)->saldo == 999999990 && at(5)->saldo == 10);
}

Test(stocks, one_payment_clears_a_chain_of_debts_at_once)
{
    BEGIN(10);
    arrive(1, 4);
    arrive(2, 3);
    arrive(5, 2);
    assign(2, none, 7);
    RUN(top(2): send("A", 3, 7, none, 5); place;
        top(3): send("B", 4, 6, none, 5); place;
        top(4): send("C", 2, 4, none, 5); place;
        top(5): direct("Books", 6); place;
        top(6): logged_term(); place;);
    expect_notes("3@5 2@5 1@5");
    cr_expect(at(2)->saldo == 4 && at(3)->saldo == 1 && at(4)->saldo == 2);
}

Test(stocks, money_moves_only_when_the_clerk_takes_the_payment)
{
    BEGIN(20);
    for (int i = 0; i < 3; i++)
        arrive(i, 2);
    arrive(5, 6);
    assign(2, none, 30);
    RUN(top(2): send("Ours", 9, 10, none, 3); place;
        top(3): direct("Books", 4); place;
        top(4): delay(6, 5); place;
        top(5): logged_term(); place;
        top(6): term("Levy"); assign(2, add, -5); place;);
    expect_notes("1@6 2@12");
    cr_expect(at(2)->saldo == 5 && at(2)->defic == 5 && at(9)->saldo == 20);
}

Test(stocks, change_voids_the_payments_that_it_sends_elsewhere)
{
    BEGIN(20);
    arrive(1, 2);
    arrive(2, 2);
    arrive(5, 5);
    assign(2, none, 3);
    RUN(top(2): send("Ours", 9, 10, prty, 3); place;
        top(3): direct("Books", 4); place;
        top(4): logged_term(); place;
        top(5): term("Write off"); change(2, 4); place;);
    expect_notes("1@5 2@5");
    cr_expect(at(2)->saldo == 3 && at(2)->defic == 0 && at(9)->saldo == 0 && at(3)->count == 0);
}

Test(stocks, change_to_another_keeper_lets_the_requests_stand)
{
    BEGIN(20);
    arrive(1, 2);
    arrive(5, 6);
    arrive(8, 7);
    RUN(top(2): attach("Stock", 2, none, 3); place;
        top(3): top(4): manage("Keeper", 5); place;
        top(5): logged_term(); place;
        top(6): term("Switch"); change(2, 4); place;
        top(7): term("Delivery"); supply(2, add, 2); place;);
    expect_notes("1@8");
    cr_expect(at(3)->count == 0 && at(4)->count == 1 && at(2)->saldo == 0);
}

Test(stocks, nested_layers_return_from_the_inside_out)
{
    BEGIN(100);
    arrive(0, 2);
    assign(30, none, 5);
    parent("Lower", 10, 39);
    parent("Lowest", 30, 39);
    RUN(top(2): down("Outer", 10, 3); place;
        top(3): logged_term(); place;
        top(10): down("Inner", 20, 11); place;
        top(11): delay(4, t->updown); note(); place;
        top(20): pay("Pay", 32, 5, 30, none, 30, 21); place;
        top(21): delay(2, t->updown); note(); place;
        top(30): send("Ours", t->k1, t->summ, t->dpr, 31); place;
        top(31): direct("Books", t->updown); place;);
    expect_notes("1@0 1@2 1@6");
    cr_expect(at(2)->layer == -1 && at(20)->layer == 0 && at(31)->layer == 1 && at(32)->saldo == 5);
}

Test(stocks, a_layer_that_ends_in_another_leaves_both_at_once)
{
    BEGIN(100);
    arrive(0, 2);
    RUN(top(2): down("Outer", 10, 3); place;
        top(3): logged_term(); place;
        top(10): down("Middle", 20, 11); place;
        top(11): delay(4, t->updown); place;
        top(20): down("Inner", 30, t->updown); place;
        top(30): delay(1, t->updown); place;);
    expect_notes("1@5");
}

Test(stocks, copied_children_find_their_own_way_up)
{
    BEGIN(100);
    arrive(0, 2);
    RUN(top(2): down("Outer", 10, 3); place;
        top(3): logged_term(); place;
        top(10): down("Inner", 20, 11); place;
        top(11): key("Up", t->updown); place;
        top(20): creat("Split", 1, 2, copy, 21, t->updown); place;
        top(21): delay(1, t->updown); place;);
    expect_notes("1@0 1@1 1@2");
}

Test(stocks, a_layer_that_is_left_by_another_way_does_not_pile_up)
{
    BEGIN(500);
    arrive(0, 2);
    RUN(top(2): down("Round", 10, 3); place;
        top(3): term("Never"); place;
        top(10): delay(1, 2); place;);
    cr_expect(found->ending == ENDING_HORIZON && at(2)->count == 501, "%s", found->error);
}
