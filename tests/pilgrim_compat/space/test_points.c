#include "pilgrim_compat/space/space.h"
#include "tests/base/scratch.h"

#include <math.h>

TestSuite(points, .init = scratch_enter, .fini = scratch_leave);

static void expect_point_7(int kind, const char *text, double x, double y)
{
    space world = {.kind = kind};
    rouse_problem problem = {0};
    write_file("p.csv", text);
    cr_expect(space_read(&world, "p.csv", NULL, &problem), "%s", problem.message);
    const location *found = space_find(&world, 7);
    cr_expect(found && hypot(found->x - x, found->y - y) < 1e-15, "%s", text);
    space_release(&world);
}

static void expect_refusal(int kind, const char *text, const char *place, const char *words)
{
    space world = {.kind = kind};
    rouse_problem problem = {0};
    write_file("p.csv", text);
    cr_expect_not(space_read(&world, "p.csv", NULL, &problem));
    expect_contains(problem.message, place);
    expect_contains(problem.message, words);
    space_release(&world);
}

Test(points, only_those_defined_are_found)
{
    space world = {.kind = PILGRIM_PLANE};
    cr_assert(space_define(&world, 2, (location){1, 2}) && space_define(&world, 5000, (location){3, 4}));
    cr_expect(space_find(&world, 2)->y == 2 && space_find(&world, 5000)->x == 3);
    const int missing[] = {-1, 0, 1, 4999, 5001, SPACE_MOST_POINTS};
    for (size_t i = 0; i < sizeof missing / sizeof *missing; i++)
        cr_expect_null(space_find(&world, missing[i]));
    space_release(&world);
}

Test(points, faults_are_named)
{
    const space earth = {.kind = PILGRIM_EARTH};
    cr_expect_null(space_point_fault(&earth, 1, (location){1.5708, -6}));
    cr_expect_null(space_point_fault(&(space){.kind = PILGRIM_PLANE}, 1, (location){55, 37}));
    expect_contains(space_point_fault(&earth, 0, (location){0, 0}), "from 1 to the limit of 1000000");
    expect_contains(space_point_fault(&earth, 1, (location){0, NAN}), "finite");
    expect_contains(space_point_fault(&earth, 1, (location){55, 0}), "degrees");
    expect_contains(space_point_fault(&earth, 1, (location){1, 37}), "degrees");
}

Test(points, a_file_gives_them_in_any_order_of_columns)
{
    expect_point_7(PILGRIM_PLANE, "1,0,0\n7,-30.5,40\n", -30.5, 40);
    expect_point_7(PILGRIM_PLANE, "Y (km);Name;X (km);Point\n40;Depot;-30,5;7\n", -30.5, 40);
    expect_point_7(PILGRIM_EARTH, "lon,lat,id\n0.5,1.25,7\n", 1.25, 0.5);
}

Test(points, degrees_are_read_where_the_file_says_so)
{
    expect_point_7(PILGRIM_EARTH, "point,lat_deg,lon_deg\n7,45,-90\n", M_PI / 4, -M_PI / 2);
    expect_point_7(PILGRIM_EARTH, "№;Широта, град.;Долгота, град.\n7;22,5;90\n", M_PI / 8, M_PI / 2);
    expect_point_7(PILGRIM_EARTH, "7,45°,90°\n", M_PI / 4, M_PI / 2);
}

Test(points, a_slip_in_a_file_is_refused_with_its_place)
{
    expect_refusal(PILGRIM_EARTH, "point,lat,lon\n1,55.75,37.62\n", "p.csv:2:3:", "probably in degrees");
    expect_refusal(PILGRIM_EARTH, "point,lat (deg),lon (deg)\n1,135,37\n", "p.csv:2:3:", "beyond 90 degrees");
    expect_refusal(PILGRIM_EARTH, "point,lat (deg),lon\n1,55,1\n", "p.csv:1:17:", "longitude (degrees)");
    expect_refusal(PILGRIM_PLANE, "1,0,0\n2,0,1\n1,5,5\n", "p.csv:3:1:", "line 1 has that number");
    expect_refusal(PILGRIM_PLANE, "0,0,0\n", "p.csv:1:1:", "from 1 to 1000000");
    expect_refusal(PILGRIM_PLANE, "1,east,0\n", "p.csv:1:3:", "number is needed");
    expect_refusal(PILGRIM_PLANE, "point,x,y\n", "p.csv:", "no points");
}
