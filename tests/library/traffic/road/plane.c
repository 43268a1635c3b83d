#include "plane.h"

#include <criterion/criterion.h>
#include <math.h>

enum {
    MOST_BOXES = 64
};

static const double half_width = 0.75;
static const double slack = 1e-3;

typedef struct box {
    point centre;
    point heading; /* of unit length */
    double half_length;
} box;

typedef struct figure {
    box boxes[MOST_BOXES];
    int count;
} figure;

static double distance(point from, point to)
{
    return sqrt((to.x - from.x) * (to.x - from.x) + (to.y - from.y) * (to.y - from.y));
}

static double length_of(shape outline)
{
    double length = 0;
    for (int at = 1; at < outline.count; at++)
        length += distance(outline.points[at - 1], outline.points[at]);
    return length;
}

/* `from` and `to` are measured along the shape. */
static void draw_along(figure *drawn, shape outline, double from, double to)
{
    double start = 0;
    for (int at = 1; at < outline.count; at++) {
        point first = outline.points[at - 1];
        point second = outline.points[at];
        double length = distance(first, second);
        double low = fmax(from - start, 0);
        double high = fmin(to - start, length);
        start += length;
        if (high - low < slack)
            continue;

        point heading = {(second.x - first.x) / length, (second.y - first.y) / length};
        double middle = (low + high) / 2;
        cr_assert_lt(drawn->count, MOST_BOXES);
        drawn->boxes[drawn->count++] =
            (box){{first.x + heading.x * middle, first.y + heading.y * middle}, heading, (high - low) / 2};
    }
}

static void draw(figure *drawn, band body)
{
    double start = 0;
    drawn->count = 0;
    for (int at = 0; at < body.link->part_count; at++) {
        const link_part *part = &body.link->parts[at];
        if (part->length <= 0)
            continue;
        double scale = length_of(part->outline) / part->length;
        draw_along(drawn, part->outline, (body.from - start) * scale, (body.to - start) * scale);
        start += part->length;
    }
}

static double reach_along(const box *body, point axis)
{
    return body->half_length * fabs(body->heading.x * axis.x + body->heading.y * axis.y) +
           half_width * fabs(body->heading.x * axis.y - body->heading.y * axis.x);
}

static bool are_apart_along(const box *first, const box *second, point axis)
{
    double offset = (second->centre.x - first->centre.x) * axis.x + (second->centre.y - first->centre.y) * axis.y;
    return fabs(offset) > reach_along(first, axis) + reach_along(second, axis) - slack;
}

/* Two rectangles are apart exactly if they are so along a side of one of them. */
static bool a_side_separates(const box *own, const box *other)
{
    return are_apart_along(own, other, (point){-own->heading.y, own->heading.x}) ||
           are_apart_along(own, other, own->heading);
}

bool bands_intersect(band first, band second)
{
    figure one;
    figure other;
    draw(&one, first);
    draw(&other, second);
    for (int i = 0; i < one.count; i++)
        for (int j = 0; j < other.count; j++)
            if (!a_side_separates(&one.boxes[i], &other.boxes[j]) && !a_side_separates(&other.boxes[j], &one.boxes[i]))
                return true;
    return false;
}
