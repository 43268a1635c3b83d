/* It begins the next batch only once the last has been taken. A batch counts as one that is present, and that leaves.
 */
#include "library/process/block.h"

typedef struct batch {
    block common;
    process_batch_spec spec;
    entity_queue members;
} batch;

static void close_batch(devs_context *ctx, void *state)
{
    batch *self = state;
    process_entity *whole = process_create(devs_sim_of(ctx), self->spec.type);
    if (!whole)
        return;
    whole->contents = self->members.first;
    for (const process_entity *member = whole->contents; member; member = member->next)
        whole->created = member->created < whole->created ? member->created : whole->created;
    level_add(&self->common.present, 1 - (int64_t)self->members.count, devs_now(ctx));
    self->members = (entity_queue){0};
    devs_sleep_until(ctx, DEVS_NEVER);
    block_put(ctx, &self->common, whole);
}

static void batch_on_message(devs_context *ctx, void *state)
{
    batch *self = state;
    block_hear_receipt(ctx, &self->common);
    for (process_entity *entity; !self->common.has_offer && (entity = block_take(ctx, &self->common));) {
        entity_queue_append(&self->members, entity);
        if (self->members.count == self->spec.count)
            close_batch(ctx, self);
        else if (self->members.count == 1 && self->spec.or_after > 0)
            devs_sleep(ctx, self->spec.or_after);
    }
    if (self->common.has_offer)
        block_suspect_jam(ctx);
}

static const devs_class batch_class = {.name = "batch",
                                       .state_size = sizeof(batch),
                                       .inputs = PORTS(BLOCK_INPUTS),
                                       .outputs = BLOCK_OUTPUTS,
                                       .internal = close_batch,
                                       .external = batch_on_message,
                                       .release = block_release};

devs_model process_add_batch(devs_sim *sim, devs_model parent, const char *name, const process_batch_spec *spec)
{
    if (spec->count == 0 || !(spec->or_after >= 0))
        devs_refuse(sim, "'%s' needs a `count` of 1 or more, and an `or_after` of 0 or more", name ? name : "a batch");
    batch state = {.spec = *spec};
    return block_add_explained(sim, parent, &batch_class, name, &state.common, block_explain_offer);
}
