/* The state of `improve`, which its parts share. */
#ifndef IMPROVE_PROPOSAL_H
#define IMPROVE_PROPOSAL_H

#include "study/improve/trial.h"

#define MOST_NETWORKS 100
#define MOST_LANES 20
#define RAISED_DEMAND 1.1

typedef enum demand_level {
    DEMAND_GIVEN,
    DEMAND_RAISED,
    DEMAND_LEVELS
} demand_level;

/* A network, and the signal times that were found for it. */
typedef struct proposal {
    const char *label;
    const char *widened_edge; /* or NULL */
    const char *network_text; /* the content of a changed network's file */
    size_t network_size;
    variant at[DEMAND_LEVELS];
    traffic_timing_space space;
    const traffic_programs *signals;
    size_t lost_trips; /* that have no way on it. With any, it cannot win */
    entrant ranked, checked[DEMAND_LEVELS];
    bool is_confirmed;
} proposal;

typedef struct improvement {
    inquiry *inquiry;
    trials trials;
    const char *folder;
    traffic_timing_limits limits;
    int64_t budget;
    outcome pilot; /* a run of the scenario as it is */

    /* The first keeps the network. */
    proposal proposals[1 + MOST_NETWORKS + MOST_LANES];
    size_t count;
    entrant present;        /* the scenario as it is, in the ranking */
    const proposal *chosen; /* NULL: nothing changes */
} improvement;

static inline const traffic_scenario *scenario_of(const proposal *self)
{
    return traffic_model_scenario(self->at[DEMAND_GIVEN].model);
}

static inline int signal_count_of(const proposal *self)
{
    return traffic_part_count(scenario_of(self), TRAFFIC_SIGNAL);
}

static inline const json_t *pilot_junctions(const improvement *self)
{
    return json_object_get(json_object_get(self->pilot.document, "results"), "junctions");
}

/* Reads the scenario as one more proposal: on the network at `path`, or with NULL on its own. */
bool proposal_add(improvement *self, const char *path, const char *label);

#endif
