/* A stack of board leaves the dryer at 90 degrees, and may be cut at 35. After ten minutes a fan comes on. */
#include <rouse/dynamics.h>

static double newton(const double *in, const void *data)
{
    (void)data;
    return in[0] * (in[1] - 20);
}

static void announce(devs_context *ctx, void *data)
{
    (void)data;
    printf("cool enough after %.1f s\n", devs_units(devs_sim_of(ctx), devs_now(ctx)));
}

int main(void)
{
    devs_sim *sim = devs_create(NULL);
    dynamics_system *stack = dynamics_create(sim, "stack", 1e-6);
    int heat = dynamics_add_stock(stack, "temperature", 90);
    int draught = dynamics_add_parameter(stack, "draught", 1.0 / 1800);
    dynamics_add_flow(stack, "cooling", heat, DYNAMICS_OUTSIDE, DYNAMICS_OF(newton, draught, heat));
    dynamics_on_fall(stack, heat, 35, announce, NULL);

    devs_run(sim, 600);
    dynamics_set(NULL, stack, draught, 1.0 / 600);
    bool has_run = devs_run(sim, 3600) == DEVS_OK;
    if (!has_run)
        fprintf(stderr, "%s\n", devs_error(sim));
    dynamics_destroy(stack);
    devs_destroy(sim);
    return !has_run;
}
