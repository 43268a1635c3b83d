#include "tests/devs/fixture.h"

KERNEL_SUITE(streams);

enum {
    DRAWS = 200000
};

/* By hand from the definition: rotl(1 + 2, 17) + 1, and then from the state (2^49 + 3 * 2^21 + 3, 3 * 2^28). */
Test(streams, are_xoroshiro128_plus_plus)
{
    devs_random stream = {{1, 2}};
    uint64_t low = (UINT64_C(1) << 49) + (UINT64_C(3) << 21) + 3;
    uint64_t sum = low + (UINT64_C(3) << 28);
    cr_assert_eq(devs_random_bits(&stream), 393217);
    cr_assert_eq(devs_random_bits(&stream), (sum << 17 | sum >> 47) + low);
}

/* The state (0, 0) gives the bits 0, and (-1, 1) gives all ones. */
Test(streams, never_give_zero_or_one)
{
    cr_assert_gt(devs_uniform(&(devs_random){{0, 0}}), 0);
    cr_assert_lt(devs_uniform(&(devs_random){{UINT64_MAX, 1}}), 1);
}

Test(streams, give_exponentials_with_the_right_mean_and_tail)
{
    devs_random stream = devs_random_from(1);
    double sum = 0;
    double beyond = 0;
    for (int i = 0; i < DRAWS; i++) {
        double x = devs_exponential(&stream, 3);
        sum += x;
        beyond += x > 6;
    }
    cr_assert_float_eq(sum / DRAWS, 3, 4 * 3 / sqrt(DRAWS));
    cr_assert_float_eq(beyond / DRAWS, exp(-2), 4 * 0.35 / sqrt(DRAWS));
}

/* Chi-square on 10 x 10 cells: 99 degrees of freedom lie within 55..160 but for 2 cases in 10,000. */
Test(streams, of_neighbouring_numbers_are_independent)
{
    devs_random parent = devs_random_from(0);
    double cells[100] = {0};
    for (uint64_t n = 0; n < DRAWS; n++) {
        devs_random a = devs_random_child(&parent, 2 * n);
        devs_random b = devs_random_child(&parent, 2 * n + 1);
        cells[10 * (int)(10 * devs_uniform(&a)) + (int)(10 * devs_uniform(&b))]++;
    }
    double chi_square = 0;
    for (int i = 0; i < 100; i++)
        chi_square += pow(cells[i] - DRAWS / 100.0, 2) / (DRAWS / 100.0);
    cr_assert(chi_square > 55 && chi_square < 160, "%g", chi_square);
}

static const char *purpose;
static uint64_t drawn;

static void draw(devs_context *ctx)
{
    devs_random stream = devs_stream(ctx, purpose);
    drawn = devs_random_bits(&stream);
}

static uint64_t first_draw(devs_options options, const char *box, const char *name, const char *use, int others)
{
    reopen_sim(options);
    purpose = use;
    for (int i = 0; i < others; i++)
        add_puppet(NULL, (puppet){0});
    devs_add(sim, devs_add_coupled(sim, devs_root(sim), box, NULL, NULL), &puppet_class, name,
             &(puppet){.start = draw});
    run_to_end();
    return drawn;
}

Test(streams, depend_on_seed_replication_path_and_purpose_alone)
{
    devs_options options = {.seed = 1, .replication = 2};
    uint64_t original = first_draw(options, "shop", "lathe", "wear", 0);
    cr_assert_eq(first_draw(options, "shop", "lathe", "wear", 5), original);
    cr_assert_neq(first_draw((devs_options){.seed = 2, .replication = 2}, "shop", "lathe", "wear", 0), original);
    cr_assert_neq(first_draw((devs_options){.seed = 1, .replication = 1}, "shop", "lathe", "wear", 0), original);
    cr_assert_neq(first_draw((devs_options){.seed = 2, .replication = 1}, "shop", "lathe", "wear", 0), original);
    cr_assert_neq(first_draw(options, "yard", "lathe", "wear", 0), original);
    cr_assert_neq(first_draw(options, "shopl", "athe", "wear", 0), original);
    cr_assert_neq(first_draw(options, "shop", "lathe", "tear", 0), original);
}
