/* The expected geodesics come from integrating their differential equation, which shares nothing with the series. */
#include "pilgrim_compat/space/space.h"

#include <criterion/criterion.h>
#include <math.h>
#include <rouse/random.h>

#define RADIUS 6378.245
#define FLATTENING (1 / 298.3)
#define ECCENTRICITY_SQUARED (FLATTENING * (2 - FLATTENING))
#define MILLIMETRE 1e-6
#define STEPS 4000

/* A place in space, and then a velocity of one. */
typedef struct motion {
    double of[6];
} motion;

/* A body on a geodesic accelerates along the normal alone, just enough to stay on the surface. */
static motion rate_of(motion now)
{
    const double squash[] = {1, 1, 1 / (1 - ECCENTRICITY_SQUARED)};
    double bend = 0;
    double normal = 0;
    for (int axis = 0; axis < 3; axis++) {
        bend += squash[axis] * now.of[3 + axis] * now.of[3 + axis];
        normal += pow(squash[axis] * now.of[axis], 2);
    }
    motion rate;
    for (int axis = 0; axis < 3; axis++) {
        rate.of[axis] = now.of[3 + axis];
        rate.of[3 + axis] = -bend / normal * squash[axis] * now.of[axis];
    }
    return rate;
}

static motion moved(motion from, motion rate, double step)
{
    for (int i = 0; i < 6; i++)
        from.of[i] += step * rate.of[i];
    return from;
}

/* From longitude 0. */
static location walk(double latitude, double heading, double kilometres)
{
    double across = RADIUS / sqrt(1 - ECCENTRICITY_SQUARED * pow(sin(latitude), 2));
    motion now = {{across * cos(latitude), 0, across * (1 - ECCENTRICITY_SQUARED) * sin(latitude),
                   -sin(latitude) * cos(heading), sin(heading), cos(latitude) * cos(heading)}};
    double step = kilometres / STEPS;
    for (int i = 0; i < STEPS; i++) {
        motion first = rate_of(now);
        motion second = rate_of(moved(now, first, step / 2));
        motion third = rate_of(moved(now, second, step / 2));
        motion fourth = rate_of(moved(now, third, step));
        now = moved(moved(moved(moved(now, first, step / 6), second, step / 3), third, step / 3), fourth, step / 6);
    }
    return (location){atan2(now.of[2], (1 - ECCENTRICITY_SQUARED) * hypot(now.of[0], now.of[1])),
                      atan2(now.of[1], now.of[0])};
}

static void expect_geodesic(double latitude, double heading, double kilometres)
{
    location end = walk(latitude, heading, kilometres);
    double found = pilgrim_geoway(latitude, 2, end.x, 2 + end.y);
    cr_expect_float_eq(found, kilometres, 5 * MILLIMETRE, "from %g heading %g: %.7f km, not %.7f", latitude, heading,
                       found, kilometres);
    cr_expect_eq(pilgrim_geoway(end.x, 2 + end.y, latitude, 2), found);
}

/* Helmert's series. */
static double half_meridian(void)
{
    double third_flattening = FLATTENING / (2 - FLATTENING);
    return M_PI * RADIUS / (1 + third_flattening) * (1 + pow(third_flattening, 2) / 4 + pow(third_flattening, 4) / 64);
}

Test(geoway, agrees_with_the_equation_of_a_geodesic_from_metres_to_half_the_earth)
{
    devs_random stream = devs_random_from(1);
    for (int i = 0; i < 300; i++) {
        double latitude = M_PI * (devs_uniform(&stream) - 0.5);
        double heading = 2 * M_PI * devs_uniform(&stream);
        expect_geodesic(latitude, heading, 19960 * pow(devs_uniform(&stream), i % 2 ? 1 : 5));
    }
}

/* Any geodesic up to pi polar radii long is the shortest. */
Test(geoway, holds_where_vincentys_iteration_fails)
{
    for (int i = 0; i < 60; i++)
        expect_geodesic(0.01 * (i % 6), M_PI / 2 + 0.05 * (i - 30), M_PI * RADIUS * (1 - FLATTENING));
}

Test(geoway, measures_the_equator_and_the_meridian)
{
    cr_expect_float_eq(pilgrim_geoway(0, -1, 0, 2), 3 * RADIUS, MILLIMETRE);
    cr_expect_float_eq(pilgrim_geoway(0, 1, M_PI / 2, 2), half_meridian() / 2, MILLIMETRE);
    cr_expect_eq(pilgrim_geoway(0.7, 0.3, 0.7, 0.3), 0);
}

Test(geoway, joins_opposite_points_over_a_pole)
{
    for (int i = 0; i <= 10; i++)
        cr_expect_float_eq(pilgrim_geoway(M_PI / 20 * i, 0, -M_PI / 20 * i, M_PI), half_meridian(), 5 * MILLIMETRE);
}

Test(geoway, gives_no_number_for_a_latitude_in_degrees)
{
    cr_expect(isnan(pilgrim_geoway(55.75, 37.62, 59.94, 30.31)));
}

static double city_blocks(double x_from, double y_from, double x_to, double y_to)
{
    return fabs(x_to - x_from) + fabs(y_to - y_from);
}

Test(space, each_kind_has_its_own_distance)
{
    location from = {1, 2};
    location to = {4, -2};
    cr_expect_eq(space_distance(&(space){.kind = PILGRIM_PLANE, .metric = city_blocks}, from, to), 5);
    cr_expect_eq(space_distance(&(space){.kind = PILGRIM_COSMOS}, from, to), 5);
    cr_expect_eq(space_distance(&(space){.kind = PILGRIM_COSMOS, .metric = city_blocks}, from, to), 7);
    cr_expect_float_eq(space_distance(&(space){.kind = PILGRIM_EARTH}, (location){0, 0}, (location){0, 1}), RADIUS,
                       MILLIMETRE);
}

static void expect_between(int kind, location from, location to, double share, location expected)
{
    location found = space_between(&(space){.kind = kind}, from, to, share);
    cr_expect(hypot(found.x - expected.x, found.y - expected.y) < 1e-12, "found %g, %g", found.x, found.y);
}

Test(space, the_way_between_is_straight_or_a_great_circle)
{
    expect_between(PILGRIM_PLANE, (location){0, 10}, (location){8, 2}, 0.25, (location){2, 8});
    expect_between(PILGRIM_EARTH, (location){M_PI / 4, 0}, (location){M_PI / 4, M_PI / 2}, 0.5,
                   (location){atan(M_SQRT2), M_PI / 4});
    expect_between(PILGRIM_EARTH, (location){0, 3}, (location){0, -3}, 0.5, (location){0, M_PI});
    expect_between(PILGRIM_EARTH, (location){1, 1}, (location){-1, 1}, 0.25, (location){0.5, 1});
    expect_between(PILGRIM_EARTH, (location){1, 1}, (location){1, 1}, 0.5, (location){1, 1});
}
