#include "base/array.h"

#include <criterion/criterion.h>
#include <stdint.h>
#include <stdlib.h>

Test(array, items_outlive_growth_and_added_ones_can_be_zero)
{
    size_t *items = NULL;
    size_t capacity = 0;
    for (size_t index = 0; index < 5000; index += 100) {
        cr_assert(ARRAY_RESERVE_ZEROED(items, capacity, index + 1));
        items[index] = index;
    }
    for (size_t index = 0; index < capacity; index++)
        cr_assert_eq(items[index], index < 5000 && index % 100 == 0 ? index : 0);
    free(items);
}

Test(array, a_size_that_overflows_changes_nothing)
{
    double *items = NULL;
    size_t capacity = 0;
    cr_assert(ARRAY_RESERVE(items, capacity, 3));
    const double *before = items;
    size_t room = capacity;
    cr_expect_not(ARRAY_RESERVE(items, capacity, SIZE_MAX / sizeof *items + 2));
    cr_expect(items == before && capacity == room);
    free(items);
}
