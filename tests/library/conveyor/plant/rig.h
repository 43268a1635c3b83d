/* Runs the layout of a test as a plant, and answers questions about where its loads were. */
#ifndef TESTS_CONVEYOR_RIG_H
#define TESTS_CONVEYOR_RIG_H

#include "tests/library/conveyor/sketch.h"

/* Members of a source spec: `count` loads, the first at `first` seconds and the others `every` seconds apart. */
#define ARRIVALS(count, start, period) \
    .has_limit = true, .limit = (count), .has_first = true, .first = rouse_fixed(start), .every = rouse_fixed(period)
#define BOXES(count, start, period) .load = ONE("box"), ARRIVALS(count, start, period)

/* Expects a time or a length to a microsecond or a micrometre, with room for the rounding of many events. */
#define EXPECT_CLOSE(found, expected) EXPECT_WITHIN(found, expected, 1e-5)
#define EXPECT_WITHIN(found, expected, slack) \
    cr_expect_float_eq(found, expected, slack, "%s is %.9g, not %.9g", #found, (double)(found), (double)(expected))

extern devs_sim *sim;
extern conveyor_plant *plant;

void close_rig(void);

/* Both finish the layout and make a new plant of it. Long runs do without the trace. */
void start(void);
void start_untraced(uint64_t seed);

/* Runs to `until` and leaves the clock there. A jam fails the test. */
void run_until(double until);

/* Starts, and runs until nothing is left to do. A jam fails the test. */
void run_to_end(void);

conveyor_totals totals(void);
conveyor_usage usage_of(const char *id);

/* The load's piece at that time, with the position and speed that it has reached by then. */
rouse_piece load_at(uint64_t number, double time);

/* When the load's front edge first entered the equipment; NAN if it never did. */
double entry_time(uint64_t number, const char *id);

/* Did the load come to rest with its front edge there? */
bool stood_at(uint64_t number, const char *id, double position);

#endif
