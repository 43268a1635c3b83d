#include "library/process/block.h"

static void sink_on_offer(devs_context *ctx, void *state)
{
    block *self = state;
    devs_sim *sim = devs_sim_of(ctx);
    for (process_entity *entity; (entity = process_take(ctx, 0));) {
        self->entered++;
        self->left++;
        durations_add(&self->times, devs_units(sim, devs_now(ctx) - entity->created));
        process_dispose(sim, entity);
    }
}

static const devs_class sink_class = {.name = "sink",
                                      .state_size = sizeof(block),
                                      .inputs = PORTS(PROCESS_PORT("in")),
                                      .external = sink_on_offer,
                                      .release = block_release};

devs_model process_add_sink(devs_sim *sim, devs_model parent, const char *name)
{
    return block_add(sim, parent, &sink_class, name, &(block){0});
}
