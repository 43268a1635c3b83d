/* A cart sleeps through a whole trip. The control level sees a door ahead, and wakes it early to replan.
 * The program prints the event log. */
#include <rouse/devs.h>

typedef struct cart {
    double metres_left; /* when its present sleep began */
    double speed;       /* m/s */
} cart;

static void drive(devs_context *ctx, void *state)
{
    const cart *self = state;
    devs_sleep(ctx, self->metres_left / self->speed);
}

static void limit_speed(devs_context *ctx, void *state, const devs_interruption *interruption)
{
    cart *self = state;
    double limit = *(const double *)interruption->payload;
    if (self->speed <= limit)
        return; /* slow enough already: the old deadline stands */

    self->metres_left -= self->speed * devs_units(devs_sim_of(ctx), interruption->elapsed);
    self->speed = limit;
    drive(ctx, self);
}

static const devs_class cart_class = {
    .state_size = sizeof(cart), .interrupt_size = sizeof(double), .start = drive, .interrupt = limit_speed};

typedef struct door {
    devs_model carts[2];
} door;

static void stay_open(devs_context *ctx, void *state)
{
    (void)state;
    devs_sleep(ctx, 20);
}

static void narrow(devs_context *ctx, void *state)
{
    const door *self = state;
    double limit = 1;
    for (int i = 0; i < 2; i++)
        devs_interrupt(ctx, self->carts[i], &limit, sizeof limit);
}

static const devs_class door_class = {.state_size = sizeof(door), .start = stay_open, .internal = narrow};

int main(void)
{
    devs_sim *sim = devs_create(NULL);
    if (!sim)
        return 1;

    devs_model root = devs_root(sim);
    devs_model fast = devs_add(sim, root, &cart_class, "fast", &(cart){.metres_left = 100, .speed = 2});
    devs_model slow = devs_add(sim, root, &cart_class, "slow", &(cart){.metres_left = 30, .speed = 0.5});
    devs_add_controller(sim, root, &door_class, "door", &(door){{fast, slow}}, 0);

    devs_observe(sim, devs_log, stdout);
    bool finished = devs_run(sim, 3600) == DEVS_IDLE;
    if (!finished)
        fprintf(stderr, "%s\n", devs_error(sim));
    devs_destroy(sim);
    return !finished;
}
