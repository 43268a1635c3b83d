/* The event set against a sorted array, under the times that calendars find hard. */
#include "devs/event_set.h"

#include <criterion/criterion.h>
#include <math.h>
#include <rouse/random.h>
#include <string.h>

enum {
    ROUNDS = 60000
};

typedef int64_t delay_drawer(devs_random *dice, int round);

static event_set set;
static event_entry sorted[2 * ROUNDS]; /* latest first */
static size_t count;
static int64_t now;

static void push(int64_t delay, uint64_t key)
{
    event_entry entry = {delay < INT64_MAX - now ? now + delay : INT64_MAX - 1, key};
    size_t place = count++;
    for (; place > 0; place--) {
        event_entry other = sorted[place - 1];
        if (other.time > entry.time || (other.time == entry.time && other.key > key))
            break;
        sorted[place] = other;
    }
    sorted[place] = entry;
    if (!event_set_push(&set, entry))
        cr_assert_fail("out of memory");
}

static event_entry peek(void)
{
    if (!event_set_first(&set) && !event_set_open(&set))
        cr_assert_fail("out of memory");
    return *event_set_first(&set);
}

static void pop(void)
{
    event_entry expected = sorted[--count];
    event_entry got = peek();
    if (got.time != expected.time || got.key != expected.key || !event_set_pop(&set) || set.count != count)
        cr_assert_fail("wrong entry at time %lld, with %zu left", (long long)expected.time, count);
    now = got.time;
}

/* Peeking before a push opens buckets ahead of the clock, as a paused simulation does. */
static void hold(size_t size, delay_drawer *draw)
{
    devs_random dice = devs_random_from(size);
    for (int round = 0; round < ROUNDS; round++) {
        if (count && round % 7 == 0)
            peek();
        while (count < size) {
            int64_t delay = draw(&dice, round);
            push(delay, devs_random_bits(&dice));
        }
        pop();
    }
}

static void drain(void)
{
    while (count)
        pop();
}

static void check_every_size(delay_drawer *draw)
{
    static const size_t sizes[] = {1, 40, 700, 5, 2000};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++)
        hold(sizes[i], draw);
    drain();
    cr_assert_eq(set.count, 0);
}

static int64_t exponential(devs_random *dice, int round)
{
    (void)round;
    return (int64_t)devs_exponential(dice, 1e9);
}

static int64_t slow_exponential(devs_random *dice, int round)
{
    return 100000 * exponential(dice, round);
}

static int64_t tied(devs_random *dice, int round)
{
    (void)round;
    return (int64_t)(devs_random_bits(dice) % 3) * 1000;
}

static int64_t skewed(devs_random *dice, int round)
{
    (void)round;
    return (int64_t)exp2(45 * devs_uniform(dice));
}

static int64_t sometimes_far(devs_random *dice, int round)
{
    return devs_uniform(dice) < 0.002 ? (int64_t)(devs_random_bits(dice) >> 1) : exponential(dice, round);
}

static int64_t changing_pace(devs_random *dice, int round)
{
    return (int64_t)devs_exponential(dice, round / 10000 % 2 ? 10 : 1e12);
}

static void set_up(void)
{
    event_set_init(&set);
}

static void tear_down(void)
{
    event_set_free(&set);
}

TestSuite(event_set, .init = set_up, .fini = tear_down);

Test(event_set, orders_exponential_times)
{
    check_every_size(exponential);
}

Test(event_set, orders_ties_by_key)
{
    check_every_size(tied);
}

Test(event_set, orders_times_spread_over_many_magnitudes)
{
    check_every_size(skewed);
}

Test(event_set, orders_times_up_to_the_end_of_the_range)
{
    check_every_size(sometimes_far);
}

Test(event_set, orders_times_whose_pace_changes)
{
    check_every_size(changing_pace);
}

Test(event_set, retunes_to_keep_most_entries_out_of_the_heaps)
{
    hold(2000, exponential);
    cr_assert_lt(set.near.count + set.far.count, 200);
    hold(2000, slow_exponential);
    cr_assert_lt(set.near.count + set.far.count, 200);
    hold(4000, exponential);
    cr_assert_lt(set.near.count, 200);
}

Test(event_set, can_be_cleared_and_used_again)
{
    hold(700, sometimes_far);
    event_set_clear(&set);
    count = 0;
    cr_assert_null(event_set_first(&set));
    check_every_size(exponential);
}
