/* A resource pool grants its units by priority, and then in the order of asking. */
#include "library/process/block.h"

enum {
    POOL_REQUESTS,
    POOL_RELEASES
};

typedef struct pool_request {
    int priority, grants;
} pool_request;

typedef struct resource_pool {
    block common;
    uint64_t units;
    waiting_line line;
} resource_pool;

void process_request(devs_context *ctx, devs_model pool, int priority, int grants)
{
    devs_send_to(ctx, pool, POOL_REQUESTS, &(pool_request){priority, grants}, sizeof(pool_request));
}

void process_release(devs_context *ctx, devs_model pool)
{
    devs_send_to(ctx, pool, POOL_RELEASES, NULL, 0);
}

static void take_releases(devs_context *ctx, resource_pool *self)
{
    for (const void *release; (release = devs_receive(ctx, POOL_RELEASES));) {
        char path[200];
        if (self->common.busy.value == 0)
            devs_fail(ctx, "%s releases a unit, and none is in use; release each grant once",
                      devs_path(devs_sim_of(ctx), port_sender(release), path, sizeof path));
        level_add(&self->common.busy, -1, devs_now(ctx));
    }
}

static void take_requests(devs_context *ctx, resource_pool *self)
{
    for (const pool_request *request; (request = devs_receive(ctx, POOL_REQUESTS));) {
        waiting_record *record = block_join(ctx, &self->line, (waiting_rank){request->priority, 0});
        if (!record)
            return;
        record->requester = port_sender(request);
        record->grants = request->grants;
        self->common.entered++;
        level_add(&self->common.present, 1, devs_now(ctx));
    }
}

/* One that has retired while it waited is passed over. */
static void grant_first(devs_context *ctx, resource_pool *self)
{
    waiting_record *first = (waiting_record *)self->line.first;
    waiting_line_leave(&self->line, &first->place);
    self->common.left++;
    level_add(&self->common.present, -1, devs_now(ctx));
    if (devs_alive(devs_sim_of(ctx), first->requester)) {
        level_add(&self->common.busy, 1, devs_now(ctx));
        devs_send_to(ctx, first->requester, first->grants, NULL, 0);
    }
    block_end_wait(ctx, &self->common, first);
}

static void pool_on_message(devs_context *ctx, void *state)
{
    resource_pool *self = state;
    take_releases(ctx, self);
    take_requests(ctx, self);
    while (self->line.first && (uint64_t)self->common.busy.value < self->units)
        grant_first(ctx, self);
}

static const devs_class pool_class = {.name = "pool",
                                      .state_size = sizeof(resource_pool),
                                      .inputs = PORTS(PORT("requests", pool_request), PORT_SIGNAL("releases")),
                                      .external = pool_on_message,
                                      .release = block_release};

devs_model process_add_pool(devs_sim *sim, devs_model parent, const char *name, uint64_t units)
{
    resource_pool state = {.common.since = devs_clock(sim), .units = units};
    return devs_add_controller(sim, parent, &pool_class, name, &state, 0);
}
