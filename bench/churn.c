/* Atomics that come and go: each adds its successor and retires. */
#include "bench/workloads.h"

static const devs_class visitor;

static void add_visitor(devs_sim *sim)
{
    bench_count.atomics++;
    devs_add(sim, devs_root(sim), &visitor, NULL, NULL);
}

static void arrive(devs_context *ctx, void *self)
{
    (void)self;
    devs_random random = devs_stream(ctx, "stay");
    devs_sleep(ctx, devs_exponential(&random, 1));
}

static void leave(devs_context *ctx, void *self)
{
    (void)self;
    bench_count.internal++;
    add_visitor(devs_sim_of(ctx));
    devs_retire(devs_sim_of(ctx), devs_self(ctx));
}

static const devs_class visitor = {.name = "visitor", .start = arrive, .internal = leave};

double build_churn(devs_sim *sim, const long *numbers)
{
    for (long i = 0; i < numbers[0]; i++)
        add_visitor(sim);
    return (double)numbers[1] / (double)numbers[0];
}
