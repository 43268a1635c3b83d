/* A platoon in Newell's model: each car repeats its leader's motion, one reaction time later and one spacing behind.
 * A car publishes its motion, and interrupts its follower when that changes. */
#include "tests/devs/fixture.h"

KERNEL_SUITE(platoon);

enum {
    CARS = 4,
    ROAD_END = 200, /* m */
    SPACING = 10,   /* m, front to front when standing */
    CRUISE = 10     /* m/s */
};

#define REACTION SECOND

typedef struct motion {
    devs_time since;
    double position, speed;
} motion;

typedef struct car {
    motion motion;
    devs_model follower;
    bool reacting;
    double next_speed;
} car;

static double position_at(const motion *piece, devs_time time)
{
    return piece->position + piece->speed * devs_units(sim, time - piece->since);
}

static void drive(devs_context *ctx, void *state)
{
    const car *self = state;
    devs_publish(ctx, &self->motion, sizeof self->motion);
    devs_sleep(ctx, self->motion.speed > 0 ? (ROAD_END - self->motion.position) / self->motion.speed : INFINITY);
}

static void wake(devs_context *ctx, void *state)
{
    car *self = state;
    if (!self->reacting) {
        say_name(ctx);
        devs_retire(sim, devs_self(ctx));
        return;
    }
    self->reacting = false;
    self->motion = (motion){devs_now(ctx), position_at(&self->motion, devs_now(ctx)), self->next_speed};
    drive(ctx, self);
    if (devs_alive(sim, self->follower))
        devs_interrupt(ctx, self->follower, &self->next_speed, sizeof self->next_speed);
}

static void notice(devs_context *ctx, void *state, const devs_interruption *interruption)
{
    car *self = state;
    if (interruption->left <= REACTION)
        return;
    self->reacting = true;
    self->next_speed = *(const double *)interruption->payload;
    devs_sleep_until(ctx, devs_now(ctx) + REACTION);
}

static const devs_class car_class = {.name = "car",
                                     .state_size = sizeof(car),
                                     .published_size = sizeof(motion),
                                     .interrupt_size = sizeof(double),
                                     .start = drive,
                                     .internal = wake,
                                     .interrupt = notice};

Test(platoon, a_stop_travels_back_and_delays_every_car_alike)
{
    devs_model cars[CARS + 1] = {0};
    for (int i = CARS - 1; i >= 0; i--) {
        car state = {.motion = {.position = -i * (SPACING + CRUISE), .speed = CRUISE}, .follower = cars[i + 1]};
        cars[i] = add(&car_class, NULL, &state);
    }

    devs_run(sim, 4);
    devs_inject_interrupt(sim, cars[0], &(double){0}, sizeof(double));
    cr_assert_eq(devs_run(sim, 34), DEVS_IDLE);
    for (int i = 0; i < CARS; i++)
        cr_assert_eq(position_at(devs_published(sim, cars[i]), devs_clock(sim)), 5 * CRUISE - i * SPACING);

    devs_advance(sim, 34 * SECOND);
    devs_inject_interrupt(sim, cars[0], &(double){CRUISE}, sizeof(double));
    run_to_end();
    expect_diary("car#4@50 car#3@52 car#2@54 car#1@56");
    cr_assert_eq(devs_count(sim).events, 5 * CARS, "two notices, two reactions and an exit each");
}
