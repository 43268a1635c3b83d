/* Open tours. Only the nearest points are planned, so a call costs one distance a point and a bounded amount besides.
 * A user's metric may differ with the direction, and nothing here assumes otherwise. */
#include "pilgrim_compat/space/space.h"

#include <math.h>

#define MOST_EXACT 8
#define MOST_PLANNED 24
#define NEAR_BEGINNINGS 3
#define LONGEST_SHIFT 3
#define MOST_PASSES 12

/* Lengths that differ by less than this share differ by rounding alone. */
#define ROUNDING 1e-12

/* The stops are numbered from the nearest. Two more places stand for the start and for the open end, which is no way
 * from anywhere. */
enum {
    START = MOST_PLANNED,
    END,
    PLACES
};

typedef struct plan {
    int count;
    int indices[MOST_PLANNED]; /* by stop: in the caller's points */
    double legs[PLACES][PLACES];
    double lengths[MOST_PLANNED]; /* by stop: of the shortest tour found that begins with it */
} plan;

/* START, the stops, and END. */
typedef struct tour {
    int places[PLACES];
} tour;

static bool is_shorter(double length, double other)
{
    return length * (1 + ROUNDING) < other;
}

static void insert_stop(plan *self, int index, double distance)
{
    double *distances = self->legs[START];
    int stop = self->count < MOST_PLANNED ? self->count++ : MOST_PLANNED - 1;
    for (; stop > 0 && distance < distances[stop - 1]; stop--) {
        distances[stop] = distances[stop - 1];
        self->indices[stop] = self->indices[stop - 1];
    }
    distances[stop] = distance;
    self->indices[stop] = index;
}

/* The incumbent is among them however far it is. */
static void choose_stops(plan *self, const space *world, location start, const int *points, int count, int incumbent)
{
    for (int index = 0; index < count; index++) {
        if (index == incumbent)
            continue;
        double distance = space_distance(world, start, world->points[points[index]]);
        if (self->count < MOST_PLANNED || distance < self->legs[START][MOST_PLANNED - 1])
            insert_stop(self, index, distance);
    }
    if (incumbent >= 0)
        insert_stop(self, incumbent, space_distance(world, start, world->points[points[incumbent]]));
}

static void measure_legs(plan *self, const space *world, const int *points)
{
    for (int from = 0; from < self->count; from++) {
        location here = world->points[points[self->indices[from]]];
        self->lengths[from] = INFINITY;
        for (int to = 0; to < from; to++) {
            location there = world->points[points[self->indices[to]]];
            self->legs[from][to] = space_distance(world, here, there);
            self->legs[to][from] =
                world->kind == PILGRIM_COSMOS ? space_distance(world, there, here) : self->legs[from][to];
        }
    }
}

/* Held and Karp's recurrence. */
static void plan_exactly(plan *self)
{
    double through[1 << MOST_EXACT][MOST_EXACT]; /* by set of stops, and the one of them that comes first */
    unsigned all = (1U << self->count) - 1;
    for (unsigned set = 1; set <= all; set++) {
        for (int first = 0; first < self->count; first++) {
            unsigned rest = set & ~(1U << first);
            if (rest == set)
                continue;
            double best = rest ? INFINITY : 0;
            for (int next = 0; next < self->count; next++) {
                if (rest & 1U << next && self->legs[first][next] + through[rest][next] < best)
                    best = self->legs[first][next] + through[rest][next];
            }
            through[set][first] = best;
            if (set == all)
                self->lengths[first] = self->legs[START][first] + best;
        }
    }
}

static void reverse(tour *way, int first, int last)
{
    for (; first < last; first++, last--) {
        int place = way->places[first];
        way->places[first] = way->places[last];
        way->places[last] = place;
    }
}

static double leg(const plan *self, const tour *way, int from, int to)
{
    return self->legs[way->places[from]][way->places[to]];
}

static tour always_to_nearest(const plan *self, int first_stop)
{
    tour way = {{START}};
    for (int stop = 0; stop < self->count; stop++)
        way.places[stop + 1] = stop;
    way.places[self->count + 1] = END;
    reverse(&way, 1, first_stop + 1);
    for (int at = 2; at < self->count; at++) {
        int nearest = at;
        for (int other = at + 1; other <= self->count; other++) {
            if (leg(self, &way, at - 1, other) < leg(self, &way, at - 1, nearest))
                nearest = other;
        }
        reverse(&way, at, nearest);
    }
    return way;
}

/* 2-opt: goes through a stretch that begins at `first` backwards, if that is shorter. */
static bool try_reversal(const plan *self, tour *way, int first)
{
    double forwards = 0;
    double backwards = 0;
    for (int last = first + 1; last <= self->count; last++) {
        forwards += leg(self, way, last - 1, last);
        backwards += leg(self, way, last, last - 1);
        if (is_shorter(leg(self, way, first - 1, last) + backwards + leg(self, way, first, last + 1),
                       leg(self, way, first - 1, first) + forwards + leg(self, way, last, last + 1))) {
            reverse(way, first, last);
            return true;
        }
    }
    return false;
}

/* Or-opt: lets two neighbouring stretches change places, if that is shorter. One of them has few stops. */
static bool try_shift(const plan *self, tour *way, int first)
{
    for (int second = first + 1; second <= self->count; second++) {
        for (int last = second; last <= self->count; last++) {
            if (second - first > LONGEST_SHIFT && last - second >= LONGEST_SHIFT)
                break;
            double old =
                leg(self, way, first - 1, first) + leg(self, way, second - 1, second) + leg(self, way, last, last + 1);
            double shifted =
                leg(self, way, first - 1, second) + leg(self, way, last, first) + leg(self, way, second - 1, last + 1);
            if (is_shorter(shifted, old)) {
                reverse(way, first, second - 1);
                reverse(way, second, last);
                reverse(way, first, last);
                return true;
            }
        }
    }
    return false;
}

/* Leaves the places before `first_free` alone, and records the result. */
static void improve(plan *self, tour *way, int first_free)
{
    bool has_changed = true;
    for (int pass = 0; pass < MOST_PASSES && has_changed; pass++) {
        has_changed = false;
        for (int first = first_free; first < self->count; first++)
            has_changed |= try_reversal(self, way, first) || try_shift(self, way, first);
    }

    double length = 0;
    for (int at = 0; at < self->count; at++)
        length += leg(self, way, at, at + 1);
    self->lengths[way->places[1]] = fmin(self->lengths[way->places[1]], length);
}

static void search_from(plan *self, int first_stop)
{
    tour way = always_to_nearest(self, first_stop);
    improve(self, &way, 2);
    improve(self, &way, 1);
}

static void plan_by_search(plan *self, int incumbent_stop)
{
    for (int stop = 0; stop < self->count; stop++) {
        if (stop < NEAR_BEGINNINGS || stop == self->count - 1 || stop == incumbent_stop)
            search_from(self, stop);
    }
}

int space_tour_start(const space *world, location start, const int *points, int count, int incumbent)
{
    if (count <= 1)
        return 0;

    plan self = {0};
    choose_stops(&self, world, start, points, count, incumbent);
    measure_legs(&self, world, points);
    int best = 0;
    for (int stop = 0; stop < self.count; stop++) {
        if (self.indices[stop] == incumbent)
            best = stop;
    }

    if (self.count <= MOST_EXACT)
        plan_exactly(&self);
    else
        plan_by_search(&self, best);
    for (int stop = 0; stop < self.count; stop++) {
        if (is_shorter(self.lengths[stop], self.lengths[best]))
            best = stop;
    }
    return self.indices[best];
}
