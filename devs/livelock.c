/* The livelock guard. Models are counted only in the last steps before the limit, so a healthy run pays nothing. */
#include "devs/kernel.h"

#include <inttypes.h>

enum {
    WATCHED_STEPS = 1000,
    NAMED_MODELS = 3,
    PROGRESS_PER_UNIT = 1000000
};

void kernel_init_livelock(devs_sim *sim, uint64_t limit, int64_t ticks_per_unit)
{
    sim->livelock.limit = limit;
    sim->livelock.watch_at = limit > WATCHED_STEPS ? limit - WATCHED_STEPS + 1 : 1;
    sim->livelock.progress = (ticks_per_unit - 1) / PROGRESS_PER_UNIT + 1;
}

static bool tally_active(devs_sim *sim)
{
    if (sim->livelock.steps == sim->livelock.watch_at)
        sim->livelock.tally.count = 0;
    if (!PORTS_RESERVE(&sim->livelock.tally, sim->blocks.count))
        return false;

    uint32_t *tally = sim->livelock.tally.items;
    while (sim->livelock.tally.count < sim->blocks.count)
        tally[sim->livelock.tally.count++] = 0;
    for (size_t i = 0; i < sim->active.count; i++)
        tally[kernel_index(sim->active.items[i]->key)]++;
    return true;
}

/* The living model with the highest tally, or the root if none has any. */
static size_t most_active(const devs_sim *sim)
{
    const uint32_t *tally = sim->livelock.tally.items;
    size_t most = 0;
    for (size_t i = 1; i < sim->livelock.tally.count; i++) {
        if (tally[i] > tally[most] && !(sim->blocks.items[i]->flags & KERNEL_RETIRED))
            most = i;
    }
    return most;
}

static void stop(devs_sim *sim)
{
    char names[KERNEL_ERROR_SIZE] = "none";
    size_t length = 0;
    for (int i = 0; i < NAMED_MODELS; i++) {
        size_t index = most_active(sim);
        if (index == 0)
            break;
        length += (size_t)snprintf(names + length, sizeof names - length, "%s%s (%" PRIu32 ")", i ? ", " : "",
                                   kernel_path_of(sim->blocks.items[index]).text, sim->livelock.tally.items[index]);
        sim->livelock.tally.items[index] = 0;
    }

    kernel_fault(sim, NULL,
                 "livelock: time stood still for %" PRIu64 " micro-steps; most active in the last %" PRIu64 ": %s",
                 sim->livelock.limit, sim->livelock.limit - sim->livelock.watch_at + 1, names);
    sim->status = DEVS_LIVELOCK;
}

COLD void kernel_watch_livelock(devs_sim *sim)
{
    if (!tally_active(sim))
        kernel_no_memory(sim);
    if (sim->status == DEVS_OK && sim->livelock.steps >= sim->livelock.limit)
        stop(sim);
}
