#include "pilgrim_compat/space/space.h"

#include "base/array.h"

#include <math.h>
#include <stdlib.h>

#define MOST_LONGITUDE (4 * SPACE_MOST_LATITUDE)
#define SPELT(number) #number
#define IN_DIGITS(macro) SPELT(macro)

void space_release(space *world)
{
    free(world->points);
    world->points = NULL;
    world->capacity = 0;
}

const char *space_point_fault(const space *world, int number, location at)
{
    if (number < 1 || number > SPACE_MOST_POINTS)
        return "number the points from 1 to the limit of " IN_DIGITS(SPACE_MOST_POINTS);
    if (!isfinite(at.x) || !isfinite(at.y))
        return "both coordinates must be finite numbers";
    if (world->kind == PILGRIM_EARTH && fabs(at.x) > SPACE_MOST_LATITUDE)
        return "the latitude is beyond pi/2, so it is probably in degrees; give radians: degrees times pi/180";
    if (world->kind == PILGRIM_EARTH && fabs(at.y) > MOST_LONGITUDE)
        return "the longitude is beyond 2 pi, so it is probably in degrees; give radians: degrees times pi/180";
    return NULL;
}

bool space_define(space *world, int number, location at)
{
    size_t known = world->capacity;
    if (!ARRAY_RESERVE(world->points, world->capacity, (size_t)number + 1))
        return false;
    for (size_t i = known; i < world->capacity; i++)
        world->points[i] = (location){NAN, NAN};
    world->points[number] = at;
    return true;
}

const location *space_find(const space *world, int number)
{
    if (number < 1 || (size_t)number >= world->capacity || isnan(world->points[number].x))
        return NULL;
    return &world->points[number];
}
