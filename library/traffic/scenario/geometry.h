/* Shapes in the plane. A heading is a point at distance 1 from the origin. */
#ifndef TRAFFIC_GEOMETRY_H
#define TRAFFIC_GEOMETRY_H

#include "library/traffic/scenario/scenario.h"

#include <math.h>

#define DEGREES (M_PI / 180)

enum {
    MOST_CURVE_POINTS = 9
};

static inline double distance_between(point from, point to)
{
    return sqrt((to.x - from.x) * (to.x - from.x) + (to.y - from.y) * (to.y - from.y));
}

static inline point moved(point from, point heading, double distance)
{
    return (point){from.x + heading.x * distance, from.y + heading.y * distance};
}

/* East, if the points are the same. */
point heading_between(point from, point to);

/* In radians, positive to the left. */
double turn_between(point heading, point next);

/* Within 45 degrees. */
static inline bool headings_oppose(point one, point other)
{
    return one.x * other.x + one.y * other.y < -M_SQRT1_2;
}

double outline_length(shape outline);

/* Repeated points are passed over. */
point outline_first_heading(shape outline);
point outline_last_heading(shape outline);

/* Fills `points` with a smooth curve, which is a circular arc where one fits, and returns how many it used. */
int curve_between(point from, point from_heading, point to, point to_heading, point points[MOST_CURVE_POINTS]);

typedef struct bounds {
    point low, high;
} bounds;

/* A straight piece of a way. */
typedef struct segment {
    point from, heading;
    double length;
    double position, scale; /* along the way: of its start, and for each metre of it */
    bounds box;
} segment;

segment segment_between(point from, point to, double position, double scale);

/* The centre line of a way. */
typedef struct centre_line {
    const segment *segments;
    int count; /* at least 1 */
    bounds box;
} centre_line;

centre_line centre_line_of(const segment *segments, int count);

/* The first and the last position at which `own` is within `reach` of `other`. False if it never is. */
bool centre_line_first_near(const centre_line *own, const centre_line *other, double reach, double *position);
bool centre_line_last_near(const centre_line *own, const centre_line *other, double reach, double *position);

#endif
