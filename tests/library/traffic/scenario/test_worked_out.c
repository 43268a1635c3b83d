/* Shapes, connections and right of way for networks that give none. */
#include "tests/library/traffic/scenario/town.h"

#include <math.h>

TestSuite(worked_out, .init = town_enter, .fini = town_leave);

static void finish_crossing(const char *type, int lane_count)
{
    town_clear();
    town_add_crossing(type, lane_count);
    town_finish();
}

Test(worked_out, lanes_lie_to_the_right_and_end_a_kerb_radius_clear_of_the_other_road)
{
    finish_crossing(NULL, 2);
    const lane *kerb = town_lane("wc_0");
    expect_near(kerb->outline.points[0].x, -100, 1e-9);
    expect_near(kerb->outline.points[1].x, -(2 * 3.2 + 4), 1e-9);
    expect_near(kerb->outline.points[1].y, -4.8, 1e-9);
    expect_near(town_lane("wc_1")->outline.points[1].y, -1.6, 1e-9);
    expect_near(kerb->length, 89.6, 1e-9);
    expect_near(kerb->speed, 13.89, 0);
}

Test(worked_out, an_edge_goes_right_from_the_kerb_straight_from_each_lane_and_left_from_the_outermost)
{
    finish_crossing(NULL, 2);
    const char *const expected[][3] = {
        {"wc_0", "cs_0", "r"}, {"wc_0", "ce_0", "s"}, {"wc_1", "ce_1", "s"}, {"wc_1", "cn_1", "l"}};
    cr_assert_eq(town->link_count, 16);
    for (int i = 0; i < 4; i++) {
        const lane_link *link = town_link(expected[i][0], expected[i][1]);
        cr_expect_eq(link->number, 12 + i);
        cr_expect_eq(link->direction, expected[i][2][0]);
    }
    cr_expect_eq(town_lane("ce_0")->entry_count, 2);
}

Test(worked_out, a_turn_is_a_quarter_circle_at_the_speed_that_its_radius_allows)
{
    finish_crossing(NULL, 1);
    const lane *right = town_link("wc_0", "cs_0")->way;
    expect_near(right->length, 5.6 * M_PI / 2, 0.02);
    expect_near(town_link("wc_0", "cn_0")->way->length, 8.8 * M_PI / 2, 0.03);
    expect_near(town_link("wc_0", "ce_0")->way->length, 14.4, 1e-9);
    expect_near(town_link("wc_0", "ce_0")->way->speed, 13.89, 0);
    expect_near(right->speed, 6.51, 0.1); /* as netconvert gives this turn */
}

Test(worked_out, splitting_an_edge_adds_no_length_and_no_hindrance)
{
    town_add_junction("a", NULL, 0, 0);
    town_add_junction("b", NULL, 30, 40);
    town_add_junction("c", NULL, 60, 80);
    traffic_add_edge(town, &(traffic_edge_spec){"ab", "a", "b", .lane_count = 2});
    traffic_add_edge(town, &(traffic_edge_spec){"bc", "b", "c", .lane_count = 2});
    town_finish();
    const lane_link *link = town_link("ab_1", "bc_1");
    expect_near(link->from->length + link->to->length, 100, 1e-9);
    cr_expect(link->way->length == 0 && link->conflict_count == 0);
}

Test(worked_out, the_minor_road_gives_way_and_so_does_a_left_turn_to_what_is_oncoming)
{
    finish_crossing(NULL, 1);
    const lane_link *major = town_link("wc_0", "ce_0");
    const lane_link *major_left = town_link("ec_0", "cs_0");
    const lane_link *minor = town_link("sc_0", "cn_0");
    const lane_link *minor_left = town_link("nc_0", "ce_0");
    cr_expect(major->state == 'M' && major->gives_way_count == 0);
    cr_expect(minor->state == 'm' && priority_of(minor, major) && priority_of(minor, major_left));
    cr_expect(priority_of(minor_left, minor) && priority_of(minor_left, minor)->is_oncoming);
    cr_expect_eq(minor_left->waiting_point, 0);
    cr_assert(priority_of(major_left, major));
    cr_expect_gt(major_left->waiting_point, 0);
    cr_expect_eq(major_left->waiting_point, conflict_between(major_left, major)->start);
    cr_expect_eq(minor->visibility, 4.5);
}

Test(worked_out, between_equals_the_side_that_the_type_names_goes_first)
{
    finish_crossing("right_before_left", 1);
    cr_expect(priority_of(town_link("wc_0", "ce_0"), town_link("sc_0", "cn_0")));
    cr_expect_null(priority_of(town_link("wc_0", "ce_0"), town_link("nc_0", "cs_0")));
    cr_expect(town_link("wc_0", "ce_0")->state == '=' && town_link("wc_0", "cs_0")->state == 'M');

    finish_crossing("left_before_right", 1);
    cr_expect_null(priority_of(town_link("wc_0", "ce_0"), town_link("sc_0", "cn_0")));
    cr_expect(priority_of(town_link("wc_0", "ce_0"), town_link("nc_0", "cs_0")));
}

Test(worked_out, stop_signs_stand_on_the_minor_road_or_on_all)
{
    finish_crossing("priority_stop", 1);
    cr_expect(town_link("sc_0", "ce_0")->state == 's' && town_link("wc_0", "ce_0")->state == 'M');
    cr_expect_eq(town_link("wc_0", "cn_0")->state, 'm');

    finish_crossing("allway_stop", 1);
    for (int number = 0; number < town->link_count; number++)
        cr_expect_eq(town->links[number].state, 'w');
}

static void add_merge(const char *type)
{
    town_add_junction("a", NULL, -100, 0);
    town_add_junction("b", NULL, -100, -60);
    town_add_junction("c", type, 0, 0);
    town_add_junction("d", NULL, 100, 0);
    traffic_add_edge(town, &(traffic_edge_spec){"ac", "a", "c", .priority = 1});
    traffic_add_edge(town, &(traffic_edge_spec){"bc", "b", "c", .priority = 2});
    traffic_add_edge(town, &(traffic_edge_spec){"cd", "c", "d", .priority = 1});
}

Test(worked_out, at_a_zipper_both_give_way_and_see_far)
{
    add_merge("zipper");
    town_finish();
    const lane_link *one = town_link("ac_0", "cd_0");
    const lane_link *other = town_link("bc_0", "cd_0");
    cr_expect(one->state == 'Z' && other->state == 'Z' && one->visibility == 100);
    cr_expect(priority_of(one, other) && priority_of(other, one));
}

Test(worked_out, who_enters_a_roundabout_gives_way_whatever_the_priorities)
{
    add_merge(NULL);
    traffic_add_roundabout(town, &(traffic_roundabout_spec){.edges = TRAFFIC_NAMES("ac", "cd")});
    town_finish();
    cr_expect(town_link("ac_0", "cd_0")->state == 'M' && town_link("bc_0", "cd_0")->state == 'm');
    cr_expect(town_lane("ac_0")->edge->is_in_roundabout && !town_lane("bc_0")->edge->is_in_roundabout);
}

Test(worked_out, parts_are_found_by_id_and_back)
{
    finish_crossing(NULL, 1);
    for (traffic_part part = TRAFFIC_EDGE; part <= TRAFFIC_LINK; part++) {
        int count = traffic_part_count(town, part);
        cr_expect_eq(count, ((int[]){8, 20, 5, 12})[part]);
        for (int number = 0; number < count; number++)
            cr_expect_eq(traffic_find(town, part, traffic_id(town, part, number)), number);
        cr_expect(traffic_find(town, part, "absent") == -1 && !traffic_id(town, part, count));
    }

    traffic_link_facts link = traffic_describe_link(town, traffic_find_link(town, "wc_0", "cn_0"));
    cr_expect_str_eq(traffic_id(town, TRAFFIC_LANE, link.to), "cn_0");
    cr_expect(link.signal == -1 && link.direction == 'l' && traffic_describe_lane(town, link.way).edge == -1);
    cr_expect_eq(traffic_find_link(town, "wc_0", "cw_0"), -1);
}
