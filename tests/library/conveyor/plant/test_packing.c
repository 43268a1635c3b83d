/* Loads that share a conveyor: behind each other, side by side, and tied by its lines. */
#include "rig.h"

TestSuite(packing, .init = open_layout, .fini = close_rig);

Test(packing, rollers_accumulate_loads_a_gap_apart)
{
    SOURCE("in", .load = ONE("box"));
    ROLLER("queue", .length = 10, .speed = 1, .accel = 0.5, .gap = 0.2);
    SINK("out", .time = rouse_fixed(1e6));
    FLOW("in", "queue", "out");
    start();
    run_until(500);

    /* Front edges stand at 10, 9.3, ... 0.2 m. */
    cr_expect_eq(totals().delivered, 1);
    cr_assert_eq(totals().in_system, 15);
    for (int place = 0; place < 15; place++)
        EXPECT_CLOSE(load_at(2 + place, 500).position, 10 - 0.7 * place);
}

static void three_loads_meet_a_slow_sink(int (*add)(conveyor_layout *, const conveyor_spec *))
{
    SOURCE("in", BOXES(3, 0, 3));
    add(layout, &(conveyor_spec){.id = "line", .length = 10, .speed = 1});
    SINK("out", .time = rouse_fixed(10));
    FLOW("in", "line", "out");
    run_to_end();
    EXPECT_CLOSE(entry_time(2, "out"), 20);
    EXPECT_CLOSE(entry_time(3, "out"), 30);
}

Test(packing, a_belt_stops_all_its_loads_with_the_first)
{
    three_loads_meet_a_slow_sink(conveyor_add_belt);
    EXPECT_CLOSE(load_at(3, 18).position, 7);
    EXPECT_CLOSE(load_at(3, 22).position, 9);
}

Test(packing, rollers_let_a_load_close_up)
{
    three_loads_meet_a_slow_sink(conveyor_add_roller);
    EXPECT_CLOSE(load_at(3, 18).position, 9.5);
}

Test(packing, loads_ride_as_many_abreast_as_their_width_allows)
{
    const struct {
        double width;
        int lines, abreast;
    } cases[] = {{0.7, 1, 4}, {0.71, 2, 2}, {2.1, 3, 1}, {2.8, 4, 1}};
    for (int i = 0; i < 4; i++) {
        close_rig();
        open_layout();
        add_load("stack", 1, cases[i].width);
        SOURCE("in", .load = ONE("stack"), ARRIVALS(8, 0, 0));
        BELT("belt", .length = 10, .speed = 0.5, .lines = 4, .line_width = 0.7, .gap = 0.25);
        SINK("out");
        FLOW("in", "belt", "out");
        run_to_end();

        for (int load = 0; load < 8; load++) {
            int row = load / cases[i].abreast;
            EXPECT_CLOSE(entry_time(load + 1, "out"), 20 + 2.5 * row);
            cr_expect_eq(load_at(load + 1, 19).line, 1 + load % cases[i].abreast * cases[i].lines);
            cr_expect_eq(load_at(load + 1, 19).lines, cases[i].lines);
        }
    }
}

/* A box on line 1 stops at the end of a belt. Returns how far a box on line 2, which came 4 s later, gets. */
static double reach_of_neighbour(bool with_wide_load)
{
    close_rig();
    open_layout();
    add_load("wide", 0.5, 1.2);
    SOURCE("occupier", BOXES(1, 0, 1));
    SOURCE("leader", BOXES(1, 1, 1));
    SOURCE("tie", .load = ONE("wide"), ARRIVALS(with_wide_load, 3, 1));
    SOURCE("pair", BOXES(2, 5, 0));
    BELT("belt", .length = 10, .speed = 1, .lines = 2, .line_width = 0.7);
    SINK("out", .time = rouse_fixed(100));
    FLOW("occupier", "out");
    FLOW("leader", "belt", "out");
    FLOW("tie", "belt");
    FLOW("pair", "belt");
    run_to_end();
    rouse_piece neighbour = load_at(4 + with_wide_load, 50);
    cr_expect_eq(neighbour.line, 2);
    return neighbour.position;
}

Test(packing, lines_run_on_their_own_until_a_wide_load_ties_them)
{
    double untied = reach_of_neighbour(false);
    double tied = reach_of_neighbour(true);
    EXPECT_CLOSE(untied, 10);
    EXPECT_CLOSE(tied, 6);
}

Test(packing, a_link_shifts_the_line_numbers)
{
    SOURCE("in", BOXES(2, 0, 0));
    ROLLER("a", .length = 4, .speed = 1, .lines = 2);
    ROLLER("b", .length = 4, .speed = 1, .lines = 4);
    ROLLER("c", .length = 4, .speed = 1, .lines = 4);
    SINK("out");
    FLOW("in", "a");
    LINK("a", "b", .shift = 2);
    FLOW("b", "c", "out");
    run_to_end();
    for (int load = 1; load <= 2; load++) {
        cr_expect_eq(load_at(load, 2).line, load);
        cr_expect_eq(load_at(load, 6).line, load + 2);
        cr_expect_eq(load_at(load, 10).line, load + 2);
    }
}

Test(packing, a_source_uses_only_lines_that_lead_on)
{
    SOURCE("in", BOXES(3, 0, 0));
    ROLLER("a", .length = 4, .speed = 1, .lines = 3);
    ROLLER("b", .length = 4, .speed = 1);
    SINK("out");
    FLOW("in", "a");
    LINK("a", "b", .shift = -1);
    FLOW("b", "out");
    run_to_end();
    for (int load = 1; load <= 3; load++)
        cr_expect_eq(load_at(load, 3).line, 2);
    EXPECT_CLOSE(entry_time(3, "out"), 9);
}

static void two_loads_enter_a_store(double overlap)
{
    SOURCE("in", BOXES(2, 0, 60), .to = ONE("store"));
    BELT("feed", .length = 4, .speed = 0.5, .accel = 0.25, .gap = 0.3);
    BELT("store", .length = 10, .speed = 0.5, .accel = 0.25, .gap = 0.3, .overlap = overlap, .store = true);
    FLOW("in", "feed", "store");
    run_to_end();
    EXPECT_CLOSE(load_at(1, 59).position, 0.5 + 0.3 + overlap);
    EXPECT_CLOSE(load_at(2, 500).position, 0.5 + 0.3 + overlap);
    EXPECT_CLOSE(load_at(1, 500).position, 2 * (0.5 + 0.3) + overlap);
}

Test(packing, stored_loads_pack_a_gap_apart)
{
    two_loads_enter_a_store(0);
}

Test(packing, a_load_creeps_onto_a_standing_belt_before_both_move)
{
    two_loads_enter_a_store(0.1);
    cr_expect(stood_at(2, "store", 0.1));
    EXPECT_CLOSE(load_at(1, entry_time(2, "store")).speed, 0);
}
