/* One network in a simulation of the user's. */
#include "simnet_compat/results/results.h"

#include <stdlib.h>

struct simnet_run {
    network network;
};

simnet_run *simnet_run_create(devs_sim *sim, const char *name, const rouse_model *model, const simnet_options *options)
{
    simnet_run *run = calloc(1, sizeof *run);
    if (!run) {
        devs_fail_no_memory(sim);
        return NULL;
    }
    if (simnet_check_part(model->description, sim) &&
        simnet_build(&run->network, model->description, sim, name, options ? options : &(simnet_options){0}))
        return run;
    simnet_run_destroy(run);
    return NULL;
}

void simnet_run_destroy(simnet_run *run)
{
    if (run)
        arena_release(&run->network.memory);
    free(run);
}

devs_model simnet_run_model(const simnet_run *run)
{
    return run->network.model;
}

json_t *simnet_run_results(simnet_run *run)
{
    return simnet_results(&run->network, devs_clock(run->network.sim));
}
