/* The atomic of a node in a part. Once the part's run has ended, it does nothing. */
#include "pilgrim_compat/engine/nodes.h"
#include "pilgrim_compat/engine/part.h"

static void plan_wake(devs_context *ctx, node *self)
{
    bool is_due = self->wake == WORLD->now;
    self->asleep_until = self->wake;
    devs_sleep_until(ctx, is_due ? DEVS_NEVER : part_wake_of(self));
    if (is_due)
        chain_append(&WORLD->part->due, &self->pending);
    else
        chain_remove(&self->pending);
}

/* It has an arrival, a signal, or else its deadline. */
static void react(devs_context *ctx, const node_handle *handle, transact *arrival, const node_signal *signal)
{
    node *self = handle->subject;
    if (part_begin_transition(handle->part, ctx)) {
        if (arrival)
            self->behaviour->enter(self, arrival);
        else if (signal && signal->kind != SIGNAL_DUE)
            node_take_signal(self, signal);
        else
            node_reach_deadline(self);
        plan_wake(ctx, self);
    }
    part_call_coordinator(handle->part);
}

static void on_deadline(devs_context *ctx, void *state)
{
    react(ctx, state, NULL, NULL);
}

static void on_transact(devs_context *ctx, void *state)
{
    react(ctx, state, *(transact *const *)devs_receive(ctx, 0), NULL);
}

static void on_signal(devs_context *ctx, void *state, const devs_interruption *interruption)
{
    react(ctx, state, NULL, interruption->payload);
}

const devs_class part_node_class = {.name = "node",
                                    .state_size = sizeof(node_handle),
                                    .interrupt_size = sizeof(node_signal),
                                    .inputs = PORTS(PORT("in", transact *)),
                                    .internal = on_deadline,
                                    .external = on_transact,
                                    .interrupt = on_signal};
