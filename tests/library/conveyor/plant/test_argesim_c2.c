/* The ARGESIM C2 example against its definition and its published solutions. */
#include "examples/conveyor/argesim_c2.h"

#include <criterion/criterion.h>

/* One lap of the 22.4 m ring. */
static const double lap = 22.4 / 0.3;

static c2_result run(c2_scenario scenario)
{
    c2_result result;
    cr_assert(c2_run(scenario, &result), "%s", result.error);
    return result;
}

Test(argesim_c2, one_pallet_through_a2_and_a6_has_the_published_cycle)
{
    c2_result result = run((c2_scenario){.pallets = 1, .only_a6 = true});
    cr_expect_float_eq(result.mean_time, 191.67, 0.005, "%.4f s", result.mean_time);
    cr_expect(result.parts == 150 || result.parts == 151, "%d parts", result.parts);
}

Test(argesim_c2, one_pallet_through_five_stations_takes_a_lap_their_times_and_ten_sideways_moves)
{
    c2_result result = run((c2_scenario){.pallets = 1});
    cr_expect_float_eq(result.mean_time, lap + 15 + 60 + 3 * 20 + 10 * 2, 1e-4, "%.4f s", result.mean_time);
}

/* The three A2 stations allow 1440 parts. The published solutions in which positioning does not occupy a station
 * give 1437 to 1440, and the one that counts the whole cycle gives the mean times below. */
Test(argesim_c2, twenty_and_forty_pallets_reach_the_published_plateau)
{
    const double published_times[] = {401.03, 794.10};
    for (int row = 0; row < 2; row++) {
        c2_result result = run((c2_scenario){.pallets = 20 * (row + 1)});
        cr_expect_float_eq(result.parts, 1440, 5, "%d parts", result.parts);
        cr_expect_float_eq(result.mean_time, published_times[row], published_times[row] * 0.015, "%.2f s",
                           result.mean_time);
    }
}
