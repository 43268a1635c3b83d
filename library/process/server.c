/* The server's own deadline times one entity. Any others that it works on at once are timed by *channels*: atomics that
 * it adds beside itself when it first needs them, and then uses again. */
#include "library/process/block.h"

enum {
    SERVER_GRANTS = BLOCK_IN + 1,
    SERVER_DONE
};

typedef struct channel {
    devs_model model, server;
    process_entity *entity;
    struct channel *next_idle;
} channel;

typedef struct server {
    block common;
    process_server_spec spec;
    devs_model parent;
    devs_random times;
    entity_queue unstaffed; /* that wait for the pool */
    process_entity *own;    /* that its own deadline is for */
    channel *idle;
} server;

static void channel_on_interrupt(devs_context *ctx, void *state, const devs_interruption *work)
{
    (void)state;
    devs_sleep(ctx, *(const double *)work->payload);
}

static void channel_on_deadline(devs_context *ctx, void *state)
{
    devs_send_to(ctx, ((channel *)state)->server, SERVER_DONE, NULL, 0);
}

static const devs_class channel_class = {.name = "channel",
                                         .state_size = sizeof(channel),
                                         .interrupt_size = sizeof(double),
                                         .output = channel_on_deadline,
                                         .interrupt = channel_on_interrupt};

static channel *take_channel(devs_context *ctx, server *self)
{
    channel *taken = self->idle;
    if (taken) {
        self->idle = taken->next_idle;
        return taken;
    }
    devs_model model = devs_add(devs_sim_of(ctx), self->parent, &channel_class, NULL, NULL);
    taken = devs_state(devs_sim_of(ctx), model);
    if (taken)
        *taken = (channel){.model = model, .server = devs_self(ctx)};
    return taken;
}

static void begin_work(devs_context *ctx, server *self, process_entity *entity)
{
    double time = rouse_draw(&self->spec.time, &self->times);
    durations_add(&self->common.times, time);
    level_add(&self->common.busy, 1, devs_now(ctx));
    if (!self->own) {
        self->own = entity;
        devs_sleep(ctx, time);
        return;
    }
    channel *timer = take_channel(ctx, self);
    if (!timer)
        return;
    timer->entity = entity;
    devs_interrupt(ctx, timer->model, &time, sizeof time);
}

static void end_work(devs_context *ctx, server *self, process_entity *entity)
{
    level_add(&self->common.busy, -1, devs_now(ctx));
    if (self->spec.needs.generation)
        process_release(ctx, self->spec.needs);
    block_put(ctx, &self->common, entity);
}

/* Whether only an entity's leaving makes room, and no deadline of its own comes before that. */
static bool is_held_up(const server *self)
{
    const block *common = &self->common;
    return (common->has_offer || common->busy.value == 0) && (uint64_t)common->present.value == self->spec.channels;
}

/* Its units go back when the work ends, whether or not the entity can leave. */
static void explain_server(process_waits *waits, void *state, int input)
{
    const server *self = state;
    if (input != BLOCK_IN || self->spec.loses_when_full || !is_held_up(self))
        return;
    if (self->common.has_offer)
        process_waits_for_output(waits, BLOCK_OUT);
    else
        process_waits_for_pool(waits, self->spec.needs);
}

static void admit(devs_context *ctx, server *self)
{
    block *common = &self->common;
    for (process_entity *entity;
         (uint64_t)common->present.value < self->spec.channels && (entity = block_take(ctx, common));) {
        if (!self->spec.needs.generation) {
            begin_work(ctx, self, entity);
            continue;
        }
        entity_queue_append(&self->unstaffed, entity);
        process_request(ctx, self->spec.needs, self->spec.priority, SERVER_GRANTS);
    }
    if (self->spec.loses_when_full)
        block_lose_overflow(ctx, common);
    else if (is_held_up(self))
        block_suspect_jam(ctx);
}

static void server_on_start(devs_context *ctx, void *state)
{
    ((server *)state)->times = devs_stream(ctx, "time");
}

static void server_on_deadline(devs_context *ctx, void *state)
{
    server *self = state;
    end_work(ctx, self, self->own);
    self->own = NULL;
}

static void server_on_message(devs_context *ctx, void *state)
{
    server *self = state;
    block_hear_receipt(ctx, &self->common);
    for (const void *done; (done = devs_receive(ctx, SERVER_DONE));) {
        channel *timer = devs_state(devs_sim_of(ctx), port_sender(done));
        timer->next_idle = self->idle;
        self->idle = timer;
        end_work(ctx, self, timer->entity);
    }
    while (devs_receive(ctx, SERVER_GRANTS))
        begin_work(ctx, self, entity_queue_take(&self->unstaffed));
    admit(ctx, self);
}

static const devs_class server_class = {.name = "server",
                                        .state_size = sizeof(server),
                                        .inputs = PORTS(BLOCK_INPUTS, PORT_SIGNAL("grants"), PORT_SIGNAL("done")),
                                        .outputs = BLOCK_OUTPUTS,
                                        .start = server_on_start,
                                        .internal = server_on_deadline,
                                        .external = server_on_message,
                                        .interrupt = block_lose_now,
                                        .release = block_release};

devs_model process_add_server(devs_sim *sim, devs_model parent, const char *name, const process_server_spec *spec)
{
    block_check_time(sim, name, "time", &spec->time);
    server state = {.spec = *spec, .parent = parent};
    state.spec.channels += spec->channels == 0;
    return block_add_explained(sim, parent, &server_class, name, &state.common, explain_server);
}
