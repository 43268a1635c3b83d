#include "library/process/block.h"

typedef struct source {
    block common;
    process_source_spec spec;
    devs_random intervals;
    uint64_t made;
} source;

static void plan_next(devs_context *ctx, source *self)
{
    if (self->made != self->spec.limit)
        devs_sleep(ctx, rouse_draw(&self->spec.every, &self->intervals));
}

static void source_on_start(devs_context *ctx, void *state)
{
    source *self = state;
    self->intervals = devs_stream(ctx, "time");
    devs_sleep(ctx, rouse_draw(&self->spec.first, &self->intervals));
}

static void source_on_deadline(devs_context *ctx, void *state)
{
    source *self = state;
    const process_source_spec *spec = &self->spec;
    process_entity *entity = process_create(devs_sim_of(ctx), spec->type);
    if (!entity)
        return;
    entity->length = spec->length;
    entity->width = spec->width;
    entity->height = spec->height;
    if (spec->describe)
        spec->describe(ctx, entity, spec->data);

    self->made++;
    self->common.entered++;
    level_add(&self->common.present, 1, devs_now(ctx));
    block_put(ctx, &self->common, entity);
    if (!spec->stops_when_blocked)
        plan_next(ctx, self);
}

static void source_on_receipt(devs_context *ctx, void *state)
{
    source *self = state;
    if (block_hear_receipt(ctx, &self->common) && self->spec.stops_when_blocked)
        plan_next(ctx, self);
}

static const devs_class source_class = {.name = "source",
                                        .state_size = sizeof(source),
                                        .inputs = PORTS(PROCESS_RECEIPTS("taken")),
                                        .outputs = BLOCK_OUTPUTS,
                                        .start = source_on_start,
                                        .internal = source_on_deadline,
                                        .external = source_on_receipt,
                                        .release = block_release};

devs_model process_add_source(devs_sim *sim, devs_model parent, const char *name, const process_source_spec *spec)
{
    block_check_time(sim, name, "first", &spec->first);
    block_check_time(sim, name, "every", &spec->every);
    source state = {.spec = *spec};
    state.spec.stops_when_blocked |= !*devs_error(sim) && rouse_highest(&spec->every) == 0;
    return block_add(sim, parent, &source_class, name, &state.common);
}
