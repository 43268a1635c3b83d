#include "pilgrim_compat/space/space.h"

#include <criterion/criterion.h>
#include <math.h>
#include <rouse/random.h>

#define MOST 2000

static space world;
static int points[MOST];
static int measurements;

static void release_world(void)
{
    space_release(&world);
}

TestSuite(tours, .fini = release_world);

static double against_the_wind(double x_from, double y_from, double x_to, double y_to)
{
    measurements++;
    return hypot(x_to - x_from, y_to - y_from) + 0.8 * fmax(x_to - x_from, 0);
}

static void put(int index, double x, double y)
{
    points[index] = index + 1;
    cr_assert(space_define(&world, index + 1, (location){x, y}));
}

/* Returns a place to start from. */
static location scatter(devs_random *stream, int count)
{
    location drawn = {0};
    for (int i = 0; i <= count; i++) {
        drawn.x = devs_uniform(stream);
        drawn.y = devs_uniform(stream);
        if (i < count)
            put(i, drawn.x, drawn.y);
    }
    return drawn;
}

static double way_to(location from, int index)
{
    return space_distance(&world, from, *space_find(&world, points[index]));
}

/* Tries every order of the points outside `visited` that may still come below `best`. */
static double shortest_from(location from, double gone, unsigned visited, int count, double best)
{
    if (visited == (1U << count) - 1 || gone >= best)
        return fmin(gone, best);
    for (int next = 0; next < count; next++) {
        if (!(visited & 1U << next))
            best =
                shortest_from(world.points[points[next]], gone + way_to(from, next), visited | 1U << next, count, best);
    }
    return best;
}

/* The share by which the best tour that begins as chosen is longer than the best of all. */
static double excess_of_choice(location start, int count, int incumbent)
{
    int chosen = space_tour_start(&world, start, points, count, incumbent);
    double own = shortest_from(world.points[points[chosen]], way_to(start, chosen), 1U << chosen, count, INFINITY);
    return own / shortest_from(start, 0, 0, count, own) - 1;
}

Test(tours, up_to_eight_points_begin_a_shortest_tour_in_every_space)
{
    static const int kinds[] = {PILGRIM_PLANE, PILGRIM_COSMOS, PILGRIM_EARTH};
    devs_random stream = devs_random_from(1);
    world.metric = against_the_wind;
    for (int trial = 0; trial < 240; trial++) {
        int count = 1 + trial % 8;
        world.kind = kinds[trial % 3];
        cr_expect_lt(excess_of_choice(scatter(&stream, count), count, trial % 5 % count - 1), 1e-9, "trial %d", trial);
    }
}

Test(tours, ten_points_lose_under_a_hundredth_on_average)
{
    devs_random stream = devs_random_from(2);
    double sum = 0;
    world.metric = against_the_wind;
    for (int trial = 0; trial < 40; trial++) {
        world.kind = trial % 2 ? PILGRIM_PLANE : PILGRIM_COSMOS;
        sum += excess_of_choice(scatter(&stream, 10), 10, trial % 3 - 1);
    }
    cr_expect_lt(sum / 40, 0.01);
}

Test(tours, a_search_clears_the_short_side_first_though_it_is_not_the_nearest)
{
    world.kind = PILGRIM_PLANE;
    for (int i = 0; i < 15; i++)
        put(i, i + 1, 0);
    put(15, -5, 0);
    cr_expect_eq(space_tour_start(&world, (location){0, 0}, points, 16, 0), 15);
}

Test(tours, the_incumbent_is_kept_in_a_tie)
{
    world.kind = PILGRIM_PLANE;
    for (int count = 2; count <= 14; count += 4) {
        for (int i = 0; i < count; i++)
            put(i, cos(2 * M_PI * i / count), sin(2 * M_PI * i / count));
        for (int incumbent = 0; incumbent < count; incumbent++)
            cr_expect_eq(space_tour_start(&world, (location){0, 0}, points, count, incumbent), incumbent);
    }
}

Test(tours, a_far_incumbent_yields_to_the_points_on_the_way)
{
    world.kind = PILGRIM_PLANE;
    for (int i = 0; i < 100; i++)
        put(i, 100 - i, 0);
    cr_expect_eq(space_tour_start(&world, (location){0, 0}, points, 100, 0), 99);
}

static int nearest_to(location from, int count)
{
    int nearest = 0;
    for (int i = 1; i < count; i++) {
        if (way_to(from, i) < way_to(from, nearest))
            nearest = i;
    }
    return nearest;
}

static double length_flown(uint64_t seed, int count, bool plans)
{
    devs_random stream = devs_random_from(seed);
    location at = scatter(&stream, count);
    double length = 0;
    while (count > 0) {
        int next = plans ? space_tour_start(&world, at, points, count, -1) : nearest_to(at, count);
        length += way_to(at, next);
        at = world.points[points[next]];
        points[next] = points[--count];
    }
    return length;
}

Test(tours, planning_at_every_stop_beats_going_to_the_nearest)
{
    world.kind = PILGRIM_PLANE;
    for (int count = 20; count <= 180; count *= 3) {
        double planned = 0;
        double greedy = 0;
        for (uint64_t seed = 0; seed < 20; seed++) {
            planned += length_flown(seed, count, true);
            greedy += length_flown(seed, count, false);
        }
        cr_expect_lt(planned, 0.97 * greedy, "%d points: %g against %g", count, planned, greedy);
    }
}

Test(tours, many_points_cost_about_one_distance_each)
{
    devs_random stream = devs_random_from(3);
    world = (space){.kind = PILGRIM_COSMOS, .metric = against_the_wind};
    space_tour_start(&world, scatter(&stream, MOST), points, MOST, 0);
    cr_expect(measurements >= MOST && measurements < MOST + 1000, "%d", measurements);
}
