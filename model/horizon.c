#include "model/horizon.h"

static void horizon_on_start(devs_context *ctx, void *until)
{
    devs_sleep_until(ctx, *(const devs_time *)until);
}

static const devs_class horizon_class = {.name = "horizon", .state_size = sizeof(devs_time), .start = horizon_on_start};

void horizon_add(const rouse_run *run)
{
    if (!run->name)
        devs_add(run->sim, devs_root(run->sim), &horizon_class, NULL, &(devs_time){devs_ticks(run->sim, run->until)});
}
