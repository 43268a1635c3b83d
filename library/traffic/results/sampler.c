#include "library/traffic/results/sampler.h"

#include <limits.h>
#include <math.h>

#define LAST_RANK INT_MAX

typedef struct sampler {
    traffic_run *run;
    sample_taker *take;
    void *data;
} sampler;

static void sampler_on_start(devs_context *ctx, void *self)
{
    (void)self;
    devs_sleep(ctx, 0);
}

static void sampler_on_deadline(devs_context *ctx, void *state)
{
    const sampler *self = state;
    devs_sleep_until(ctx, self->take(self->data, self->run, devs_sim_of(ctx)));
}

static const devs_class sampler_class = {
    .name = "sampler", .state_size = sizeof(sampler), .start = sampler_on_start, .internal = sampler_on_deadline};

void sampler_add(devs_sim *sim, traffic_run *run, sample_taker *take, void *data)
{
    devs_add_controller(sim, traffic_run_model(run), &sampler_class, NULL, &(sampler){run, take, data}, LAST_RANK);
}

devs_time sampler_after(const devs_sim *sim, devs_time time, double period)
{
    devs_time ticks = devs_ticks(sim, fmax(round(period * 1000), 1) / 1000);
    return ticks < DEVS_NEVER - time ? time + ticks : DEVS_NEVER;
}
