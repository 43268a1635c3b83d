/* A system's coupled model. One atomic, its clock, serves the ports. */
#include "library/dynamics/system.h"

#include <rouse/message.h>

enum {
    SET,
    ADD,
    CROSSINGS
};

static const char clock_name[] = "DYNAMICS_TIME";

static const rouse_message_type change_type =
    ROUSE_MESSAGE_TYPE(dynamics_change, ROUSE_MEMBER(dynamics_change, stock, ROUSE_MEMBER_TEXT),
                       ROUSE_MEMBER(dynamics_change, value, ROUSE_MEMBER_REAL));

static const rouse_message_type crossing_type =
    ROUSE_MESSAGE_TYPE(dynamics_crossing, ROUSE_MEMBER(dynamics_crossing, stock, ROUSE_MEMBER_TEXT),
                       ROUSE_MEMBER(dynamics_crossing, level, ROUSE_MEMBER_REAL),
                       ROUSE_MEMBER(dynamics_crossing, rising, ROUSE_MEMBER_FLAG));

/* Time passes for a stock even while all sleep, so the simulation must never be idle. */
static void clock_on_start(devs_context *ctx, void *state)
{
    (void)state;
    devs_sleep_until(ctx, DEVS_NEVER - 1);
}

static void clock_on_end(devs_context *ctx, void *state)
{
    (void)state;
    devs_fail(ctx, "stocks and flows never come to an end; give the run a horizon");
}

static void apply_changes(devs_context *ctx, dynamics_system *system, int input)
{
    for (const dynamics_change *change; (change = devs_receive(ctx, input));) {
        const char *name = change->stock ? change->stock : "";
        int index = name_map_find(&system->names, name);
        if (index < 0 || !holds_amount(system->variables[index]))
            devs_fail(ctx, "cannot change '%s'; name a stock or a parameter", name);
        else if (input == SET)
            dynamics_set(ctx, system, index, change->value);
        else
            dynamics_increase(ctx, system, index, change->value);
    }
}

static void clock_on_message(devs_context *ctx, void *state)
{
    dynamics_system *system = *(dynamics_system **)state;
    apply_changes(ctx, system, SET);
    apply_changes(ctx, system, ADD);
    for (const dynamics_crossing *crossing; (crossing = devs_receive(ctx, CROSSINGS));)
        devs_send(ctx, 0, crossing, sizeof *crossing);
}

static const devs_class clock_class = {
    .name = "clock",
    .state_size = sizeof(dynamics_system *),
    .inputs = PORTS(PORT("set", dynamics_change), PORT("add", dynamics_change), PORT("crossings", dynamics_crossing)),
    .outputs = PORTS(PORT("crossed", dynamics_crossing)),
    .start = clock_on_start,
    .internal = clock_on_end,
    .external = clock_on_message,
};

void stock_ports_add_model(dynamics_system *system, devs_model parent, const char *name)
{
    devs_sim *sim = system->sim;
    rouse_declare_message(sim, &change_type);
    rouse_declare_message(sim, &crossing_type);
    system->model =
        devs_add_coupled(sim, parent.generation ? parent : devs_root(sim), name,
                         PORTS(PORT("set", dynamics_change), PORT("add", dynamics_change)), clock_class.outputs);
    system->clock = devs_add(sim, system->model, &clock_class, clock_name, (const void *)&system);
    devs_connect(sim, system->model, "set", system->clock, "set");
    devs_connect(sim, system->model, "add", system->clock, "add");
    devs_connect(sim, system->clock, "crossed", system->model, "crossed");
}

devs_model dynamics_model(const dynamics_system *system)
{
    return system ? system->model : (devs_model){0};
}

dynamics_system *dynamics_system_of(const devs_sim *sim, devs_model model)
{
    devs_model clock = devs_alive(sim, model) ? devs_find(sim, model, clock_name) : (devs_model){0};
    const devs_class *kind = devs_class_of(sim, clock);
    return kind && kind->external == clock_on_message ? *(dynamics_system **)devs_state(sim, clock) : NULL;
}

typedef struct watch {
    devs_model clock;
    dynamics_crossing crossing;
} watch;

static void tell_crossing(devs_context *ctx, void *data)
{
    const watch *self = data;
    devs_send_to(ctx, self->clock, CROSSINGS, &self->crossing, sizeof self->crossing);
}

static void add_watch(dynamics_system *system, int stock, double level, bool rising)
{
    if (!system)
        return;
    watch *self = arena_take(&system->memory, 1, sizeof *self);
    if (!self) {
        devs_fail_no_memory(system->sim);
        return;
    }
    (rising ? dynamics_on_rise : dynamics_on_fall)(system, stock, level, tell_crossing, self);
    if (!*devs_error(system->sim))
        *self = (watch){system->clock, {system->variables[stock]->name, level, rising}};
}

void dynamics_watch_rise(dynamics_system *system, int stock, double level)
{
    add_watch(system, stock, level, true);
}

void dynamics_watch_fall(dynamics_system *system, int stock, double level)
{
    add_watch(system, stock, level, false);
}
