/* proc, dynam, space and continuous functions. */
#include "tests/base/scratch.h"

#include <sys/stat.h>

#include "rig.h"

TestSuite(processes, .init = rig_open, .fini = rig_close);

static double active, first_passed, second_passed;

static float react(float interval)
{
    active += interval;
    return 0;
}

static float first_world(float interval)
{
    expect_exact(timer, first_passed);
    first_passed += interval;
    return 0;
}

static float second_world(float interval)
{
    second_passed += interval;
    return 0;
}

static float open_after_three(float interval)
{
    if (timer + interval >= 3)
        rels(2);
    return 0;
}

static double along_streets(double x_from, double y_from, double x_to, double y_to)
{
    return fabs(x_to - x_from) + fabs(y_to - y_from);
}

// clang-format off

Test(processes, a_passive_process_neither_serves_nor_integrates)
{
    BEGIN(50);
    arrive(1, 2);
    arrive(0, 4);
    arrive(4, 4);
    arrive(5, 4);
    arrive(7, 5);
    arrive(8, 5);
    RUN_WITH(first_world, second_world,
        top(2): proc("Reactor", react, none, none, 10, zero, zero, 3); place;
        top(3): logged_term(); place;
        top(4): term("Pause"); passiv(2); place;
        top(5): term("Resume"); activ(2); place;);
    expect_notes("1@14");
    expect_exact(active, 10);
    expect_exact(first_passed, 50);
    expect_exact(second_passed, 50);
    expect_exact(at(2)->load, 0.2);
}

Test(processes, a_process_is_integrated_up_to_the_horizon_and_not_while_it_is_blocked)
{
    BEGIN(16);
    every(1, 1, 2);
    RUN(top(2): proc("Reactor", react, none, none, 2, zero, zero, 3); place;
        top(3): delay(13, 4); place;
        top(4): term("Done"); place;);
    expect_exact(active, 2 + 2 + 1);
}

Test(processes, a_signal_from_a_continuous_function_acts_at_the_end_of_its_interval)
{
    BEGIN(10);
    arrive(0, 2);
    every(2, 1, 4);
    hold(2);
    RUN_WITH(open_after_three, standard,
        top(2): key("Valve", 3); place;
        top(3): logged_term(); place;
        top(4): term("Tick"); place;);
    expect_notes("1@4");
}

static void run_there_and_back(int kind, pilgrim_metric *metric, double x, double y)
{
    BEGIN_IN(kind, 1e4);
    space_point(1, 0, 0);
    space_point(2, x, y);
    if (metric)
        space_metric(metric);
    arrive(0, 2)->iu1 = 2;
    arrive(0, 2)->iu1 = 1;
    RUN(top(2): queue("Calls", none, 3); sewt(t->iu1); place;
        top(3): proc("Car", dummy, 1, kind, 2, 10, zero, 4); place;
        top(4): logged_term(); cr_expect_eq(addr[3]->kx, t->tx); place;);
}

Test(processes, a_journey_on_the_plane_takes_its_length_over_the_speed_and_the_stay)
{
    run_there_and_back(plane, NULL, 30, 40);
    expect_notes("1@7 2@14");
    expect_exact(at(3)->path, 100);
    expect_exact(decart(1, 2, 4, 6), 5);
}

Test(processes, the_cosmos_uses_the_models_metric)
{
    run_there_and_back(cosmos, along_streets, 30, 40);
    expect_notes("1@9 2@18");
}

/* Krasovsky's equator has a radius of 6378.245 km. */
Test(processes, the_earth_is_measured_in_kilometres)
{
    run_there_and_back(earth, NULL, 0, 0.1);
    expect_within(at(3)->path, 2 * 637.8245, 1e-3);
    expect_within(geoway(0, 0, 0, 0.1), 637.8245, 1e-3);
}

Test(processes, points_are_read_from_the_folder_of_the_model)
{
    scratch_enter();
    cr_assert_eq(mkdir("maps", 0700), 0);
    write_file("maps/points.csv", "point,x,y\n1,0,0\n2,6,8\n");
    host.folder = "maps";
    BEGIN_IN(plane, 20);
    space_file("points.csv");
    cr_expect(remove("maps/points.csv") == 0 && remove("maps") == 0);
    scratch_leave();
    arrive(0, 2)->tx = 2;
    RUN(top(2): proc("Car", dummy, 1, plane, 0, 1, zero, 3); place;
        top(3): logged_term(); place;);
    expect_notes("1@10");
}

Test(processes, sewk_moves_a_process_without_adding_to_its_path)
{
    BEGIN_IN(plane, 5);
    space_point(1, 0, 0);
    space_point(2, 100, 0);
    space_point(3, 90, 0);
    sewk(3, 2);
    sewk(2, 3);
    arrive(0, 2)->tx = 2;
    RUN(top(2): proc("Car", dummy, 1, plane, 0, 5, zero, 3); place;
        top(3): logged_term(); place;);
    expect_notes("1@2");
    cr_expect(at(2)->path == 10 && at(3)->point == 2);
}

/* Point n lies at x = n - 50. The helicopter starts at 0, flies at 1 and stays for 2. */
static void call_from(double time, int x)
{
    space_point(x + 50, x, 0);
    arrive(time, 2)->tx = x + 50;
}

#define RUN_HELICOPTER()                                                       \
    space_point(50, 0, 0);                                                     \
    RUN(top(2): dynam("Planner", 3); place;                                    \
        top(3): proc("Helicopter", dummy, 50, plane, 2, 1, zero, 4); place;    \
        top(4): logged_term(); place;)

/* From 0, the tour -3, 2, 10 is 16 long, and the one that begins with the nearest is 20. */
Test(processes, dynam_takes_the_shortest_tour_and_not_the_nearest_point)
{
    BEGIN_IN(plane, 100);
    call_from(0, 0);
    call_from(1, 10);
    call_from(1, 2);
    call_from(1, -3);
    RUN_HELICOPTER();
    expect_notes("1@2 4@7 3@14 2@24");
    expect_exact(at(3)->path, 16);
    expect_exact(at(3)->preemptions, 0);
}

/* At time 4 it is at 4: going back to 1 first makes 3 + 19, and going on 16 + 19. */
Test(processes, dynam_turns_the_process_round_in_mid_flight)
{
    modbeg("Test", 130, 100, 1, plane, none, 3, none, 2);
    call_from(0, 20);
    call_from(4, 1);
    RUN_HELICOPTER();
    expect_notes("2@9 1@30");
    expect_exact(at(3)->path, 4 + 3 + 19);
    expect_exact(at(3)->preemptions, 1);
    expect_exact(at(3)->load, 0.3);
    expect_exact(at(2)->mean_time, (9 + 0) / 2.0);
    cr_expect(at(2)->count == 2 && at(3)->count == 2 && at(2)->left == 0 && at(3)->left == 0);
    expect_exact(at(2)->routes[0].count, 2);

    double turns[] = {0, 4, 1, 20};
    cr_assert(found->series_count == 1 && found->series->kind == SERIES_PATH && found->series->count == 4);
    for (int i = 0; i < 4; i++)
        expect_exact(found->series->points[i].x, turns[i]);
}

Test(processes, dynam_flies_on_when_turning_saves_nothing)
{
    BEGIN_IN(plane, 100);
    call_from(0, 20);
    call_from(15, 10);
    RUN_HELICOPTER();
    expect_notes("1@22 2@34");
    expect_exact(at(3)->preemptions, 0);
}

Test(processes, calls_from_one_point_are_served_in_their_order_after_a_turn)
{
    BEGIN_IN(plane, 100);
    call_from(0, 20);
    call_from(1, 20);
    call_from(4, 1);
    RUN_HELICOPTER();
    expect_notes("3@9 1@30 2@32");
}

Test(processes, the_path_includes_a_flight_that_the_horizon_cuts_short)
{
    BEGIN_IN(plane, 7);
    call_from(0, 20);
    RUN_HELICOPTER();
    expect_exact(at(3)->path, 7);
}

Test(processes, a_turn_just_after_the_warm_up_counts_only_what_follows_it)
{
    host.warmup = 2;
    BEGIN_IN(plane, 100);
    call_from(0, 20);
    call_from(4, 1);
    RUN_HELICOPTER();
    expect_exact(at(3)->path, 2 + 3 + 19);
    expect_exact(at(3)->count, at(2)->routes[0].count);
    expect_exact(at(2)->mean_time, (9 + 0) / 2.0);
}

/* The direct caller takes the helicopter to 10, from where 12 is nearer than -1. */
Test(processes, dynam_plans_from_where_another_caller_leaves_the_process)
{
    BEGIN_IN(plane, 100);
    space_point(60, 10, 0);
    arrive(0, 3)->tx = 60;
    call_from(1, -1);
    call_from(2, 12);
    RUN_HELICOPTER();
    expect_notes("1@12 3@16 2@31");
}

Test(processes, the_text_of_a_process_runs_once_for_a_transact_that_it_turns_away_from)
{
    int entries = 0;
    BEGIN_IN(plane, 100);
    space_point(50, 0, 0);
    call_from(0, 20);
    call_from(4, 1);
    // clang-format off
    RUN(top(2): dynam("Calls", 3); place;
        top(3): proc("Helicopter", dummy, 50, plane, 2, 1, zero, 4); clcode entries++; place;
        top(4): term("Done"); place;);
    // clang-format on
    expect_exact(at(3)->preemptions, 1);
    cr_expect_eq(entries, 2);
}
