/* Transacts that are blocked for good, and who waits for whom. */
#include "rig.h"

TestSuite(jams, .init = rig_open, .fini = rig_close);

static void expect_wait(int number, int target, wait_reason reason, uint64_t transacts, bool is_for_good)
{
    const node_wait *wait = wait_of(number, target, reason);
    cr_assert_not_null(wait, "%d does not wait for %d. %s", number, target, found->error);
    cr_expect(wait->transacts == transacts && wait->is_for_good == is_for_good, "%d waits for %d: %d, for good: %d",
              number, target, (int)wait->transacts, wait->is_for_good);
}

// clang-format off

#define CIRCLE top(3): delay(2, 4); place; top(4): delay(2, 3); place;

Test(jams, a_circle_of_full_servers_stops_its_generator_too)
{
    BEGIN(100);
    every(1, 1, 3);
    RUN(CIRCLE);
    cr_expect_eq(found->ending, ENDING_JAM);
    expect_exact(found->last_move, 2);
    expect_exact(found->wait_count, 3);
    expect_wait(1, 3, WAITS_FOR_ROOM, 1, true);
    expect_wait(3, 4, WAITS_FOR_ROOM, 1, true);
    expect_wait(4, 3, WAITS_FOR_ROOM, 1, true);
}

Test(jams, a_circle_is_marked_while_the_rest_of_the_model_runs)
{
    BEGIN(10.5);
    every(1, 1, 2);
    every(1, 5, 6);
    RUN(top(2): queue("Queue", none, 3); place;
        CIRCLE
        top(6): delay(20, 7); place;
        top(7): term("Done"); place;);
    cr_expect_eq(found->ending, ENDING_HORIZON);
    expect_wait(2, 3, WAITS_FOR_ROOM, 9, true);
    expect_wait(4, 3, WAITS_FOR_ROOM, 1, true);
    expect_wait(5, 6, WAITS_FOR_ROOM, 1, false);
}

Test(jams, each_kind_of_wait_has_its_reason)
{
    BEGIN(100);
    int targets[] = {10, 12, 12, 14, 16, 18, 21};
    for (int i = 0; i < 7; i++)
        only_once(i + 1, targets[i]);
    hold(10);
    RUN(top(10): key("Shut", 20); place;
        top(12): attach("Bare", 1, none, 13); place;
        top(13): manage("Keeper", 20); place;
        top(14): send("Broke", 30, 1, none, 15); place;
        top(15): direct("Books", 20); place;
        top(16): delet("Hungry", 1, 1, 0, 1, 20); place;
        top(18): creat("Brood", 1, 5, none, 19, 20); place;
        top(19): delet("Idle", 1, 1, 0, 1, 20); place;
        top(20): term("Done"); place;
        top(21): proc("Asleep", dummy, none, none, 1, zero, zero, 20); passiv(21); place;);
    cr_expect_eq(found->ending, ENDING_JAM);
    expect_wait(1, 10, WAITS_FOR_KEY, 1, true);
    expect_wait(12, 0, WAITS_FOR_UNITS, 2, true);
    expect_wait(14, 0, WAITS_FOR_MONEY, 1, true);
    expect_wait(16, 0, WAITS_FOR_FAMILY, 1, true);
    expect_wait(18, 19, WAITS_FOR_ABSORBER, 5, true);
    expect_wait(21, 0, WAITS_FOR_ACTIV, 1, true);
}

Test(jams, a_model_that_has_emptied_is_no_jam)
{
    BEGIN(100);
    only_once(1, 2);
    RUN(top(2): term("Done"); place;);
    cr_expect(found->ending == ENDING_HORIZON && found->wait_count == 0);
}

Test(jams, a_key_that_will_open_after_the_horizon_is_no_jam)
{
    BEGIN(100);
    only_once(1, 3);
    only_once(2, 4);
    hold(3);
    RUN(top(3): key("Gate", 5); place;
        top(4): delay(500, 5); place;
        top(5): term("Done"); rels(3); place;);
    cr_expect_eq(found->ending, ENDING_HORIZON);
    expect_wait(1, 3, WAITS_FOR_KEY, 1, false);
}

Test(jams, a_service_that_outlasts_the_clock_is_no_jam)
{
    BEGIN(100);
    every(1, 1, 2);
    // clang-format off
    RUN(top(2): delay(1e10, 3); place;
        top(3): term("Done"); place;);
    // clang-format on
    cr_expect_eq(found->ending, ENDING_HORIZON);
}
