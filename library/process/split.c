/* It takes the next entity only once all that came of the last have been taken. */
#include "library/process/block.h"

typedef struct split {
    block common;
    uint64_t copies;
} split;

static void unpack(devs_context *ctx, block *common, process_entity *whole)
{
    process_entity *member = whole->contents;
    whole->contents = NULL;
    process_dispose(devs_sim_of(ctx), whole);
    level_add(&common->present, -1, devs_now(ctx));
    for (process_entity *next; member; member = next) {
        next = member->next;
        level_add(&common->present, 1, devs_now(ctx));
        block_put(ctx, common, member);
    }
}

/* The copies are made first, since the original is gone at once if the output leads nowhere. */
static void multiply(devs_context *ctx, split *self, process_entity *original)
{
    block *common = &self->common;
    for (uint64_t made = 0; made < self->copies; made++) {
        process_entity *copy = process_copy(devs_sim_of(ctx), original);
        if (!copy)
            return;
        entity_queue_append(&common->finished, copy);
        level_add(&common->present, 1, devs_now(ctx));
    }
    block_put(ctx, common, original);
}

static void split_on_message(devs_context *ctx, void *state)
{
    split *self = state;
    block_hear_receipt(ctx, &self->common);
    process_entity *entity = self->common.has_offer ? NULL : block_take(ctx, &self->common);
    if (entity && entity->contents && self->copies == 0)
        unpack(ctx, &self->common, entity);
    else if (entity)
        multiply(ctx, self, entity);
    if (self->common.has_offer)
        block_suspect_jam(ctx);
}

static const devs_class split_class = {.name = "split",
                                       .state_size = sizeof(split),
                                       .inputs = PORTS(BLOCK_INPUTS),
                                       .outputs = BLOCK_OUTPUTS,
                                       .external = split_on_message,
                                       .release = block_release};

devs_model process_add_split(devs_sim *sim, devs_model parent, const char *name, uint64_t copies)
{
    split state = {.copies = copies};
    return block_add_explained(sim, parent, &split_class, name, &state.common, block_explain_offer);
}
