/* Long runs against queueing theory. Each margin is about four standard errors. */
#include "rig.h"

TestSuite(theory, .init = rig_open, .fini = rig_close);

// clang-format off

static void run_station(double customers, double rate, int channels, int law, double first, double second, double third)
{
    BEGIN(customers / rate);
    ag("Arrivals", 1, none, expo, 1 / rate, zero, zero, 2);
    RUN(top(2): queue("Queue", none, 3); place;
        top(3): serv("Server", channels, none, law, first, second, third, 4); place;
        top(4): term("Done"); place;);
    cr_expect_eq(found->ending, ENDING_HORIZON, "%s", found->error);
}

Test(theory, mm1_has_an_exponential_life)
{
    run_station(2e5, 0.5, 1, expo, 1, zero, zero);
    expect_near(at(1)->mean_time, 2, 0.01);
    expect_near(at(1)->cv2, 1, 0.03);
    expect_near(at(2)->mean_time, 1, 0.05);
    expect_near(at(2)->mean_present, 0.5, 0.05);
    expect_near(at(3)->load, 0.5, 0.015);
    expect_near(at(4)->mean_time, 2, 0.03);
    expect_near(at(4)->cv2, 1, 0.06);
}

Test(theory, mm3_waits_as_erlang_says)
{
    run_station(3e5, 0.2, 3, expo, 10, zero, zero);
    expect_near(at(2)->mean_time, 40.0 / 9, 0.07);
    expect_near(at(3)->load, 2.0 / 3, 0.01);
    expect_exact(at(3)->most_present, 3);
}

/* Pollaczek and Khinchine, at half load. */
static void expect_mg1(int law, double first, double second, double third, double mean, double variance)
{
    run_station(1.5e5, 0.5 / mean, 1, law, first, second, third);
    double cv2 = variance / (mean * mean);
    expect_near(at(3)->mean_time, mean, 0.006);
    expect_near(at(3)->cv2, cv2, 0.025);
    expect_near(at(2)->mean_time, mean * (1 + cv2) / 2, 0.045);
}

Test(theory, mg1_with_a_constant_time) { expect_mg1(none, 2, zero, zero, 2, 0); }
Test(theory, mg1_with_unif_about_its_mean) { expect_mg1(unif, 4, 3, zero, 4, 3); }
Test(theory, mg1_with_norm) { expect_mg1(norm, 10, 2, zero, 10, 4); }
Test(theory, mg1_with_erln_of_stages) { expect_mg1(erln, 0.5, 4, zero, 2, 1); }
Test(theory, mg1_with_erln_of_a_fraction_of_stages) { expect_mg1(erln, 0.8, 2.5, zero, 2, 1.6); }
Test(theory, mg1_with_erln_of_less_than_a_stage) { expect_mg1(erln, 2.5, 0.8, zero, 2, 5); }
Test(theory, mg1_with_the_triangle_of_beta) { expect_mg1(beta, 1, 2, 6, 3, 21.0 / 18); }

Test(theory, a_negative_normal_time_is_drawn_again)
{
    run_station(5e4, 0.1, 9, norm, 0, 1, zero);
    expect_near(at(3)->mean_time, sqrt(2 / M_PI), 0.015);
}

/* Two classes at the same rate: the high takes 1, and the low 2. */
static void run_two_classes(double rate, int discipline, int restart)
{
    BEGIN(1.5e5 / rate);
    ag("High", 1, 2, expo, 1 / rate, zero, zero, 3);
    ag("Low", 2, 1, expo, 1 / rate, zero, zero, 3);
    RUN(top(3): queue("Queue", prty, 4); t->ga = restart; place;
        top(4): serv("Server", 1, discipline, none, t->pr == 2 ? 1 : 2, zero, zero, t->pr == 2 ? 5 : 6); place;
        top(5): term("High"); place;
        top(6): term("Low"); place;);
}

Test(theory, priority_without_preemption_follows_cobham)
{
    run_two_classes(0.25, none, none);
    expect_near(at(5)->mean_time, 11.0 / 6, 0.01);
    expect_near(at(6)->mean_time, 16.0 / 3, 0.04);
}

Test(theory, preemptive_resume_hides_the_low_class_from_the_high)
{
    run_two_classes(0.25, PILGRIM_ABS, none);
    expect_near(at(5)->mean_time, 7.0 / 6, 0.01);
    expect_near(at(6)->mean_time, 6, 0.04);
    expect_near(at(4)->load, 0.75, 0.01);
    expect_near(at(4)->preemptions / (double)at(6)->count, 0.25 * 2, 0.02);
}

/* A low service needs a gap of 2 between high arrivals: it takes e^(2 rate) tries, and (e^(2 rate) - 1) / rate. */
Test(theory, preemptive_repeat_wastes_the_broken_services)
{
    double rate = 0.2;
    run_two_classes(rate, PILGRIM_ABS, again);
    expect_near(at(5)->mean_time, 1 + rate / (2 * (1 - rate)), 0.01);
    expect_near(at(4)->preemptions / (double)at(6)->count, expm1(2 * rate), 0.02);
    expect_near(at(4)->load, rate + expm1(2 * rate), 0.01);
}

Test(theory, the_closed_repair_shop_has_the_throughput_of_its_markov_chain)
{
    BEGIN(2e4);
    only_once(1, 2);
    RUN(top(2): creat("Charge", 1, 22, none, 3, 6); place;
        top(3): serv("Working", 22, none, expo, 2, zero, zero, 4); place;
        top(4): queue("Broken", none, 5); place;
        top(5): serv("Repair", 2, none, expo, 0.2, zero, zero, 3); place;
        top(6): term("Start"); place;);
    cr_expect_eq(found->ending, ENDING_HORIZON);
    expect_near(at(5)->count / 2e4, 8.816113, 0.01);
    expect_near(at(4)->mean_time, 22 / 8.816113 - 2.2, 0.06);
    expect_exact(at(3)->left + at(4)->left + at(5)->left, 22);
}

Test(theory, three_stations_without_buffers_block_after_service)
{
    BEGIN(1e5);
    every(0.001, 1, 2);
    RUN(top(2): serv("First", 1, none, expo, 1, zero, zero, 3); place;
        top(3): proc("Second", dummy, none, expo, 1, zero, zero, 4); place;
        top(4): serv("Third", 1, none, expo, 1, zero, zero, 5); place;
        top(5): term("Done"); place;);
    expect_near(at(5)->count / 1e5, 22.0 / 39, 0.012);
    expect_near(at(2)->blocked, 17.0 / 39, 0.02);
}

Test(theory, a_queue_of_four_places_loses_its_share)
{
    BEGIN(4e4);
    ag("Arrivals", 1, none, expo, 0.25, zero, zero, 2);
    RUN(top(2): key("Door", addr[3]->tn < 4 ? 3 : 6); place;
        top(3): queue("Queue", none, 4); place;
        top(4): serv("Server", 1, none, expo, 1.0 / 6, zero, zero, 5); place;
        top(5): term("Done"); place;
        top(6): term("Lost"); place;);
    expect_near((double)at(6)->count / at(1)->count, 0.048120, 0.08);
    expect_near(at(3)->mean_time, 0.206951, 0.03);
}

// clang-format on

#define expect_moments(draw, mean, variance)                     \
    do {                                                         \
        double sum = 0;                                          \
        double squares = 0;                                      \
        for (int i = 0; i < 100000; i++) {                       \
            double deviation = (draw) - (mean);                  \
            sum += deviation;                                    \
            squares += deviation * deviation;                    \
        }                                                        \
        expect_within(sum / 1e5, 0, 4 * sqrt((variance) / 1e5)); \
        expect_near(squares / 1e5, variance, 0.04);              \
    } while (0)

Test(theory, a_models_own_draws_have_their_means_and_variances)
{
    BEGIN(1);
    expect_moments(rundum(), 0.5, 1.0 / 12);
    expect_moments(unifrm(-1, 3), -1, 3);
    expect_moments(normal(-1, 2), -1, 4);
    expect_moments(expont(3), 3, 9);
    expect_moments(erlang(2, 3), 6, 12);
    expect_moments(triplex(-3, -2, 2), -1, 21.0 / 18);
}

Test(theory, a_change_to_one_node_leaves_the_draws_of_another_alone)
{
    run_station(1000, 0.5, 1, expo, 1, zero, zero);
    node_figures before = *at(1);
    rig_close();
    rig_open();
    run_station(1000, 0.5, 2, erln, 1, 3, zero);
    cr_expect_eq(at(1)->count, before.count);
    cr_expect_eq(at(1)->mean_time, before.mean_time);
}
