#include "study/statistics.h"

#include <criterion/criterion.h>
#include <math.h>

/* Abramowitz and Stegun, table 26.10; NIST/SEMATECH e-Handbook of Statistical Methods, 1.3.6.7.2. */
Test(statistics, student_quantiles_are_those_of_the_tables)
{
    const struct {
        uint64_t degrees;
        double quantile;
    } table[] = {{1, 12.706}, {2, 4.303},  {3, 3.182},  {4, 2.776},  {5, 2.571},   {9, 2.262},   {10, 2.228},
                 {20, 2.086}, {30, 2.042}, {60, 2.000}, {99, 1.984}, {100, 1.984}, {120, 1.980}, {1000000000, 1.960}};
    for (size_t i = 0; i < sizeof table / sizeof *table; i++)
        cr_expect_float_eq(student_quantile(table[i].degrees), table[i].quantile, 0.0005, "row %zu", i);
}

Test(statistics, quantiles_fall_ever_more_slowly)
{
    for (uint64_t degrees = 1; degrees < 300; degrees++) {
        double fall = student_quantile(degrees) - student_quantile(degrees + 1);
        double next_fall = student_quantile(degrees + 1) - student_quantile(degrees + 2);
        cr_assert(fall > next_fall && next_fall > 0, "at %d", (int)degrees);
    }
}

Test(statistics, a_large_mean_does_not_drown_the_spread)
{
    sample own = {0};
    const double offsets[] = {4, 7, NAN, 13, 16};
    for (size_t i = 0; i < sizeof offsets / sizeof *offsets; i++)
        sample_add(&own, 1e9 + offsets[i]);
    cr_expect_eq(own.count, 4);
    cr_expect_float_eq(own.mean, 1e9 + 10, 1e-6);
    cr_expect_float_eq(sample_half_width(&own), 3.182 * sqrt(30.0 / 4), 0.002);
}

/* The bounds are the roots of (hits / n - p)^2 = z^2 p (1 - p) / n. */
Test(statistics, wilson_intervals_solve_the_score_equation)
{
    cr_expect_float_eq(wilson_interval(81, 263).low, 0.2553, 5e-5);
    cr_expect_float_eq(wilson_interval(81, 263).high, 0.3662, 5e-5);
    cr_expect_eq(wilson_interval(0, 20).low, 0);
    cr_expect_float_eq(wilson_interval(0, 20).high, 0.1611, 5e-5);
}

Test(statistics, one_observation_gives_no_interval)
{
    sample own = {0};
    sample_add(&own, 5);
    cr_expect(isnan(sample_half_width(&own)));
    cr_expect_str_eq(sample_phrase(&own).text, "5");
}
