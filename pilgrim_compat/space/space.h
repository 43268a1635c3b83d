/* The numbered points of a model's space, the distances between places, and short tours. */
#ifndef PILGRIM_SPACE_H
#define PILGRIM_SPACE_H

#include <rouse/input.h>
#include <rouse/pilgrim_calls.h>

#define SPACE_MOST_POINTS 1000000

/* A quarter turn, with room for a pole that is written as 1.5708. */
#define SPACE_MOST_LATITUDE 1.5709

/* On the earth, x is the latitude and y the longitude, in radians, and distances are kilometres. */
typedef struct location {
    double x, y;
} location;

/* Begin with {.kind = ...}. */
typedef struct space {
    int kind;               /* PILGRIM_NONE, PILGRIM_EARTH, PILGRIM_PLANE or PILGRIM_COSMOS */
    pilgrim_metric *metric; /* of the cosmos; the plane's if NULL */
    location *points;       /* by number; x is NAN where there is none */
    size_t capacity;
} space;

void space_release(space *world);

/* What is wrong with that number or location, and what to do; or NULL. */
const char *space_point_fault(const space *world, int number, location at);

/* The point must have no fault. False if memory is short. */
bool space_define(space *world, int number, location at);

/* Defines the points of a CSV file. */
bool space_read(space *world, const char *path, const char *encoding, rouse_problem *problem);

/* NULL if there is no such point. */
const location *space_find(const space *world, int number);

double space_distance(const space *world, location from, location to);

/* The place that lies `share` of the way along. */
location space_between(const space *world, location from, location to, double share);

/* Which of `count` different points begins the shortest open tour of them all from `start`, as an index. `incumbent`,
 * unless it is -1, is kept unless a strictly shorter tour is found. Returns -1 if memory is short. */
int space_tour_start(const space *world, location start, const int *points, int count, int incumbent);

#endif
