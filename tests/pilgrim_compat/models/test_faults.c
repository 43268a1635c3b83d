/* Each mistake ends the run with a message that names the node and says what is wrong. */
#include "rig.h"

TestSuite(faults, .init = rig_open, .fini = rig_close);

static void expect_ending(pilgrim_ending ending, const char *subject, const char *complaint)
{
    cr_expect(found->ending == ending && error != 0, "it ends in way %d. %s", found->ending, found->error);
    expect_in(found->error, subject);
    expect_in(found->error, complaint);
}

static double backwards(double x_from, double y_from, double x_to, double y_to)
{
    return -decart(x_from, y_from, x_to, y_to);
}

// clang-format off

/* Generator 1 feeds node 2, node 9 is a terminator, and points 1 and 2 are on a plane. Node 2 is at fault. */
#define BAD_NODE(name, complaint, ...)                    \
    Test(faults, name)                                    \
    {                                                     \
        BEGIN_IN(plane, 10);                              \
        space_point(1, 0, 0);                             \
        space_point(2, 1, 0);                             \
        every(1, 1, 2);                                   \
        RUN(top(9): term("Done"); place; __VA_ARGS__);    \
        expect_ending(ENDING_FAULT, "2 'A'", complaint);  \
    }

BAD_NODE(a_missing_node, "no top(7)", top(2): queue("A", none, 7); place;)
BAD_NODE(a_node_beyond_the_highest, "no top(5000000)", top(2): queue("A", none, 5000000); place;)
BAD_NODE(a_negative_node, "no top(-1)", top(2): key("A", -1); place;)
BAD_NODE(a_return_with_no_layer, "no top(0)", top(2): key("A", t->updown); place;)
BAD_NODE(a_generator_as_a_target, "nothing can enter", top(2): queue("A", none, 1); place;)

BAD_NODE(attach_without_manage, "only to a manage", top(2): attach("A", 0, none, 9); place;)
BAD_NODE(send_without_direct, "only to a direct", top(2): send("A", 5, 0, none, 9); place;)
BAD_NODE(dynam_without_proc, "only to a proc", top(2): dynam("A", 9); sewt(1); place;)
BAD_NODE(manage_into_manage, "cannot lead to a manage", top(2): manage("A", 3); place; top(3): manage("B", 9); place;)
BAD_NODE(direct_into_direct, "cannot lead to a direct", top(2): direct("A", 3); place; top(3): direct("B", 9); place;)
BAD_NODE(dynam_into_a_standing_proc, "does not travel",
         top(2): dynam("A", 3); sewt(1); place; top(3): proc("B", dummy, none, none, 1, zero, zero, 9); place;)
BAD_NODE(a_payee_that_is_no_account, "term 9 'Done'", top(2): send("A", 9, 1, none, 9); place;)
BAD_NODE(a_payer_that_is_no_account, "its payer", top(2): pay("A", 5, 1, 9, none, 9, 9); place;)
BAD_NODE(rent_from_no_stock, "its stock", top(2): rent("A", 1, 9, none, 9, 9); place;)

BAD_NODE(no_channels, "0 channels", top(2): serv("A", 0, none, none, 1, zero, zero, 9); place;)
BAD_NODE(prty_as_a_discipline, "neither abs nor none", top(2): serv("A", 1, prty, none, 1, zero, zero, 9); place;)
BAD_NODE(a_negative_time, "-1", top(2): serv("A", 1, none, expo, -1, zero, zero, 9); place;)
BAD_NODE(a_time_that_is_no_number, "nan", top(2): serv("A", 1, none, none, NAN, zero, zero, 9); place;)
BAD_NODE(an_unknown_distribution, "distribution", top(2): serv("A", 1, none, copy, 1, zero, zero, 9); place;)
BAD_NODE(a_negative_deviation, "norm", top(2): serv("A", 1, none, norm, 1, -1, zero, 9); place;)
BAD_NODE(unif_below_zero, "unif", top(2): serv("A", 1, none, unif, 1, 2, zero, 9); place;)
BAD_NODE(no_stages, "erln", top(2): serv("A", 1, none, erln, 1, 0, zero, 9); place;)
BAD_NODE(a_triangle_out_of_order, "beta", top(2): proc("A", dummy, none, beta, 1, 5, 3, 9); place;)
BAD_NODE(an_unknown_order, "neither prty nor none", top(2): queue("A", expo, 9); place;)
BAD_NODE(a_negative_brood, "-2", top(2): creat("A", 1, -2, none, 9, 9); place;)
BAD_NODE(an_unknown_heritage, "neither copy nor none", top(2): creat("A", 1, 2, add, 9, 9); place;)
BAD_NODE(a_stranger_in_delet, "family 0", top(2): delet("A", 1, 2, 3, 1, 9); place;)
BAD_NODE(a_negative_appetite, "-1", top(2): delet("A", 1, 2, 0, -1, 9); place;)
BAD_NODE(a_negative_sum, "-5", top(2): send("A", 5, -5, none, 9); place;)
BAD_NODE(a_sum_beyond_exact_cents, "limit", top(2): send("A", 5, 1e15, none, 9); place;)
BAD_NODE(negative_units, "-5", top(2): attach("A", -5, none, 9); place;)
BAD_NODE(no_speed, "speed", top(2): proc("A", dummy, 1, plane, 1, 0, zero, 9); place;)
BAD_NODE(another_space, "another space", top(2): proc("A", dummy, 1, earth, 1, 1, zero, 9); place;)
BAD_NODE(a_transact_at_no_point, "sewt", top(2): proc("A", dummy, 1, plane, 1, 1, zero, 9); place;)
BAD_NODE(an_undefined_point, "no point 7", top(2): dynam("A", 9); sewt(7); place;)
BAD_NODE(a_bad_draw, "erln", top(2): term("A"); (void)erlang(1, 0); place;)

BAD_NODE(hold_of_a_terminator, "number of a key", top(2): term("A"); hold(9); place;)
BAD_NODE(rels_of_a_missing_node, "node 7", top(2): term("A"); rels(7); place;)
BAD_NODE(activ_of_a_terminator, "number of a proc", top(2): term("A"); activ(9); place;)
BAD_NODE(freed_of_a_generator, "number of a delet", top(2): term("A"); freed(1); place;)
BAD_NODE(cheg_of_a_terminator, "cheg", top(2): term("A"); cheg(9, none, none, 1, zero, zero, 2); place;)
BAD_NODE(supply_of_a_terminator, "supply", top(2): term("A"); supply(9, add, 1); place;)
BAD_NODE(assign_with_an_unknown_mode, "neither add nor none", top(2): term("A"); assign(5, copy, 1); place;)
BAD_NODE(change_of_a_terminator, "number of a queue", top(2): term("A"); change(9, 2); place;)
BAD_NODE(sewk_of_a_missing_node, "sewk", top(2): term("A"); sewk(1, 7); place;)
BAD_NODE(ag_inside_the_network, "cheg", top(2): term("A"); every(1, 5, 9); place;)

BAD_NODE(no_place_before_the_next_node, "`place;`", top(2): queue("A", none, 9); top(3): term("B"); place;)
BAD_NODE(no_place_before_fault, "`place;`", top(2): queue("A", none, 9);)
BAD_NODE(a_way_round_the_operator, "no node operator", top(2): if (timer < 1) term("A"); place;)
BAD_NODE(clcode_before_the_operator, "clcode", top(2): clcode note(); term("A"); place;)
BAD_NODE(a_node_of_two_types, "one type", top(2): if (timer < 1) { key("A", 9); } else { term("A"); } place;)

Test(faults, fault_gives_its_code_to_the_model)
{
    BEGIN(10);
    arrive(3, 7);
    RUN();
    expect_ending(ENDING_FAULT, "at time 3: ", "fault 123");
    cr_expect_eq(error, 123);
}

Test(faults, a_missing_node_is_noticed_without_fault)
{
    BEGIN(10);
    every(1, 1, 7);
    network(dummy, dummy) {
        top(2): term("Done"); place;
    }
    finish();
    expect_ending(ENDING_FAULT, "ag 1 'Source'", "no top(7)");
}

Test(faults, a_zero_interval_names_the_generator)
{
    BEGIN(10);
    every(0, 1, 2);
    RUN(top(2): term("Done"); place;);
    expect_ending(ENDING_LIVELOCK, "ag 1 'Source'", "1.0/70");
}

Test(faults, a_loop_that_takes_no_time_names_a_node_in_it)
{
    BEGIN(10);
    arrive(4, 2);
    RUN(top(2): queue("Loop", none, 3); place;
        top(3): serv("Loop", 1, none, none, 0, zero, zero, 2); place;);
    expect_ending(ENDING_LIVELOCK, "'Loop'", "at time 4: ");
}

Test(faults, a_negative_distance)
{
    BEGIN_IN(cosmos, 10);
    space_point(1, 0, 0);
    space_point(2, 1, 0);
    space_metric(backwards);
    arrive(0, 2)->tx = 2;
    RUN(top(2): proc("A", dummy, 1, cosmos, 1, 1, zero, 2); place;);
    expect_ending(ENDING_FAULT, "proc 2 'A'", "metric");
}

Test(faults, a_crash_names_the_node_whose_text_was_running)
{
    BEGIN(10);
    every(1, 1, 2);
    RUN(top(2): term("A"); cr_expect_neq(engine_pulse(), 0); engine_abort(ENDING_FAULT, "crashed"); place;);
    expect_ending(ENDING_FAULT, "term 2 'A'", "its text crashed");
    cr_expect_eq(engine_pulse(), 0);
}

#define BAD_SETUP(name, complaint, ...)              \
    Test(faults, name)                               \
    {                                                \
        __VA_ARGS__;                                 \
        RUN(top(2): term("Done"); place;);           \
        expect_ending(ENDING_FAULT, "", complaint);  \
    }

BAD_SETUP(no_generator, "no generator", BEGIN(10))
BAD_SETUP(no_time_to_run, "time to run", BEGIN(0))
BAD_SETUP(an_unknown_space, "fifth argument", BEGIN_IN(expo, 10))
BAD_SETUP(too_many_nodes, "100000", modbeg("A", 100001, 10, 1, none, none, none, none, 2))
BAD_SETUP(too_many_decimals, "decimals", modbeg("A", 9, 10, 1, none, none, none, none, 7))
BAD_SETUP(modbeg_twice, "second time", BEGIN(10); BEGIN(10))
BAD_SETUP(a_signal_before_modbeg, "before modbeg", hold(2); BEGIN(10))
BAD_SETUP(a_generator_with_a_taken_number, "term 2 'Done'", BEGIN(10); every(1, 2, 2))
BAD_SETUP(a_negative_priority, "priority", BEGIN(10); ag("A", 1, -1, none, 1, zero, zero, 2))
BAD_SETUP(a_point_without_a_space, "needs a space", BEGIN(10); space_point(1, 0, 0))
BAD_SETUP(a_metric_on_the_plane, "cosmos", BEGIN_IN(plane, 10); space_metric(backwards))
BAD_SETUP(sewt_without_a_transact, "no transact", BEGIN(10); sewt(1))
BAD_SETUP(a_layer_from_high_to_low, "parent", BEGIN(10); parent("A", 5, 3))
