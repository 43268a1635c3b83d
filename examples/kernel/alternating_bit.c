/* The alternating-bit protocol: a sender repeats each frame until its bit comes back over a channel that loses frames.
 * With --set monitor=true, a controller hears of each loss, and wakes the sender before its timeout. */
#include <rouse/command.h>

static const double delay = 1, loss = 0.2;

typedef struct frame {
    int bit;
} frame;

/* ---- The sender ---- */

typedef struct sender {
    double timeout;
    frame current;
    double acknowledged;
    devs_time since;
} sender;

static void send_frame(devs_context *ctx, void *state)
{
    const sender *self = state;
    devs_send(ctx, 0, &self->current, sizeof(frame));
    devs_sleep(ctx, self->timeout);
}

static void hear_answer(devs_context *ctx, void *state)
{
    sender *self = state;
    if (((const frame *)devs_receive(ctx, 0))->bit != self->current.bit)
        return; /* an old answer: the timeout stands */
    self->acknowledged++;
    self->current.bit ^= 1;
    send_frame(ctx, self);
}

static void send_early(devs_context *ctx, void *state, const devs_interruption *interruption)
{
    (void)interruption;
    send_frame(ctx, state);
}

static const devs_class sender_class = {.state_size = sizeof(sender),
                                        .inputs = PORTS(PORT("in", frame)),
                                        .outputs = PORTS(PORT("out", frame)),
                                        .start = send_frame,
                                        .internal = send_frame,
                                        .external = hear_answer,
                                        .interrupt = send_early};

/* ---- The receiver answers each frame with its bit ---- */

static void answer(devs_context *ctx, void *state)
{
    (void)state;
    devs_send(ctx, 0, devs_receive(ctx, 0), sizeof(frame));
}

static const devs_class receiver_class = {
    .inputs = PORTS(PORT("in", frame)), .outputs = PORTS(PORT("out", frame)), .external = answer};

/* ---- The channel is a coupled model of two wires. A frame stays unread while it travels ---- */

static void open_wire(devs_context *ctx, void *random)
{
    *(devs_random *)random = devs_stream(ctx, "loss");
}

static void carry(devs_context *ctx, void *random)
{
    (void)random;
    devs_sleep(ctx, delay);
}

static void arrive(devs_context *ctx, void *random)
{
    const frame *carried = devs_receive(ctx, 0);
    if (devs_uniform(random) < loss)
        devs_send(ctx, 1, NULL, 0);
    else
        devs_send(ctx, 0, carried, sizeof *carried);
}

static const devs_class wire_class = {.state_size = sizeof(devs_random),
                                      .inputs = PORTS(PORT("in", frame)),
                                      .outputs = PORTS(PORT("out", frame), PORT_SIGNAL("lost")),
                                      .start = open_wire,
                                      .external = carry,
                                      .internal = arrive};

static devs_model add_channel(devs_sim *sim, devs_model parent)
{
    devs_model channel = devs_add_coupled(sim, parent, "channel", PORTS(PORT("frames", frame), PORT("answers", frame)),
                                          PORTS(PORT("frames", frame), PORT("answers", frame), PORT_SIGNAL("lost")));
    for (const char *const *name = (const char *const[]){"frames", "answers", NULL}; *name; name++) {
        devs_model wire = devs_add(sim, channel, &wire_class, *name, NULL);
        devs_connect(sim, channel, *name, wire, "in");
        devs_connect(sim, wire, "out", channel, *name);
        devs_connect(sim, wire, "lost", channel, "lost");
    }
    return channel;
}

/* ---- The control level ---- */

static void wake_sender(devs_context *ctx, void *sleeper)
{
    devs_receive(ctx, 0);
    devs_interrupt(ctx, *(devs_model *)sleeper, NULL, 0);
}

static const devs_class monitor_class = {
    .state_size = sizeof(devs_model), .inputs = PORTS(PORT_SIGNAL("lost")), .external = wake_sender};

/* ---- The kind of model ---- */

typedef struct protocol {
    double timeout;
    bool monitor;
} protocol;

static const rouse_parameter parameters[] = {
    {ROUSE_PARAMETER(protocol, timeout), .initial = "5", .above = "2", .help = "how long the sender waits"},
    {ROUSE_PARAMETER(protocol, monitor), .initial = "false", .help = "repeat a frame as soon as it is lost"},
    {0}};

static void build(rouse_run *run)
{
    const protocol *given = run->model->parameters;
    devs_sim *sim = run->sim;
    devs_model root = devs_root(sim);
    devs_model from = devs_add(sim, root, &sender_class, "sender", &(sender){.timeout = given->timeout});
    devs_model to = devs_add(sim, root, &receiver_class, "receiver", NULL);
    devs_model channel = add_channel(sim, root);
    devs_connect(sim, from, "out", channel, "frames");
    devs_connect(sim, channel, "frames", to, "in");
    devs_connect(sim, to, "out", channel, "answers");
    devs_connect(sim, channel, "answers", from, "in");
    if (given->monitor)
        devs_connect(sim, channel, "lost", devs_add_controller(sim, root, &monitor_class, "monitor", &from, 0), "lost");
    run->state = devs_state(sim, from);
}

static void end_warmup(rouse_run *run)
{
    sender *state = run->state;
    state->acknowledged = 0;
    state->since = devs_clock(run->sim);
}

static json_t *measure(rouse_run *run, rouse_summary *summary)
{
    const sender *state = run->state;
    double each = devs_units(run->sim, devs_clock(run->sim) - state->since) / state->acknowledged;
    rouse_add_figure(summary, "Time a frame", "%.2f", each);
    return json_pack("{s:o}", "time_a_frame", rouse_json_number(each));
}

int main(int argc, char **argv)
{
    rouse_kind kind = {.name = "alternating-bit",
                       .parameters = parameters,
                       .until = 100000,
                       .build = build,
                       .end_warmup = end_warmup,
                       .measure = measure};
    return rouse_main(&kind, argc, argv);
}
