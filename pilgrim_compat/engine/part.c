#include "pilgrim_compat/engine/part.h"

#include "base/text.h"
#include "pilgrim_compat/engine/blocking.h"
#include "pilgrim_compat/engine/figures.h"
#include "pilgrim_compat/engine/nodes.h"
#include "pilgrim_compat/engine/ports.h"

#include <stdlib.h>
#include <string.h>

/* A part may have no event of its own while it waits for others, so `timer` is foreseen no further than this share of
 * the run that modbeg() gives. */
#define LOOKS_IN_A_RUN 1000

static engine_part *resident;

void engine_enter(engine_part *self)
{
    if (resident == self)
        return;
    if (resident) {
        resident->aside.world = *WORLD;
        resident->aside.t = pilgrim_t;
        resident->aside.addr = pilgrim_addr;
        resident->aside.timer = pilgrim_timer;
        resident->aside.tmax = pilgrim_tmax;
        resident->aside.next = pilgrim_next;
        resident->aside.error = pilgrim_error;
    }
    resident = self;
    *WORLD = self->aside.world;
    pilgrim_t = self->aside.t;
    pilgrim_addr = self->aside.addr;
    pilgrim_timer = self->aside.timer;
    pilgrim_tmax = self->aside.tmax;
    pilgrim_next = self->aside.next;
    pilgrim_error = self->aside.error;
    pilgrim_is_asking = false;
}

/* The boundary is added only once the ports are known, so its path is spelt out. */
devs_random part_stream(const char *name, const char *purpose)
{
    const engine_placing *placing = &WORLD->part->placing;
    const char *path = text_format(&WORLD->memory, "%s/%s", placing->name, name);
    if (!path)
        end_for_want_of_memory();
    return devs_model_stream(placing->sim, placing->parent, path ? path : "", purpose);
}

engine_part *engine_open_part(const engine_host *host, const engine_placing *placing)
{
    engine_part *self = calloc(1, sizeof *self);
    if (!self)
        return NULL;
    self->placing = *placing;
    self->clock = devs_clock(placing->sim);
    chain_start(&self->unbuilt);
    chain_start(&self->due);
    engine_enter(self);
    engine_open(host);
    WORLD->part = self;
    WORLD->unit = placing->unit;
    WORLD->ticks_per_unit = placing->unit / devs_units(placing->sim, 1);
    WORLD->now = WORLD->counted_from = WORLD->last_move = self->clock;
    WORLD->draws = part_stream("model", "start");
    pilgrim_timer = units_of(WORLD->now);
    return self;
}

void engine_close_part(engine_part *self)
{
    engine_enter(self);
    engine_close();
    *WORLD = (world){0};
    resident = NULL;
    free(self);
}

/* ---- Taking turns with the model's code ---- */

static void resume(engine_part *self)
{
    self->placing.resume(self->placing.data);
}

devs_time part_sleep_until(devs_time deadline)
{
    engine_part *self = WORLD->part;
    self->deadline = deadline;
    if (WORLD->ending == ENDING_NONE)
        self->placing.yield(self->placing.data);
    return self->clock;
}

bool part_wake_due_nodes(void)
{
    engine_part *self = WORLD->part;
    bool has_any = !chain_is_empty(&self->due);
    while (!chain_is_empty(&self->due)) {
        const node *due = OWNER_OF(chain_take(&self->due), node, pending);
        devs_interrupt(self->ctx, due->model, &(node_signal){.kind = SIGNAL_DUE}, sizeof(node_signal));
    }
    return has_any;
}

void part_settle(void)
{
    part_sleep_until(WORLD->now);
}

devs_time part_look_ahead(void)
{
    bool has_horizon = WORLD->part->placing.until < INFINITY;
    if (has_horizon ? WORLD->now >= WORLD->horizon : WORLD->living == 0)
        return DEVS_NEVER;
    devs_time step = ticks_of(WORLD->own_horizon / LOOKS_IN_A_RUN);
    devs_time until = after(step > 0 ? step : 1);
    for (int number = 1; number < WORLD->node_count; number++) {
        if (WORLD->nodes[number] && part_wake_of(WORLD->nodes[number]) < until)
            until = part_wake_of(WORLD->nodes[number]);
    }
    return has_horizon && WORLD->horizon < until ? WORLD->horizon : until;
}

/* Continuous functions cannot know when the next entity comes, so they run once their interval is over. */
static bool catch_up(engine_part *self, devs_time clock)
{
    engine_enter(self);
    if (WORLD->ending != ENDING_NONE)
        return false;
    self->clock = clock;
    if (clock > WORLD->now && has_continuous_functions())
        resume(self);
    if (WORLD->ending != ENDING_NONE)
        return false;
    WORLD->now = clock;
    return true;
}

bool part_begin_transition(engine_part *self, devs_context *ctx)
{
    self->ctx = ctx;
    return catch_up(self, devs_now(ctx));
}

/* ---- The coordinator ---- */

enum {
    CALLS
};

void part_call_coordinator(engine_part *self)
{
    if (!self->is_called)
        devs_send_to(self->ctx, self->coordinator, CALLS, NULL, 0);
    self->is_called = true;
}

static void coordinate(devs_context *ctx, void *state)
{
    engine_part *self = *(engine_part **)state;
    devs_receive(ctx, CALLS);
    part_begin_transition(self, ctx);
    resume(self);
    bool goes_on = WORLD->ending == ENDING_NONE;
    self->is_called = goes_on && self->deadline == WORLD->now;
    devs_sleep_until(ctx, goes_on ? self->deadline : DEVS_NEVER);
}

static void start_coordinating(devs_context *ctx, void *state)
{
    engine_part *self = *(engine_part **)state;
    part_begin_transition(self, ctx);
    ports_open();
    devs_sleep(ctx, 0);
}

static const devs_class coordinator_class = {.name = "coordinator",
                                             .state_size = sizeof(engine_part *),
                                             .inputs = PORTS(PORT_SIGNAL("calls")),
                                             .start = start_coordinating,
                                             .internal = coordinate,
                                             .external = coordinate,
                                             .confluent = coordinate};

void part_assemble(void)
{
    engine_part *self = WORLD->part;
    if (WORLD->ending != ENDING_NONE || !ports_add_boundary())
        return;
    self->is_called = true;
    self->coordinator = devs_add_controller(WORLD->sim, process_boundary_model(self->boundary), &coordinator_class,
                                            "coordinator", &self, 0);
    while (!chain_is_empty(&self->unbuilt))
        node_add_atomic(OWNER_OF(chain_take(&self->unbuilt), node, pending));
    part_settle();
}

/* ---- Between micro-steps ---- */

static bool is_jammed(const engine_part *self)
{
    return devs_clock(WORLD->sim) >= WORLD->horizon && !self->is_called && !self->is_commanded && blocking_is_total();
}

pilgrim_ending engine_part_ending(engine_part *self)
{
    engine_enter(self);
    return WORLD->ending == ENDING_NONE && self->boundary && is_jammed(self) ? ENDING_JAM : WORLD->ending;
}

void engine_end_warmup(engine_part *self)
{
    catch_up(self, devs_clock(self->placing.sim));
    figures_restart();
    process_boundary_restart(self->boundary);
}

void engine_end_part(engine_part *self)
{
    if (catch_up(self, devs_clock(self->placing.sim)))
        end_run(is_jammed(self) ? ENDING_JAM : ENDING_HORIZON);
    if (self->placing.until == INFINITY && WORLD->now > WORLD->horizon)
        WORLD->horizon = WORLD->now;
    resume(self);
}
