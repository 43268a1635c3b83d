/* Refining interrupts: each atomic that wakes makes its follower draw a new deadline, earlier or later.
 * An interrupt counts as an external transition. */
#include "bench/workloads.h"

typedef struct subject {
    devs_random random;
    devs_model follower;
} subject;

static void replan(devs_context *ctx, subject *self)
{
    devs_sleep(ctx, devs_exponential(&self->random, 1));
}

static void start(devs_context *ctx, void *state)
{
    subject *self = state;
    self->random = devs_stream(ctx, "plans");
    replan(ctx, self);
}

static void wake(devs_context *ctx, void *state)
{
    subject *self = state;
    bench_count.internal++;
    devs_interrupt(ctx, self->follower, NULL, 0);
    replan(ctx, self);
}

static void refine(devs_context *ctx, void *state, const devs_interruption *interruption)
{
    (void)interruption;
    bench_count.external++;
    replan(ctx, state);
}

static const devs_class subject_class = {
    .state_size = sizeof(subject), .start = start, .internal = wake, .interrupt = refine};

double build_refine(devs_sim *sim, const long *numbers)
{
    long count = numbers[0];
    devs_model first = devs_add(sim, devs_root(sim), &subject_class, NULL, NULL);
    devs_model last = first;
    for (long i = 1; i < count; i++)
        last = devs_add(sim, devs_root(sim), &subject_class, NULL, &(subject){.follower = last});

    subject *closing = devs_state(sim, first);
    if (closing)
        closing->follower = last;
    bench_count.atomics = count;
    return (double)numbers[1] / 2 / (double)count;
}
