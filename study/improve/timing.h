/* What a search may change of a network's signals, and how a point of that space becomes programs.
 *
 * A point is an array of numbers: for each signal that can be retimed its cycle in seconds, its offset as a share of
 * that, and a weight for each phase. Any point gives programs that keep every yellow, all-red and minimum green. The
 * cycle of an actuated program is the one in which each phase lasts its longest. */
#ifndef IMPROVE_TIMING_H
#define IMPROVE_TIMING_H

#include "library/traffic/variants/retiming.h"

enum {
    AT_CYCLE,
    AT_OFFSET,
    AT_WEIGHTS
};

typedef struct timing_limits {
    double min_green, max_cycle;
} timing_limits;

typedef struct timed_signal {
    const signal_plan *plan;
    int number;         /* in the scenario */
    size_t first;       /* of its numbers in a point */
    double *least;      /* of each phase */
    bool *is_free;      /* of each phase; any other lasts its `least` */
    const lane **lanes; /* that it holds */
    int lane_count;
    double shortest_cycle, longest_cycle;
} timed_signal;

typedef struct timing_space {
    const traffic_scenario *scenario;
    timed_signal *signals;
    int signal_count;
    size_t size; /* of a point */
} timing_space;

/* These return false or NULL if memory is short. */
bool timing_space_make(timing_space *self, const traffic_scenario *scenario, timing_limits limits, arena *memory);

/* The point of `signals`, which may be of another network. Where they have no such program, that of the space's own. */
double *timing_point_of(const timing_space *self, const signal_plan *signals, int count, arena *memory);

const signal_plan *timing_programs(const timing_space *self, const double *times, arena *memory);

/* What a search changes of a phase: its duration, or in an actuated program its longest. */
double timing_seconds(const signal_plan *plan, int index);
double timing_cycle(const signal_plan *plan);

/* The nearest cycle that the signal can run. */
double timing_fit_cycle(const timed_signal *signal, double cycle);

#endif
