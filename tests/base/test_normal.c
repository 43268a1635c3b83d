#include "base/normal.h"

#include <criterion/criterion.h>
#include <math.h>

Test(normal, the_quantile_undoes_the_error_function_far_into_the_tail)
{
    for (int step = 0; step < 3000; step++) {
        double z = -0.01 * step;
        cr_assert_float_eq(normal_quantile(erfc(-z / M_SQRT2) / 2), z, 1e-14 * (1 - z), "at %g", z);
    }
}

Test(normal, the_upper_half_mirrors_the_lower)
{
    for (int power = 1; power <= 53; power++)
        cr_assert_eq(normal_quantile(1 - ldexp(1, -power)), -normal_quantile(ldexp(1, -power)));
    cr_expect_float_eq(normal_quantile(0.975), 1.959963984540054, 1e-14);
}

Test(normal, a_draw_takes_one_number_and_rises_with_it)
{
    devs_random drawn = devs_random_from(7);
    devs_random paired = drawn;
    for (int i = 0; i < 1000; i++)
        cr_assert_float_eq(normal_share_above(normal_draw(&drawn)), 1 - devs_uniform(&paired), 1e-14);
}
