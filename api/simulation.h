/* One run or check, from a loaded model to its outputs. The command holds one itself, to watch it more closely. */
#ifndef API_SIMULATION_H
#define API_SIMULATION_H

#include "api/outputs.h"
#include "model/trace_csv.h"
#include "report/recording.h"

#include <rouse/rouse.h>

/* Each may be NULL, and gets the `data` of the options. Those that a run_plan has too are as there. */
typedef struct run_hooks {
    bool is_live; /* the run is recorded as it goes, and needs no horizon */
    void (*begun)(void *data, double until);
    void (*built)(void *data, devs_sim *sim);
    devs_status (*advance)(void *data, devs_sim *sim, devs_time until, uint64_t steps);
    void (*visit)(void *data, double time); /* before each visit of a live program */
    bool (*pause)(void *data, double time, const rouse_summary *so_far);

    /* Before the outputs are written. False drops them, and the results. */
    bool (*ended)(void *data, outcome *result, rouse_problem *problem);
} run_hooks;

/* It begins as zero but for the hooks, and must stay at one address. */
struct rouse_simulation {
    run_hooks hooks;
    const rouse_loaded *loaded;
    const rouse_kind *kind;
    rouse_run_options options;
    bool is_check;
    double from, to;     /* the time to animate */
    const char **inputs; /* which no output may replace; ends with NULL */
    outputs outputs;
    run_plan plan;
    running running;
    outcome outcome;
    recording recording;
    visit_log visits;
    part_log parts;
    rouse_tracer trace, paced, unpaced;
    arena memory;
    rouse_problem problem;
};

/* As rouse_check() or rouse_simulate(). The outcome and the recording last until simulation_release(). */
rouse_results *simulation_perform(rouse_simulation *self, const rouse_loaded *model, const rouse_run_options *options,
                                  bool is_check, rouse_problem *problem);
void simulation_release(rouse_simulation *self);

#endif
