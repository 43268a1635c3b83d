/* Two belts that a load ties together. Each asks the control level for a speed, and the control level gives both the
 * lower one. The belts sleep to their milestones in between. */
#include "tests/devs/fixture.h"

KERNEL_SUITE(tied_belts);

typedef struct belt {
    double metres_left; /* to its next milestone, when its sleep began */
    double speed;
    double top_speed;
} belt;

typedef struct group {
    devs_model belts[2];
    double limits[2];
} group;

static void ask(devs_context *ctx, void *state)
{
    const belt *self = state;
    devs_send(ctx, 0, &self->top_speed, sizeof self->top_speed);
}

static void adopt_speed(devs_context *ctx, void *state, const devs_interruption *order)
{
    belt *self = state;
    self->metres_left -= self->speed * devs_units(sim, order->elapsed);
    self->speed = *(const double *)order->payload;
    devs_sleep(ctx, self->metres_left / self->speed);
}

/* The load's tail has left this belt, or its front has reached the end of it. */
static void let_go(devs_context *ctx, void *state)
{
    (void)state;
    say_name(ctx);
    devs_send(ctx, 0, &(double){INFINITY}, sizeof(double));
}

static void agree(devs_context *ctx, void *state)
{
    group *self = state;
    for (const double *limit; (limit = devs_receive(ctx, 0));)
        self->limits[port_sender(limit).index == self->belts[1].index] = *limit;

    double speed = fmin(self->limits[0], self->limits[1]);
    for (int i = 0; i < 2; i++) {
        if (isfinite(self->limits[i]))
            devs_interrupt(ctx, self->belts[i], &speed, sizeof speed);
    }
}

static const devs_class belt_class = {.state_size = sizeof(belt),
                                      .interrupt_size = sizeof(double),
                                      .outputs = PORTS(PORT("limit", double)),
                                      .start = ask,
                                      .internal = let_go,
                                      .interrupt = adopt_speed};
static const devs_class group_class = {
    .state_size = sizeof(group), .inputs = PORTS(PORT("limits", double)), .external = agree};

Test(tied_belts, run_at_the_slower_speed_until_the_tail_is_across)
{
    devs_model slow = add(&belt_class, "slow", &(belt){.metres_left = 2, .top_speed = 0.25});
    devs_model fast = add(&belt_class, "fast", &(belt){.metres_left = 10, .top_speed = 1});
    devs_model control =
        devs_add_controller(sim, devs_root(sim), &group_class, "group", &(group){.belts = {slow, fast}}, 0);
    devs_connect(sim, slow, "limit", control, "limits");
    devs_connect(sim, fast, "limit", control, "limits");

    run_to_end();
    expect_diary("slow@8 fast@16"); /* 2 m at 0.25 m/s, then 8 m at 1 m/s */
    cr_assert_eq(devs_count(sim).interrupts, 3);
}
