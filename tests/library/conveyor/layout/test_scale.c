/* Large layouts. Tables that grew with the square of the size would pass the builder's limit here. */
#include "inspect.h"

TestSuite(scale, .init = open_layout, .fini = close_layout);

static void add_line(int conveyors)
{
    for (int i = 0; i < conveyors; i++) {
        ROLLER(numbered("c", i), .length = 10, .speed = 2, .lines = 4);
        if (i > 0)
            FLOW(numbered("c", i - 1), numbered("c", i));
    }
}

Test(scale, a_line_of_100000_conveyors)
{
    add_line(100000);
    SOURCE("in", .load = ONE("box"));
    SINK("out");
    FLOW("in", "c0");
    FLOW("c99999", "out");
    finish();
    cr_expect_eq(time_left_at(journey_from("in", 0)->first_stages[0], "c0", 3), 500000);
}

Test(scale, independent_lines_each_have_their_own_routes)
{
    enum {
        LINES = 10000
    };
    for (int i = 0; i < LINES; i++)
        SOURCE(numbered("in", i), .load = ONE("box"), .to = ONE(numbered("out", i)));
    for (int i = 0; i < LINES; i++) {
        STATION(numbered("test", i), .branch = ONE(numbered("c", i)));
        ROLLER(numbered("c", i), .length = i + 1, .speed = 1, .lines = 1 + i % 4);
        SINK(numbered("out", i));
        FLOW(numbered("in", i), numbered("test", i), numbered("c", i), numbered("out", i));
    }
    finish();

    for (int i = 0; i < LINES; i++) {
        const stage *way = journey_from(numbered("in", i), 0)->first_stages[0];
        const stage *detour = way->detours[plan_of(numbered("test", i))->machine.first_branch];
        cr_assert_eq(time_left_at(way, numbered("c", i), i % 4), i + 1);
        cr_assert_eq(time_left_at(detour, numbered("c", i), 0), i + 1);
        cr_assert_eq(detour->next, way);
    }
}

Test(scale, too_many_tables_are_refused_with_the_limit)
{
    add_line(4000);
    for (int i = 0; i < 4000; i++) {
        SOURCE(numbered("in", i), .load = ONE("box"), .to = ONE(numbered("out", i)));
        SINK(numbered("out", i));
        FLOW(numbered("in", i), numbered("c", i), numbered("out", i));
    }
    REFUSED(LAYOUT, 0, NULL, "limit of 64000000");
}

Test(scale, too_many_width_classes_are_refused_with_the_limit)
{
    conveyor_add_load(layout, &(conveyor_load_spec){"any", rouse_fixed(1), rouse_uniform(0.1, 9), rouse_fixed(1)});
    for (int i = 0; i < 70; i++)
        BELT(numbered("c", i), .length = 1, .speed = 1, .line_width = 1 + i * 0.001);
    REFUSED(LOAD, 1, "width", "limit of 64");
}
