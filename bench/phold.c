/* PHOLD: single servers pass tokens to one of four neighbours. Each starts with one token. */
#include "bench/workloads.h"

#include <stdlib.h>

enum {
    EXITS = 4
};

typedef int token;

typedef struct server {
    devs_random random;
    long tokens;
    int exit; /* of the token in service */
} server;

static void serve(devs_context *ctx, server *self)
{
    self->exit = (int)(devs_random_bits(&self->random) % EXITS);
    devs_sleep(ctx, devs_exponential(&self->random, 1));
}

static void start(devs_context *ctx, void *state)
{
    server *self = state;
    self->random = devs_stream(ctx, "service");
    self->tokens = 1;
    serve(ctx, self);
}

static void pass_on(devs_context *ctx, void *state)
{
    const server *self = state;
    token value = 0;
    devs_send(ctx, self->exit, &value, sizeof value);
}

static void finish(devs_context *ctx, void *state)
{
    server *self = state;
    bench_count.internal++;
    if (--self->tokens > 0)
        serve(ctx, self);
}

static void take_tokens(devs_context *ctx, void *state)
{
    server *self = state;
    bench_count.external++;
    while (devs_receive(ctx, 0)) {
        if (self->tokens++ == 0)
            serve(ctx, self);
    }
}

static const devs_class server_class = {
    .name = "server",
    .state_size = sizeof(server),
    .inputs = PORTS(PORT("in", token)),
    .outputs = PORTS(PORT("0", token), PORT("1", token), PORT("2", token), PORT("3", token)),
    .start = start,
    .output = pass_on,
    .internal = finish,
    .external = take_tokens};

static long neighbour(long i, long exit, long count)
{
    static const int64_t primes[EXITS] = {7919, 104729, 1299709, 15485863};
    long found = (long)((i * primes[exit] + 12345 * (exit + 1)) % count);
    return found == i ? (i + 1) % count : found;
}

double build_phold(devs_sim *sim, const long *numbers)
{
    long count = numbers[0];
    devs_model *servers = calloc((size_t)count, sizeof *servers);
    if (!servers) {
        devs_fail_no_memory(sim);
        return 0;
    }

    for (long i = 0; i < count; i++)
        servers[i] = devs_add(sim, devs_root(sim), &server_class, NULL, NULL);
    for (long i = 0; i < count; i++) {
        for (long exit = 0; exit < EXITS; exit++)
            devs_connect(sim, servers[i], server_class.outputs[exit].name, servers[neighbour(i, exit, count)], "in");
    }

    free(servers);
    bench_count.atomics = count;
    return (double)numbers[1] / (double)count;
}
