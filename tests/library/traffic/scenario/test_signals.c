/* Programs, and their detectors as SUMO's documentation places them. */
#include "tests/library/traffic/scenario/town.h"

TestSuite(signals, .init = town_enter, .fini = town_leave);

/* Each arm of two lanes has four links: right, straight, straight and left. */
static const traffic_phase_spec two_stages[] = {
    {"rrrrGGGgrrrrGGGg", .duration = 30, .min_duration = 20, .max_duration = 50},
    {"rrrryyyGrrrryyyG", .duration = 4},
    {"GGGgrrrrGGGgrrrr", .duration = 30, .min_duration = 3.8},
};

static traffic_signal_spec add_light(void)
{
    town_add_crossing("traffic_light", 2);
    return (traffic_signal_spec){.id = "c", .phases = two_stages, .phase_count = 3};
}

static bool is_prolonged_by(const phase *shown, const char *lane_id)
{
    for (int i = 0; i < shown->detector_count; i++)
        if (shown->detectors[i]->lane == town_lane(lane_id))
            return true;
    return false;
}

Test(signals, a_static_program_has_fixed_durations_and_links_count_by_edge_and_lane)
{
    traffic_signal_spec light = add_light();
    traffic_add_signal(town, &light);
    town_finish();

    const signal_plan *plan = town->signals;
    cr_expect(plan->link_count == 16 && town->detector_count == 0);
    cr_expect(plan->phases[0].min_duration == 30 && plan->phases[0].max_duration == 30);
    cr_expect(plan->phases[0].next[0] == 1 && plan->phases[2].next[0] == 0);
    cr_expect(town_link("ec_0", "cn_0")->signal == 0 && town_link("ec_0", "cn_0")->signal_index == 4);
    cr_expect_eq(town_link("sc_1", "cw_1")->signal_index, 11);
    cr_expect(town_link("wc_0", "ce_0")->state == 'O' && town_link("sc_0", "cn_0")->state == 'o');
}

Test(signals, the_last_program_runs_and_one_without_phases_moves_an_offset)
{
    traffic_signal_spec light = add_light();
    traffic_add_signal(town, &light);
    light.program = "evening";
    light.phase_count = 2;
    traffic_add_signal(town, &light);
    traffic_add_signal(town, &(traffic_signal_spec){"c", "evening", .offset = 7});
    traffic_add_signal(town, &(traffic_signal_spec){"c", "0", .offset = 9});
    town_finish();
    cr_expect(town->signal_count == 1 && town->signals->phase_count == 2 && town->signals->offset == 7);
}

Test(signals, a_left_turn_keeps_its_waiting_point_only_while_the_side_road_is_held)
{
    traffic_signal_spec light = add_light();
    traffic_add_signal(town, &light);
    town_finish();
    const lane_link *left = town_link("sc_1", "cw_1");
    cr_expect_eq(left->waiting_point, conflict_between(left, town_link("nc_1", "cs_1"))->start);
    cr_expect_null(priority_of(left, town_link("wc_0", "ce_0")));

    town_clear();
    light = add_light();
    traffic_add_signal(town, &light);
    traffic_add_signal(town, &(traffic_signal_spec){"c", .program = "off"});
    town_finish();
    left = town_link("sc_1", "cw_1");
    cr_expect(town->signals->phase_count == 0 && town->signals->link_count == 16);
    cr_expect(priority_of(left, town_link("wc_0", "ce_0")));
    cr_expect_leq(left->waiting_point, conflict_between(left, town_link("wc_0", "ce_0"))->start);
}

Test(signals, detectors_lie_two_seconds_back_or_as_far_as_the_shortest_green_clears)
{
    traffic_signal_spec light = add_light();
    light.is_actuated = true;
    traffic_add_signal(town, &light);
    traffic_add_detector(town, &(traffic_detector_spec){"loop", "wc_0", .position = -5});
    town_finish();

    const lane *west = town_lane("wc_0");
    cr_assert_eq(west->detector_count, 2);
    expect_near(west->length - west->detectors[0]->position, 2 * 13.89, 1e-9);
    expect_near(west->length - west->detectors[1]->position, 5, 1e-9);
    cr_expect(!west->detectors[0]->id && west->detectors[1]->number == 0);
    expect_near(town_lane("nc_0")->length - town_lane("nc_0")->detectors[0]->position, (2 + 0.5) * 7.5, 1e-9);

    const phase *phases = town->signals->phases;
    cr_expect(phases[0].min_duration == 20 && phases[0].max_duration == 50 && phases[2].max_duration == 2147483);
    cr_expect(is_prolonged_by(&phases[0], "wc_0") && !is_prolonged_by(&phases[0], "nc_0"));
    cr_expect_not(is_prolonged_by(&phases[0], "wc_1"), "its left turn has a phase of its own");
    cr_expect(is_prolonged_by(&phases[2], "nc_1"), "its left turn has none");
    cr_expect_eq(phases[1].detector_count, 0);
}

Test(signals, the_detector_of_a_short_lane_lies_on_the_only_lane_before_it)
{
    town_add_junction("a", NULL, 0, 0);
    town_add_junction("b", NULL, 100, 0);
    town_add_junction("c", "traffic_light", 108, 0);
    town_add_junction("d", NULL, 200, 0);
    traffic_add_edge(town, &(traffic_edge_spec){"ab", "a", "b", .speed = 10});
    traffic_add_edge(town, &(traffic_edge_spec){"bc", "b", "c", .speed = 10});
    traffic_add_edge(town, &(traffic_edge_spec){"cd", "c", "d", .speed = 10});
    const traffic_phase_spec green = {"G", .duration = 30, .min_duration = 10};
    traffic_add_signal(town, &(traffic_signal_spec){"c", .phases = &green, .phase_count = 1, .is_actuated = true});
    town_finish();

    cr_assert_eq(town->detector_count, 1);
    cr_expect_eq(town->detectors->lane, town_lane("ab_0"));
    expect_near(town->detectors->position, 108 - 20, 1e-9);
}
