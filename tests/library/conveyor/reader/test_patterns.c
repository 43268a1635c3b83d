#include "tests/library/conveyor/reader/sample.h"

TestSuite(patterns, .init = scratch_enter, .fini = sample_leave);

/* Rollers with the ids `a` and `b`, then `flow`. */
static const char *rollers(const char *a, const char *b, const char *flow)
{
    static const char form[] = "types: {r: {kind: roller, length: 1 m, speed: 1 m/s}}\n"
                               "equipment:\n"
                               "  - {id: \"$A\", type: r}\n"
                               "  - {id: \"$B\", type: r}\n"
                               "flow:\n"
                               "  - $F\n";
    return replaced(replaced(replaced(form, "$A", a), "$B", b), "$F", flow);
}

static void expect_links(const char *a, const char *b, const char *flow, const char *links)
{
    cr_expect_str_eq(links_of(read_text(rollers(a, b, flow))), links);
}

Test(patterns, stars_join_all_to_all_and_i_joins_pairs)
{
    expect_links("a[1..2]", "b[1..2]", "a[*] -> b[*]", "a1>b1 a1>b2 a2>b1 a2>b2 ");
    expect_links("a[1..2]", "b[1..2]", "a[i] -> b[i]", "a1>b1 a2>b2 ");
    expect_links("a[1..2]", "b", "a[i] -> b", "a1>b a2>b ");
}

Test(patterns, an_offset_makes_a_row)
{
    expect_links("a[1..3]", "b", "a[i] -> a[i+1]", "a1>a2 a2>a3 ");
    expect_links("a[1..3]", "b", "a[i] -> a[i - 2]", "a3>a1 ");
}

Test(patterns, a_range_selects_part_of_a_family)
{
    expect_links("a[1..4]", "b[1..4]", "a[2..3] -> b[4]", "a2>b4 a3>b4 ");
}

Test(patterns, numbers_may_be_padded_and_stand_inside_an_id)
{
    expect_links("a[09..10].in", "b[9..10]", "a[i].in -> b[i]", "a09.in>b9 a10.in>b10 ");
}

Test(patterns, a_family_takes_in_ids_that_are_written_out_but_not_other_ranges)
{
    expect_links("a[1..2]", "a3", "a[i] -> a[i+1]", "a1>a2 a2>a3 ");
    expect_links("a[1..2]", "a1[1..1]", "a[*] -> a11", "a1>a11 a2>a11 ");
}

Test(patterns, other_brackets_are_part_of_a_name)
{
    expect_links("a[east]", "b", "a[east] -> b", "a[east]>b ");
}

Test(patterns, chains_may_share_a_link)
{
    expect_links("a", "b[1..2]", "a -> b1 -> b2\n  - b1 -> b2", "a>b1 b1>b2 ");
}

Test(patterns, i_in_a_key_is_the_number_of_its_owner)
{
    const char *text = replaced(replaced(sample, "id: in,", "id: \"in[1..3]\","), "to: out", "via: \"lane[i]\"");
    const conveyor_layout *layout = read_text(replaced(text, "- in ->", "- in[*] ->"));
    const journey *second = &plan_of(layout, "in2")->source.destinations[0].by_class[0];
    cr_expect_eq(second->first_stages[0]->goal, conveyor_find(layout, "lane2"));
}

Test(patterns, one_that_does_not_fit_is_refused)
{
    expect_refused(rollers("a[1..3]", "b[1..2]", "a[i] -> b[i]"), "6:13", "'a3' has no partner");
    expect_refused(rollers("a[1..2]", "b[1..3]", "a[i] -> b[i]"), "6:13", "'b3' has no partner");
    expect_refused(rollers("a[1..3]", "b", "a[i] -> a[i+3]"), "6:13", "no two numbers");
    expect_refused(rollers("a[1..3]", "b", "b -> a[i+1]"), "6:10", "both sides");
    expect_refused(rollers("a[1..3]", "b", "b -> a[2..4]"), "6:10", "number 4");
    expect_refused(rollers("a[1..3]", "b", "b -> a"), "6:10", "all of 'a[*]'");
    expect_refused(rollers("a[3..1]", "b", "b -> a1"), "3:10", "backwards");
    expect_refused(rollers("a[1-3]", "b", "b -> a1"), "3:10", "not understood");
    expect_refused(rollers("a[1..2][1..2]", "b", "b -> a11"), "3:10", "one pair");
    expect_refused(rollers("a[*]", "b", "b -> a1"), "3:10", "how many");
    expect_refused(rollers("a[1..3]", "a2", "a1 -> a2"), "4:10", "duplicate id 'a2', first given on line 3");
}

Test(patterns, a_hundred_thousand_conveyors_are_read)
{
    const conveyor_layout *layout = read_text(rollers("a[1..100000]", "b", "a[i] -> a[i+1]"));
    cr_expect(layout->equipment_count == 100001 && layout->link_count == 99999);
}

Test(patterns, sizes_past_a_limit_are_refused_by_its_name)
{
    expect_refused(rollers("a[1..4000000000]", "b", "b -> a1"), "3:10", "limit of 1,000,000 pieces");
    expect_refused(rollers("a[1..99999999999999999999]", "b", "b -> a1"), "3:10", "limit of 15 digits");
    expect_refused(rollers("a[1..2000]", "b[1..2000]", "a[*] -> b[*]"), "6:13", "limit of 2,000,000 links");
}
