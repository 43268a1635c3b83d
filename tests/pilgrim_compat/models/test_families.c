/* creat, delet and freed. */
#include "rig.h"

TestSuite(families, .init = rig_open, .fini = rig_close);

// clang-format off

static pilgrim_transact run_brood(int heritage)
{
    pilgrim_transact child = {0};
    BEGIN(100);
    *arrive(4, 2) = (pilgrim_transact){.pr = 3, .ft = 1, .tx = 6, .iu3 = 8, .ru2 = 0.5};
    RUN(top(2): creat("Split", 7, 3, heritage, 3, 5); place;
        top(3): delay(1, 4); place;
        top(4): logged_term(); child = *t; place;
        top(5): term("Parent"); cr_expect(t->ft == 1 && timer == 4); place;);
    expect_notes("0@5 0@6 0@7");
    cr_expect(at(5)->count == 1 && at(2)->point == 6 && at(2)->left == 0 && child.ft == 7);
    return child;
}

Test(families, copy_gives_children_the_fields_and_age_of_the_parent)
{
    pilgrim_transact child = run_brood(copy);
    cr_expect(child.pr == 3 && child.tx == 6 && child.iu3 == 8 && child.ru2 == 0.5);
    expect_exact(at(4)->mean_time, 6);
}

Test(families, without_copy_children_are_blank_and_newly_born)
{
    pilgrim_transact child = run_brood(none);
    cr_expect(child.pr == 0 && child.tx == 0 && child.iu3 == 0 && child.ru2 == 0);
    expect_exact(at(4)->mean_time, 2);
}

Test(families, a_brood_of_none_passes_the_parent_alone)
{
    BEGIN(10);
    arrive(1, 2);
    RUN(top(2): creat("Barren", 1, 0, copy, 3, 3); place;
        top(3): logged_term(); place;);
    expect_notes("1@1");
}

Test(families, a_large_brood_at_one_instant_is_no_livelock)
{
    BEGIN(1);
    every(10, 1, 2);
    RUN(top(2): creat("Burst", 1, 200000, none, 3, 3); place;
        top(3): term("Done"); place;);
    cr_expect(found->ending == ENDING_HORIZON && at(3)->count == 200001 && found->created == 200001);
}

Test(families, an_absorber_waits_for_its_count_from_the_whole_range)
{
    BEGIN(100);
    arrive(1, 2)->ft = 4;
    arrive(2, 2)->ft = 9;
    arrive(3, 2)->ft = 9;
    arrive(5, 2)->ft = 6;
    arrive(7, 2)->ft = 5;
    *arrive(11, 2) = (pilgrim_transact){.ft = 4, .tx = 3};
    RUN(top(2): delet("Join", 4, 6, 9, 2, 3); place;
        top(3): logged_term(); place;);
    expect_notes("2@5 3@11");
    expect_exact(at(2)->destroyed, 4);
    expect_exact(at(2)->mean_time, (2 + 5 + 7 + 11) / 4.0);
    expect_exact(at(2)->point, 3);
}

Test(families, one_family_can_be_gathered_into_batches)
{
    BEGIN(100);
    for (int i = 1; i <= 7; i++)
        arrive(i, 2);
    RUN(top(2): delet("Batch", 0, 0, 0, 2, 3); place;
        top(3): logged_term(); place;);
    expect_notes("1@3 4@6");
    cr_expect_not_null(wait_of(2, 0, WAITS_FOR_FAMILY));
}

Test(families, freed_lets_the_absorber_go_and_the_next_begin_afresh)
{
    BEGIN(100);
    arrive(0, 4);
    arrive(1, 2);
    arrive(2, 2);
    arrive(3, 2)->ft = 1;
    arrive(4, 4);
    arrive(5, 2)->ft = 1;
    arrive(6, 2)->ft = 1;
    RUN(top(2): delet("Join", 1, 1, 0, 2, 3); place;
        top(3): logged_term(); place;
        top(4): term("Impatience"); freed(2); place;);
    expect_notes("2@4 3@6");
    expect_exact(at(2)->count, 2 + 3 + 2);
    expect_exact(at(2)->mean_time, (3 + 5 + 6 + 0 + 0) / 5.0);
    expect_exact(at(2)->destroyed, 3);
}
