#include "library/traffic/scenario/geometry.h"

/* The library's fmin() and fmax() are calls, since they must look for NaN. */
static double lesser(double one, double other)
{
    return one < other ? one : other;
}

static double greater(double one, double other)
{
    return one > other ? one : other;
}

static double dot(point one, point other)
{
    return one.x * other.x + one.y * other.y;
}

static double cross(point one, point other)
{
    return one.x * other.y - one.y * other.x;
}

static point difference(point to, point from)
{
    return (point){to.x - from.x, to.y - from.y};
}

/* ---- Headings and curves ---- */

point heading_between(point from, point to)
{
    double length = distance_between(from, to);
    return length > 0 ? (point){(to.x - from.x) / length, (to.y - from.y) / length} : (point){1, 0};
}

double turn_between(point heading, point next)
{
    return atan2(cross(heading, next), dot(heading, next));
}

double outline_length(shape outline)
{
    double length = 0;
    for (int i = 1; i < outline.count; i++)
        length += distance_between(outline.points[i - 1], outline.points[i]);
    return length;
}

point outline_first_heading(shape outline)
{
    int next = 1;
    while (next + 1 < outline.count && distance_between(outline.points[0], outline.points[next]) == 0)
        next++;
    return heading_between(outline.points[0], outline.points[next]);
}

point outline_last_heading(shape outline)
{
    point end = outline.points[outline.count - 1];
    int previous = outline.count - 2;
    while (previous > 0 && distance_between(outline.points[previous], end) == 0)
        previous--;
    return heading_between(outline.points[previous], end);
}

/* A cubic Bezier curve, with the handles that bring it closest to an arc. */
int curve_between(point from, point from_heading, point to, point to_heading, point points[MOST_CURVE_POINTS])
{
    double turn = turn_between(from_heading, to_heading);
    bool is_straight = fabs(turn) < DEGREES && fabs(turn_between(from_heading, heading_between(from, to))) < DEGREES;
    int count = is_straight ? 2 : MOST_CURVE_POINTS;
    double handle = distance_between(from, to) / (3 * cos(turn / 4) * cos(turn / 4));
    point leaving = moved(from, from_heading, handle);
    point arriving = moved(to, to_heading, -handle);

    for (int i = 0; i < count; i++) {
        double done = (double)i / (count - 1);
        double left = 1 - done;
        point at = moved(from, difference(leaving, from), 3 * left * left * done);
        at = moved(at, difference(arriving, from), 3 * left * done * done);
        points[i] = moved(at, difference(to, from), done * done * done);
    }
    return count;
}

/* ---- Where two lines are near ---- */

static bounds joined(bounds one, bounds other)
{
    return (bounds){{lesser(one.low.x, other.low.x), lesser(one.low.y, other.low.y)},
                    {greater(one.high.x, other.high.x), greater(one.high.y, other.high.y)}};
}

static bounds widened(bounds box, double reach)
{
    return (bounds){{box.low.x - reach, box.low.y - reach}, {box.high.x + reach, box.high.y + reach}};
}

static bool overlap(const bounds *one, const bounds *other)
{
    return one->low.x <= other->high.x && other->low.x <= one->high.x && one->low.y <= other->high.y &&
           other->low.y <= one->high.y;
}

segment segment_between(point from, point to, double position, double scale)
{
    return (segment){.from = from,
                     .heading = heading_between(from, to),
                     .length = distance_between(from, to),
                     .position = position,
                     .scale = scale,
                     .box = joined((bounds){from, from}, (bounds){to, to})};
}

centre_line centre_line_of(const segment *segments, int count)
{
    centre_line line = {segments, count, segments[0].box};
    for (int i = 1; i < count; i++)
        line.box = joined(line.box, segments[i].box);
    return line;
}

/* Distances along a segment's line. It is empty if it starts after its end. */
typedef struct interval {
    double start, end;
} interval;

static const interval nowhere = {INFINITY, -INFINITY};

static interval common(interval one, interval other)
{
    interval both = {greater(one.start, other.start), lesser(one.end, other.end)};
    return both.start <= both.end ? both : nowhere;
}

static interval spanning(interval one, interval other)
{
    return (interval){lesser(one.start, other.start), greater(one.end, other.end)};
}

/* Where value + slope * distance lies between `low` and `high`. */
static interval where_between(double value, double slope, double low, double high)
{
    if (slope == 0)
        return value >= low && value <= high ? (interval){-INFINITY, INFINITY} : nowhere;
    double one = (low - value) / slope;
    double other = (high - value) / slope;
    return (interval){lesser(one, other), greater(one, other)};
}

static interval near_point(const segment *own, point centre, double reach)
{
    point offset = difference(centre, own->from);
    double aside = cross(own->heading, offset);
    if (fabs(aside) > reach)
        return nowhere;
    double half = sqrt(reach * reach - aside * aside);
    return (interval){dot(own->heading, offset) - half, dot(own->heading, offset) + half};
}

/* What lies within reach of a segment is a strip with a disc at each end. That is convex, so a line meets it once. */
static interval near_segment(const segment *own, const segment *other, double reach)
{
    point offset = difference(own->from, other->from);
    interval whole = {0, own->length};
    interval beside = where_between(cross(other->heading, offset), cross(other->heading, own->heading), -reach, reach);
    beside = common(beside, whole);
    if (beside.start > beside.end)
        return nowhere;

    interval along = where_between(dot(other->heading, offset), dot(other->heading, own->heading), 0, other->length);
    interval ends = spanning(near_point(own, other->from, reach),
                             near_point(own, moved(other->from, other->heading, other->length), reach));
    return common(spanning(common(beside, along), ends), whole);
}

static interval near_line(const segment *own, const centre_line *other, double reach)
{
    bounds box = widened(own->box, reach);
    interval near = nowhere;
    if (!overlap(&box, &other->box))
        return near;
    for (const segment *piece = other->segments; piece < other->segments + other->count; piece++)
        if (overlap(&box, &piece->box))
            near = spanning(near, near_segment(own, piece, reach));
    return near;
}

bool centre_line_first_near(const centre_line *own, const centre_line *other, double reach, double *position)
{
    for (int i = 0; i < own->count; i++) {
        interval near = near_line(&own->segments[i], other, reach);
        if (near.start <= near.end) {
            *position = own->segments[i].position + near.start * own->segments[i].scale;
            return true;
        }
    }
    return false;
}

bool centre_line_last_near(const centre_line *own, const centre_line *other, double reach, double *position)
{
    for (int i = own->count - 1; i >= 0; i--) {
        interval near = near_line(&own->segments[i], other, reach);
        if (near.start <= near.end) {
            *position = own->segments[i].position + near.end * own->segments[i].scale;
            return true;
        }
    }
    return false;
}
