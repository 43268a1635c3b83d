/* The simulation's handle, its clock and its totals. */
#include "devs/hash.h"
#include "devs/kernel.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

enum {
    DEFAULT_TICKS_PER_UNIT = 1000000000,
    DEFAULT_LIVELOCK_STEPS = 20000000
};

devs_sim *devs_create(const devs_options *options)
{
    devs_options chosen = options ? *options : (devs_options){0};
    int64_t ticks_per_unit = chosen.ticks_per_unit > 0 ? chosen.ticks_per_unit : DEFAULT_TICKS_PER_UNIT;

    devs_sim *sim = calloc(1, sizeof *sim);
    if (!sim)
        return NULL;

    sim->options = chosen;
    sim->ticks_per_unit = (double)ticks_per_unit;
    sim->stream_key = hash_number(chosen.seed, chosen.replication);
    sim->wiring = 1;
    event_set_init(&sim->events);
    kernel_init_livelock(sim, chosen.livelock_steps ? chosen.livelock_steps : DEFAULT_LIVELOCK_STEPS, ticks_per_unit);
    if (!kernel_add_root(sim)) {
        devs_destroy(sim);
        return NULL;
    }
    if (chosen.ticks_per_unit < 0)
        kernel_fault(sim, NULL, "ticks_per_unit is %" PRId64 "; it must be positive", chosen.ticks_per_unit);
    return sim;
}

devs_options devs_options_of(const devs_sim *sim)
{
    return sim->options;
}

bool devs_before_destroy(devs_sim *sim, void (*release)(void *data), void *data)
{
    if (!PORTS_RESERVE(&sim->ending, sim->ending.count + 1)) {
        kernel_no_memory(sim);
        return false;
    }
    sim->ending.items[sim->ending.count++] = (kernel_preparation){release, data};
    return true;
}

void *devs_shared(devs_sim *sim, const devs_class *kind)
{
    for (kernel_shared *known = sim->shared; known; known = known->next) {
        if (known->kind == kind)
            return known->state;
    }
    kernel_shared *added = calloc(1, sizeof *added + kind->state_size);
    if (!added) {
        kernel_no_memory(sim);
        return NULL;
    }
    added->kind = kind;
    added->next = sim->shared;
    sim->shared = added;
    return added->state;
}

static void release_shared(devs_sim *sim)
{
    while (sim->shared) {
        kernel_shared *newest = sim->shared;
        if (newest->kind->release)
            newest->kind->release(newest->state);
        sim->shared = newest->next;
        free(newest);
    }
}

void devs_destroy(devs_sim *sim)
{
    if (!sim)
        return;

    while (sim->ending.count > 0) {
        kernel_preparation latest = sim->ending.items[--sim->ending.count];
        latest.prepare(latest.data);
    }

    /* From here on, a release callback cannot change the simulation. */
    sim->status = DEVS_FAULT;
    for (size_t i = sim->blocks.count; i-- > 0;) {
        if (!(sim->blocks.items[i]->flags & KERNEL_RETIRED))
            kernel_release(sim->blocks.items[i]);
    }

    release_shared(sim);
    kernel_free_blocks(sim);
    event_set_free(&sim->events);
    ports_links_free(&sim->links);
    free(sim->due.items);
    free(sim->active.items);
    free(sim->outbox.items);
    free(sim->controllers.items);
    free(sim->publishing.items);
    free(sim->retiring.items);
    free(sim->starting.items);
    free(sim->ending.items);
    free(sim->preparing.items);
    free(sim->looking.items);
    free(sim->livelock.tally.items);
    free(sim->names.chains);
    free(sim->found.items);
    free(sim);
}

devs_time devs_clock(const devs_sim *sim)
{
    return sim->now;
}

INLINED devs_time devs_ticks(const devs_sim *sim, double units)
{
    double ticks = units * sim->ticks_per_unit;
    if (RARELY(!(ticks >= 0)))
        return -1;
    return ticks < 0x1p63 ? llrint(ticks) : DEVS_NEVER;
}

double devs_units(const devs_sim *sim, devs_time ticks)
{
    return ticks == DEVS_NEVER ? INFINITY : (double)ticks / sim->ticks_per_unit;
}

devs_totals devs_count(const devs_sim *sim)
{
    return sim->totals;
}
