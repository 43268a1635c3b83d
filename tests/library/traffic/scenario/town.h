/* A scenario for tests. Give a suite `.init = town_enter, .fini = town_leave`. */
#ifndef TESTS_TRAFFIC_TOWN_H
#define TESTS_TRAFFIC_TOWN_H

#include "library/traffic/scenario/scenario.h"
#include "tests/base/scratch.h"

#include <rouse/traffic.h>

#define POINTS(...)                                \
    .shape = (const traffic_point[]){__VA_ARGS__}, \
    .shape_count = sizeof((const traffic_point[]){__VA_ARGS__}) / sizeof(traffic_point)

extern traffic_scenario *town;

void town_enter(void);
void town_leave(void);

/* Begins again with an empty scenario. */
void town_clear(void);

void town_add_junction(const char *id, const char *type, double x, double y);

/* The junction "c" at the origin, and one 100 m away to each of "n", "e", "s" and "w". The edges to "c" are "nc" and so
 * on, in that order, and those from it "cn". The road from west to east has the higher priority. */
void town_add_crossing(const char *type, int lane_count);

/* The edges "ab", "bc", "cd" and "da" round a square, and "be" to a dead end. Each is 100 m long at 10 m/s. "ab" has
 * two lanes, of which the one at the kerb is for buses, and so is "be". */
void town_add_ring(void);

void town_finish(void);

const lane *town_lane(const char *id);
const lane_link *town_link(const char *from_lane, const char *to_lane);

/* NULL if there is none. */
const conflict *conflict_between(const lane_link *own, const lane_link *foe);
const priority *priority_of(const lane_link *own, const lane_link *foe);

/* The ids of its edges with spaces between, until the next call. */
const char *edges_of(const route *way);

/* Finishes the scenario, which must fail for the spec with that origin, and clears it. */
void expect_refusal(uint64_t origin, const char *cause, const char *remedy);

/* From 0 up to 1, in a sequence that depends only on the first `*state`. */
double draw(uint64_t *state);

#define expect_near(value, expected, slack) \
    cr_expect_float_eq(value, expected, slack, "%s is %.10g, not %.10g", #value, (double)(value), (double)(expected))

#endif
