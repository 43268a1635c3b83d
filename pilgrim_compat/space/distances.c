/* Geodesics use Vincenty's series on the auxiliary sphere. His iteration fails for points that are nearly opposite, so
 * the longitude on the sphere is kept in a bracket, which is halved when the iteration leaves it or is slow. */
#include "pilgrim_compat/space/space.h"

#include <math.h>

/* Krasovsky's ellipsoid. */
#define EQUATORIAL_KILOMETRES 6378.245
#define FLATTENING (1 / 298.3)

#define PLAIN_STEPS 8
#define MOST_STEPS 64
#define TINY_ANGLE 1e-12

typedef struct angle {
    double sine, cosine;
} angle;

/* A great circle's arc on the auxiliary sphere. */
typedef struct arc {
    double length;
    angle span;
    double heading_sine; /* where the circle crosses the equator */
    double heading_cosine_squared;
    double middle_cosine; /* of twice the way from that crossing to the middle of the arc */
} arc;

static angle reduced_latitude(double latitude)
{
    double sine = (1 - FLATTENING) * sin(latitude);
    double cosine = fabs(cos(latitude));
    double size = sqrt(sine * sine + cosine * cosine);
    return (angle){sine / size, cosine / size};
}

static arc arc_between(angle from, angle to, double longitude)
{
    double east = to.cosine * sin(longitude);
    double north = from.cosine * to.sine - from.sine * to.cosine * cos(longitude);
    arc way = {.span.cosine = from.sine * to.sine + from.cosine * to.cosine * cos(longitude)};

    /* Exact opposites have every heading; a few micrometres aside, the longitude decides it. */
    if (way.span.cosine < 0)
        north = fmax(fabs(north), TINY_ANGLE);
    way.span.sine = sqrt(east * east + north * north);
    way.length = atan2(way.span.sine, way.span.cosine);
    way.heading_sine = way.span.sine > 0 ? from.cosine * east / way.span.sine : 0;
    way.heading_cosine_squared = 1 - way.heading_sine * way.heading_sine;
    if (way.heading_cosine_squared > 0)
        way.middle_cosine = fmax(-1, fmin(1, way.span.cosine - 2 * from.sine * to.sine / way.heading_cosine_squared));
    return way;
}

/* How much less longitude the geodesic covers than its arc does. */
static double longitude_lag(const arc *way)
{
    double tilt = way->heading_cosine_squared;
    double weight = FLATTENING / 16 * tilt * (4 + FLATTENING * (4 - 3 * tilt));
    double middle = way->middle_cosine;
    double ripple = way->span.sine * (middle + weight * way->span.cosine * (2 * middle * middle - 1));
    return (1 - weight) * FLATTENING * way->heading_sine * (way->length + weight * ripple);
}

static double kilometres_of(const arc *way)
{
    double polar = 1 - FLATTENING;
    double stretch = way->heading_cosine_squared * (1 / (polar * polar) - 1);
    double scale = 1 + stretch / 16384 * (4096 + stretch * (-768 + stretch * (320 - 175 * stretch)));
    double weight = stretch / 1024 * (256 + stretch * (-128 + stretch * (74 - 47 * stretch)));
    double middle = way->middle_cosine;
    double second = way->span.cosine * (2 * middle * middle - 1);
    double third = middle * (4 * way->span.sine * way->span.sine - 3) * (4 * middle * middle - 3);
    double ripple = weight * way->span.sine * (middle + weight / 4 * (second - weight / 6 * third));
    return EQUATORIAL_KILOMETRES * polar * scale * (way->length - ripple);
}

double pilgrim_geoway(double latitude_from, double longitude_from, double latitude_to, double longitude_to)
{
    double apart = fabs(remainder(longitude_to - longitude_from, 2 * M_PI));
    if (!(fabs(latitude_from) <= SPACE_MOST_LATITUDE && fabs(latitude_to) <= SPACE_MOST_LATITUDE) || isnan(apart))
        return NAN;

    /* In this order, the way back is the same to the last bit. */
    angle from = reduced_latitude(fmin(latitude_from, latitude_to));
    angle to = reduced_latitude(fmax(latitude_from, latitude_to));
    double low = apart;
    double high = M_PI;
    double longitude = apart;
    for (int step = 0;; step++) {
        arc way = arc_between(from, to, longitude);
        double miss = apart + longitude_lag(&way) - longitude;

        /* By Clairaut's relation, the last term is what the missing longitude adds. */
        if (fabs(miss) < TINY_ANGLE || step == MOST_STEPS)
            return kilometres_of(&way) + EQUATORIAL_KILOMETRES * way.heading_sine * miss;
        if (miss > 0)
            low = longitude;
        else
            high = longitude;
        longitude += miss;
        if (step >= PLAIN_STEPS || longitude <= low || longitude >= high)
            longitude = (low + high) / 2;
    }
}

double pilgrim_decart(double x_from, double y_from, double x_to, double y_to)
{
    return hypot(x_to - x_from, y_to - y_from);
}

double space_distance(const space *world, location from, location to)
{
    if (world->kind == PILGRIM_EARTH)
        return pilgrim_geoway(from.x, from.y, to.x, to.y);
    if (world->kind == PILGRIM_COSMOS && world->metric)
        return world->metric(from.x, from.y, to.x, to.y);
    return pilgrim_decart(from.x, from.y, to.x, to.y);
}

/* It goes by a heading and an angle, which opposite points have too. The longitude stays within half a turn of the
 * start's, so a path that crosses the date line has no jump. */
static location along_great_circle(location from, location to, double share)
{
    double apart = to.y - from.y;
    double east = cos(to.x) * sin(apart);
    double north = cos(from.x) * sin(to.x) - sin(from.x) * cos(to.x) * cos(apart);
    double up = sin(from.x) * sin(to.x) + cos(from.x) * cos(to.x) * cos(apart);
    double heading = atan2(east, north);
    double gone = share * atan2(hypot(east, north), up);

    double outward = cos(from.x) * cos(gone) - sin(from.x) * sin(gone) * cos(heading);
    double eastward = sin(gone) * sin(heading);
    double poleward = sin(from.x) * cos(gone) + cos(from.x) * sin(gone) * cos(heading);
    return (location){atan2(poleward, hypot(outward, eastward)), from.y + atan2(eastward, outward)};
}

location space_between(const space *world, location from, location to, double share)
{
    if (share <= 0)
        return from;
    if (share >= 1)
        return to;
    if (world->kind == PILGRIM_EARTH)
        return along_great_circle(from, to, share);
    return (location){from.x + share * (to.x - from.x), from.y + share * (to.y - from.y)};
}
