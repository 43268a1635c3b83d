/* An M/M/1 queue at 90% load: generator, server and sink. The server's input port holds the customers. */
#include "bench/workloads.h"

#include <math.h>

#define ARRIVAL_RATE 0.9

typedef devs_time arrival;

typedef struct generator {
    devs_random random;
    long left;
} generator;

static void await_customer(devs_context *ctx, generator *self)
{
    if (self->left-- > 0)
        devs_sleep(ctx, devs_exponential(&self->random, 1 / ARRIVAL_RATE));
}

static void generator_start(devs_context *ctx, void *state)
{
    generator *self = state;
    self->random = devs_stream(ctx, "arrivals");
    await_customer(ctx, self);
}

static void generator_output(devs_context *ctx, void *state)
{
    (void)state;
    arrival now = devs_now(ctx);
    devs_send(ctx, 0, &now, sizeof now);
}

static void generator_internal(devs_context *ctx, void *state)
{
    bench_count.internal++;
    await_customer(ctx, state);
}

static void server_start(devs_context *ctx, void *random)
{
    *(devs_random *)random = devs_stream(ctx, "service");
}

static void server_output(devs_context *ctx, void *random)
{
    (void)random;
    devs_send(ctx, 0, devs_peek(ctx, 0), sizeof(arrival));
}

static void server_internal(devs_context *ctx, void *random)
{
    bench_count.internal++;
    devs_receive(ctx, 0);
    if (devs_unread(ctx, 0))
        devs_sleep(ctx, devs_exponential(random, 1));
}

static void server_external(devs_context *ctx, void *random)
{
    bench_count.external++;
    if (devs_deadline(ctx) == DEVS_NEVER)
        devs_sleep(ctx, devs_exponential(random, 1));
}

static void sink_external(devs_context *ctx, void *total_ticks)
{
    bench_count.external++;
    for (const arrival *arrived; (arrived = devs_receive(ctx, 0));)
        *(double *)total_ticks += (double)(devs_now(ctx) - *arrived);
}

static const devs_class generator_class = {.state_size = sizeof(generator),
                                           .outputs = PORTS(PORT("out", arrival)),
                                           .start = generator_start,
                                           .output = generator_output,
                                           .internal = generator_internal};

static const devs_class server_class = {.state_size = sizeof(devs_random),
                                        .inputs = PORTS(PORT("in", arrival)),
                                        .outputs = PORTS(PORT("out", arrival)),
                                        .start = server_start,
                                        .output = server_output,
                                        .internal = server_internal,
                                        .external = server_external};

static const devs_class sink_class = {
    .state_size = sizeof(double), .inputs = PORTS(PORT("in", arrival)), .external = sink_external};

double build_mm1(devs_sim *sim, const long *numbers)
{
    devs_model source = devs_add(sim, devs_root(sim), &generator_class, "generator", &(generator){.left = numbers[0]});
    devs_model server = devs_add(sim, devs_root(sim), &server_class, "server", NULL);
    devs_model sink = devs_add(sim, devs_root(sim), &sink_class, "sink", NULL);
    devs_connect(sim, source, "out", server, "in");
    devs_connect(sim, server, "out", sink, "in");
    bench_count.atomics = 3;
    return INFINITY;
}
