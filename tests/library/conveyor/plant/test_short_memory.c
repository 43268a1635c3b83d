/* A plant runs out of memory for good, at one point after another. */
#include "rig.h"

/* Below 0 there is no limit. Volatile, because the compiler believes that calloc() touches no variable of ours. */
static volatile long blocks_left = -1;

/* The linker's --wrap sets these names. */
// NOLINTBEGIN(bugprone-reserved-identifier)
void *__real_calloc(size_t count, size_t size);

__attribute__((used)) void *__wrap_calloc(size_t count, size_t size)
{
    if (blocks_left == 0)
        return NULL;
    blocks_left -= blocks_left > 0;
    return __real_calloc(count, size);
}
// NOLINTEND(bugprone-reserved-identifier)

TestSuite(short_memory, .init = open_layout, .fini = close_rig);

/* Long loads on short rollers, so that most of the records are legs. */
Test(short_memory, ends_the_run_and_is_no_hang, .timeout = 120)
{
    add_load("plank", 10, 0.5);
    SOURCE("in", .load = ONE("plank"), ARRIVALS(200, 0, 20));
    for (int at = 0; at < 2000; at++) {
        ROLLER(numbered("roller", at), .length = 1, .speed = 1 + at % 2);
        FLOW(at > 0 ? numbered("roller", at - 1) : "in", numbered("roller", at));
    }
    SINK("out");
    FLOW(numbered("roller", 1999), "out");

    for (long blocks = 0; blocks < 3; blocks++) {
        start_untraced(1);
        run_until(1);
        blocks_left = blocks;
        devs_status status = devs_run(sim, INFINITY);
        blocks_left = -1;
        cr_expect_eq(status, DEVS_NO_MEMORY, "status %d with %ld blocks", status, blocks);
    }
}
