/* Variants of a scenario, for a search such as `rouse improve`: other signal times, a further lane, and the files that
 * give them to SUMO. What is made in an arena is NULL, or false, if memory is short. */
#ifndef ROUSE_TRAFFIC_VARIANTS_H
#define ROUSE_TRAFFIC_VARIANTS_H

#include <rouse/arena.h>
#include <rouse/traffic_model.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* The factor by which a finished scenario has scaled its demand. */
double traffic_demand_scale(const traffic_scenario *scenario);

/* The vehicles an hour on each link. `junctions` is that member of the results of a run, perhaps on another network,
 * that lasted `hours`. */
double *traffic_link_flows(const traffic_scenario *scenario, const json_t *junctions, double hours,
                           rouse_arena *memory);

/* ---- Signal programs ---- */

/* One for each signal of a scenario. */
typedef struct signal_plan traffic_programs;

const traffic_programs *traffic_programs_of(const traffic_scenario *scenario);

typedef struct traffic_program_facts {
    const char *id; /* of its signal */
    bool is_actuated;
    int phase_count;
    double offset, cycle; /* in the cycle of an actuated program, each phase lasts its longest */
} traffic_program_facts;

traffic_program_facts traffic_describe_program(const traffic_programs *programs, int signal);

/* What a search changes of a phase: its duration, or in an actuated program its longest. */
double traffic_phase_seconds(const traffic_programs *programs, int signal, int index);

/* A model that shares all of `base` but its signals, which are those of a point of its timing space. It borrows both,
 * and is freed with `memory` alone. */
const rouse_model *traffic_retimed_model(const rouse_model *base, const traffic_programs *signals, rouse_arena *memory);

/* An additional file with each program that can be written whole, under a programID of its own. False if memory is
 * short. */
bool traffic_write_programs(FILE *file, const traffic_programs *signals, int count);

/* ---- The space of signal times ----
 *
 * A point is an array of numbers: for each signal that can be retimed its cycle in seconds, its offset as a share of
 * that, and a weight for each phase. Any point gives programs that keep every yellow, all-red and minimum green. */

enum {
    TRAFFIC_AT_CYCLE,
    TRAFFIC_AT_OFFSET,
    TRAFFIC_AT_WEIGHTS
};

typedef struct traffic_timing_limits {
    double min_green, max_cycle;
} traffic_timing_limits;

typedef struct traffic_timed_signal {
    int number;   /* in the scenario */
    size_t first; /* of its numbers in a point */
    bool is_actuated;
    int phase_count;
    double *least; /* of each phase */
    bool *is_free; /* of each phase; any other lasts its `least` */
    double shortest_cycle, longest_cycle;

    /* The library's own: its program, and the lanes that it holds. */
    const struct signal_plan *plan;
    const struct lane **lanes;
    int lane_count;
} traffic_timed_signal;

typedef struct traffic_timing_space {
    const traffic_scenario *scenario;
    traffic_timed_signal *signals;
    int signal_count;
    size_t size; /* of a point */
} traffic_timing_space;

bool traffic_timing_make(traffic_timing_space *self, const traffic_scenario *scenario, traffic_timing_limits limits,
                         rouse_arena *memory);

/* The point of `signals`, which may be of another network. Where they have no such program, that of the space's own. */
double *traffic_timing_point(const traffic_timing_space *self, const traffic_programs *signals, int count,
                             rouse_arena *memory);

const traffic_programs *traffic_timing_programs(const traffic_timing_space *self, const double *times,
                                                rouse_arena *memory);

/* Gives a static signal of `times` the weights with the least delay at its cycle, by Webster's formula and the Highway
 * Capacity Manual's, and returns that delay. */
double traffic_balance_splits(const traffic_timed_signal *signal, const double *flows, double *times);

/* ---- A further lane ----
 *
 * The lane lies furthest from the kerb. If its neighbour served several directions, it takes over the turns across the
 * oncoming traffic, and otherwise it serves the same. If few take those turns, and the road ahead has a lane to spare,
 * it leads straight on too. Its links share the signal indices of their models, so that every program still fits. */

typedef enum traffic_patch {
    TRAFFIC_PATCH_EDGES,
    TRAFFIC_PATCH_CONNECTIONS,
    TRAFFIC_PATCH_SIGNALS,
    TRAFFIC_PATCH_KINDS
} traffic_patch;

/* The id of the junction that the edge leads to; NULL if there is none, or if the edge can have no further lane. */
const char *traffic_widenable_end(const traffic_scenario *scenario, int edge_number);

/* One of the patches with which netconvert adds the lane. `flows` has the traffic on each link, in any unit. */
void traffic_write_widening(FILE *file, traffic_patch kind, const traffic_scenario *scenario, int edge_number,
                            const double *flows);

/* The network's file, of a model that traffic_kind has read. */
const char *traffic_network_path(const rouse_model *model);

/* ---- The files of a variant ---- */

typedef struct traffic_carried_files {
    const rouse_request *request; /* of the original */
    const traffic_scenario *original, *changed;

    /* The file for the next copy, which the caller closes. NULL after a problem. */
    FILE *(*open)(void *data, bool is_route_file);
    void *data;
} traffic_carried_files;

/* Copies the additional and route files so that they fit a changed network, as SUMO needs them. Routes become those
 * that were carried over, and what lay on lanes or signals that are gone is left out, as are the programs that
 * traffic_write_programs() would write. All else stays, whether or not it is modelled. */
bool traffic_carry_files(const traffic_carried_files *job, rouse_problem *problem);

/* What differs from the original. Names count from the new file's folder, and NULL keeps the original's. */
typedef struct traffic_changed_files {
    const char *network, *routes, *additionals; /* the last two are lists */
    const char *programs;                       /* an additional file that comes last; required */
} traffic_changed_files;

/* A .sumocfg file with the options of the original and of the request. `model` is what traffic_kind has read for it. */
bool traffic_write_configuration(FILE *file, const rouse_request *request, const rouse_model *model,
                                 const traffic_changed_files *changes, rouse_problem *problem);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
#endif
