#include <criterion/criterion.h>
#include <math.h>
#include <rouse/dynamics.h>
#include <string.h>

static devs_sim *sim;
static dynamics_system *world;

static void end(void)
{
    dynamics_destroy(world);
    devs_destroy(sim);
    world = NULL;
    sim = NULL;
}

TestSuite(dynamics, .fini = end);

static void begin(double tolerance)
{
    end();
    sim = devs_create(NULL);
    world = dynamics_create(sim, "world", tolerance);
}

static double value_at(int index, double time)
{
    cr_assert_eq(devs_run(sim, time), DEVS_OK, "%s", devs_error(sim));
    return dynamics_value(world, index);
}

static double worst_error(int index, double (*exact)(double), double until)
{
    double worst = 0;
    for (int sample = 1; sample <= 200; sample++)
        worst = fmax(worst, fabs(value_at(index, until * sample / 200) - exact(until * sample / 200)));
    return worst;
}

/* A second-order method makes a hundredth of the error with ten times the events, or twenty, as steps are halved. */
static void expect_to_follow_tolerance(int (*build)(void), double (*exact)(double), double until, double factor)
{
    const double tolerances[] = {1e-3, 1e-5, 1e-7};
    double events = INFINITY;
    for (int at = 0; at < 3; at++) {
        begin(tolerances[at]);
        double error = worst_error(build(), exact, until);
        cr_expect_lt(error, factor * tolerances[at], "%g at %g", error, tolerances[at]);
        cr_expect_lt(devs_count(sim).events, 20 * events);
        events = (double)devs_count(sim).events;
    }
}

static int build_decay(void)
{
    int left = dynamics_add_stock(world, "left", 1);
    dynamics_add_flow(world, "decay", left, DYNAMICS_OUTSIDE, DYNAMICS_PRODUCT(left));
    return left;
}

static double decayed(double time)
{
    return exp(-time);
}

Test(dynamics, decay_is_exponential)
{
    expect_to_follow_tolerance(build_decay, decayed, 10, 1);
}

static double room_left(const double *in, const void *data)
{
    return *(const double *)data - in[0];
}

static int build_logistic(void)
{
    int size = dynamics_add_stock(world, "size", 0.01);
    static const double capacity = 1;
    int room = dynamics_add_auxiliary(world, "room", (dynamics_formula){room_left, &capacity, 1, {size}});
    dynamics_add_flow(world, "growth", DYNAMICS_OUTSIDE, size, DYNAMICS_PRODUCT(size, room));
    return size;
}

static double logistic(double time)
{
    return 1 / (1 + 99 * exp(-time));
}

Test(dynamics, limited_growth_is_logistic)
{
    expect_to_follow_tolerance(build_logistic, logistic, 15, 2);
}

static int build_oscillator(void)
{
    int place = dynamics_add_stock(world, "place", 1);
    int speed = dynamics_add_stock(world, "speed", 0);
    dynamics_add_flow(world, "motion", DYNAMICS_OUTSIDE, place, DYNAMICS_PRODUCT(speed));
    dynamics_add_flow(world, "spring", speed, DYNAMICS_OUTSIDE, DYNAMICS_PRODUCT(place));
    return place;
}

Test(dynamics, an_oscillator_follows_the_cosine_for_three_periods)
{
    expect_to_follow_tolerance(build_oscillator, cos, 6 * M_PI, 10);
}

static double wave(const double *in, const void *data)
{
    (void)data;
    return sin(in[0]);
}

static int build_driven(void)
{
    int sum = dynamics_add_stock(world, "sum", 0);
    dynamics_add_flow(world, "wave", DYNAMICS_OUTSIDE, sum, DYNAMICS_OF(wave, DYNAMICS_TIME));
    return sum;
}

static double versine(double time)
{
    return 1 - cos(time);
}

Test(dynamics, a_rate_may_depend_on_time)
{
    expect_to_follow_tolerance(build_driven, versine, 20, 1);
}

static int build_curved_by_a_ramp(void)
{
    int ramp = dynamics_add_stock(world, "ramp", 0);
    int sum = dynamics_add_stock(world, "sum", 0);
    dynamics_add_flow(world, "rise", DYNAMICS_OUTSIDE, ramp, (dynamics_formula){0});
    dynamics_add_flow(world, "wave", DYNAMICS_OUTSIDE, sum, DYNAMICS_OF(wave, ramp));
    return sum;
}

Test(dynamics, a_curved_rate_is_followed_although_its_input_never_leaves_its_tangent)
{
    expect_to_follow_tolerance(build_curved_by_a_ramp, versine, 20, 1);
}

static double on_after_five(const double *in, const void *data)
{
    (void)data;
    return in[0] >= 5 ? 2 : 0;
}

Test(dynamics, a_jump_inside_a_formula_is_located)
{
    begin(1e-3);
    int sum = dynamics_add_stock(world, "sum", 0);
    dynamics_add_flow(world, "step", DYNAMICS_OUTSIDE, sum, DYNAMICS_OF(on_after_five, DYNAMICS_TIME));
    cr_expect_float_eq(value_at(sum, 8), 6, 1e-6);
}

static double on_once(const double *in, const void *data)
{
    (void)data;
    return in[0] >= 700 && in[0] < 701 ? 5 : 0;
}

static double on_daily(const double *in, const void *data)
{
    (void)data;
    return fmod(in[0], 24) >= 9 && fmod(in[0], 24) < 9.5 ? 2 : 0;
}

Test(dynamics, a_pulse_in_a_formula_of_time_is_not_stepped_over)
{
    begin(1e-6);
    int once = dynamics_add_stock(world, "once", 0);
    int daily = dynamics_add_stock(world, "daily", 0);
    dynamics_add_flow(world, "delivery", DYNAMICS_OUTSIDE, once, DYNAMICS_OF(on_once, DYNAMICS_TIME));
    dynamics_add_flow(world, "round", DYNAMICS_OUTSIDE, daily, DYNAMICS_OF(on_daily, DYNAMICS_TIME));
    cr_expect_float_eq(value_at(once, 1000), 5, 1e-5);
    cr_expect_float_eq(value_at(daily, 24 * 365), 365, 1e-3);
}

typedef struct witness {
    int speed;
    int count;
    double times[16];
} witness;

static void note(devs_context *ctx, void *data)
{
    witness *seen = data;
    cr_assert_lt(seen->count, 16);
    seen->times[seen->count++] = devs_units(sim, devs_now(ctx));
}

static void bounce(devs_context *ctx, void *data)
{
    const witness *seen = data;
    note(ctx, data);
    dynamics_set(ctx, world, seen->speed, -0.8 * dynamics_value(world, seen->speed));
}

Test(dynamics, a_ball_bounces_at_the_times_of_the_geometric_series)
{
    begin(1e-3);
    int height = dynamics_add_stock(world, "height", 10);
    witness seen = {.speed = dynamics_add_stock(world, "speed", 0)};
    int gravity = dynamics_add_parameter(world, "gravity", 9.81);
    dynamics_add_flow(world, "flight", DYNAMICS_OUTSIDE, height, DYNAMICS_PRODUCT(seen.speed));
    dynamics_add_flow(world, "fall", seen.speed, DYNAMICS_OUTSIDE, DYNAMICS_PRODUCT(gravity));
    dynamics_on_fall(world, height, 0, bounce, &seen);
    value_at(height, 11.5);

    double first = sqrt(2 * 10 / 9.81);
    cr_assert_eq(seen.count, 10);
    for (int at = 0; at < seen.count; at++)
        cr_expect_float_eq(seen.times[at], first * (9 - 8 * pow(0.8, at)), 1e-6, "bounce %d", at);
    cr_expect_lt(devs_count(sim).events, 200, "a parabola is exact, so the ball sleeps between bounces");
}

Test(dynamics, the_time_of_a_crossing_follows_the_tolerance)
{
    for (int digits = 3; digits <= 9; digits += 2) {
        begin(pow(10, -digits));
        witness seen = {0};
        int left = build_decay();
        dynamics_on_fall(world, left, 0.5, note, &seen);
        value_at(left, 1);
        cr_assert_eq(seen.count, 1);
        cr_expect_float_eq(seen.times[0], M_LN2, pow(10, -digits) + 1e-9);
    }
}

Test(dynamics, a_threshold_acts_for_a_jump_and_again_only_after_coming_back)
{
    begin(1e-3);
    witness seen = {0};
    int level = dynamics_add_stock(world, "level", 7);
    dynamics_on_rise(world, level, 5, note, &seen);
    const double values[] = {8, 1, 5, 9, 4, 6};
    for (int at = 0; at < 6; at++) {
        dynamics_set(NULL, world, level, values[at]);
        cr_expect_eq(value_at(level, at + 1), values[at]);
    }
    cr_assert_eq(seen.count, 2);
    cr_expect(seen.times[0] == 2 && seen.times[1] == 5);
}

Test(dynamics, a_flow_and_a_threshold_may_be_added_during_a_run)
{
    begin(1e-6);
    witness seen = {0};
    int left = dynamics_add_stock(world, "left", 1);
    value_at(left, 3);
    dynamics_add_flow(world, "decay", left, DYNAMICS_OUTSIDE, DYNAMICS_PRODUCT(left));
    dynamics_on_fall(world, left, 0.5, note, &seen);
    cr_expect_float_eq(value_at(left, 5), exp(-2), 1e-6);
    cr_expect_float_eq(seen.times[0], 3 + M_LN2, 1e-5);
}

Test(dynamics, random_networks_conserve_their_contents_whatever_the_tolerance)
{
    for (int seed = 0; seed < 50; seed++) {
        begin(0.05);
        char name[16];
        snprintf(name, sizeof name, "%d", seed);
        devs_random random = devs_named_stream(sim, name, "network");
        int stocks[6];
        for (int at = 0; at < 6; at++) {
            snprintf(name, sizeof name, "stock %d", at);
            stocks[at] = dynamics_add_stock(world, name, 0.5);
        }
        for (int at = 0; at < 12; at++) {
            int from = (int)(6 * devs_uniform(&random));
            int to = (from + 1 + (int)(5 * devs_uniform(&random))) % 6;
            snprintf(name, sizeof name, "flow %d", at);
            dynamics_add_flow(world, name, stocks[from], stocks[to], DYNAMICS_PRODUCT(stocks[from], stocks[at % 6]));
        }
        double total = 0;
        for (int at = 0; at < 6; at++)
            total += value_at(stocks[at], 5);
        cr_expect_float_eq(total, 3, 1e-12, "seed %d", seed);
    }
}

static double daylight(const double *in, const void *data)
{
    (void)data;
    return in[0] * fmax(0, sin(2 * M_PI * in[1] / 24));
}

Test(dynamics, a_wave_is_followed_whenever_it_is_switched_on)
{
    for (int day = 1; day < 12; day++) {
        begin(1e-6);
        int sum = dynamics_add_stock(world, "sum", 0);
        int valve = dynamics_add_parameter(world, "valve", 0);
        dynamics_add_flow(world, "sun", DYNAMICS_OUTSIDE, sum, DYNAMICS_OF(daylight, valve, DYNAMICS_TIME));
        value_at(sum, 24 * day - 6);
        dynamics_set(NULL, world, valve, 1);
        cr_expect_float_eq(value_at(sum, 24 * (day + 10)), 10 * 24 / M_PI, 1e-3, "day %d", day);
    }
}

Test(dynamics, the_noise_about_an_equilibrium_does_not_repeat_an_action)
{
    begin(1e-4);
    witness seen = {0};
    int left = build_decay();
    dynamics_on_fall(world, left, 0, note, &seen);
    value_at(left, 1000);
    cr_expect_leq(seen.count, 1);
}

static void watch_for_ten(devs_context *ctx, void *data)
{
    (void)ctx;
    dynamics_on_rise(world, ((witness *)data)->speed, 10, note, data);
}

Test(dynamics, an_action_may_add_a_threshold)
{
    begin(1e-4);
    witness seen = {.speed = dynamics_add_stock(world, "ramp", 0)};
    dynamics_add_flow(world, "rise", DYNAMICS_OUTSIDE, seen.speed, (dynamics_formula){0});
    dynamics_on_rise(world, seen.speed, 3, watch_for_ten, &seen);
    cr_expect_float_eq(value_at(seen.speed, 20), 20, 1e-12);
    cr_expect(seen.count == 1 && seen.times[0] == 10);
}

static double shut_when_empty(const double *in, const void *data)
{
    (void)data;
    return in[0] > 0 ? 1 : -1;
}

static void expect_refusal(const char *words)
{
    cr_expect_eq(devs_run(sim, 10), DEVS_FAULT);
    cr_expect_not_null(strstr(devs_error(sim), words), "%s", devs_error(sim));
}

static double root_of(const double *in, const void *data)
{
    (void)data;
    return 1 + sqrt(in[0]);
}

Test(dynamics, mistakes_stop_the_run_and_are_named)
{
    begin(0);
    build_decay();
    expect_refusal("the tolerance is 0");

    begin(1e-3);
    build_decay();
    build_decay();
    expect_refusal("'left' needs a name of its own");

    begin(1e-3);
    dynamics_add_auxiliary(world, "early", DYNAMICS_PRODUCT(5));
    expect_refusal("early: 5 is no variable");

    begin(1e-3);
    dynamics_add_flow(world, "leak", dynamics_add_parameter(world, "size", 1), DYNAMICS_OUTSIDE, (dynamics_formula){0});
    expect_refusal("'size' is not a stock");

    begin(1e-3);
    int tank = dynamics_add_stock(world, "tank", 1);
    dynamics_add_flow(world, "drain", tank, DYNAMICS_OUTSIDE, DYNAMICS_OF(root_of, tank));
    expect_refusal("guard the formula");

    begin(1e-4);
    tank = dynamics_add_stock(world, "tank", 1);
    dynamics_add_flow(world, "drain", tank, DYNAMICS_OUTSIDE, DYNAMICS_OF(shut_when_empty, tank));
    expect_refusal("it chatters");
}

/* Tank n drains at the rate n / 16, and some are added while the others flow. */
Test(dynamics, a_stock_gains_what_its_many_flows_bring_and_rests_once_they_are_shut)
{
    enum {
        TANKS = 37
    };
    begin(1e-6);
    int basin = dynamics_add_stock(world, "basin", 0);
    int valve = dynamics_add_parameter(world, "valve", 1);
    double expected = 0;
    for (int number = 1; number <= TANKS; number++) {
        char name[32];
        double began = floor(number / 10.0);
        value_at(basin, began);
        snprintf(name, sizeof name, "tank %d", number);
        int tank = dynamics_add_stock(world, name, 1);
        snprintf(name, sizeof name, "rate %d", number);
        int rate = dynamics_add_parameter(world, name, number / 16.0);
        snprintf(name, sizeof name, "drain %d", number);
        dynamics_add_flow(world, name, tank, basin, DYNAMICS_PRODUCT(valve, rate, tank));
        expected += 1 - exp(-number / 16.0 * (5 - began));
    }
    cr_expect_float_eq(value_at(basin, 5), expected, TANKS * 1e-6);

    dynamics_set(NULL, world, valve, 0);
    double at_rest = value_at(basin, 6);
    cr_expect_eq(value_at(basin, 1e9), at_rest);
}
