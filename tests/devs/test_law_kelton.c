/* The single-server run of Law and Kelton, "Simulation Modeling and Analysis", chapter 1, draw for draw. */
#include "tests/devs/fixture.h"

KERNEL_SUITE(law_and_kelton);

enum {
    CUSTOMERS = 1000
};

typedef struct server {
    int started;
    size_t waiting;
    devs_time delay, queue_area, busy_time;
} server;

static double exponential(double mean)
{
    static uint64_t z = 1973272912;
    z = z * 630360016 % 2147483647;
    return -mean * log((double)(z >> 7 | 1) / 16777216);
}

static void await_arrival(devs_context *ctx, void *self)
{
    (void)self;
    devs_sleep(ctx, exponential(1));
}

static void arrive(devs_context *ctx, void *self)
{
    (void)self;
    devs_send(ctx, 0, NULL, 0);
}

static void proceed(devs_context *ctx, server *self, bool was_busy)
{
    self->queue_area += (devs_time)self->waiting * devs_elapsed(ctx);
    self->busy_time += was_busy ? devs_elapsed(ctx) : 0;
    if (devs_deadline(ctx) == DEVS_NEVER && devs_unread(ctx, 0)) {
        self->delay += devs_now(ctx) - port_stamp(devs_receive(ctx, 0));
        devs_sleep(ctx, exponential(0.5));
        if (++self->started == CUSTOMERS)
            devs_pause(sim);
    }
    self->waiting = devs_unread(ctx, 0);
}

static void on_departure(devs_context *ctx, void *self)
{
    proceed(ctx, self, true);
}

static void on_arrival(devs_context *ctx, void *self)
{
    proceed(ctx, self, devs_deadline(ctx) != DEVS_NEVER);
}

static const devs_class generator_class = {
    .outputs = PORTS(PORT_SIGNAL("out")), .start = await_arrival, .output = arrive, .internal = await_arrival};
static const devs_class server_class = {
    .state_size = sizeof(server), .inputs = PORTS(PORT_SIGNAL("in")), .internal = on_departure, .external = on_arrival};

Test(law_and_kelton, gives_the_published_report)
{
    devs_model desk = add(&server_class, "server", NULL);
    devs_connect(sim, add(&generator_class, "generator", NULL), "out", desk, "in");
    cr_assert_eq(devs_run(sim, INFINITY), DEVS_PAUSED);

    const server *result = devs_state(sim, desk);
    double end = (double)devs_clock(sim);
    write_diary("%.3f %.3f %.3f %.3f", devs_units(sim, result->delay) / CUSTOMERS, (double)result->queue_area / end,
                (double)result->busy_time / end, end / SECOND);
    expect_diary("0.430 0.418 0.460 1027.915");
}
