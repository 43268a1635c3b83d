/* ARGESIM C22, reneging. At equal times completions come first, then reneging, then the arrival: the lines are
 * subjects, and the door is a controller that sees them settled. */
#include "tests/devs/fixture.h"

KERNEL_SUITE(argesim_c22);

enum {
    LINES = 4,
    CUSTOMERS = 100
};

#define SERVICE (9 * SECOND / 2)
#define PATIENCE (9 * SECOND)

typedef struct door {
    devs_model lines[LINES];
    int arrived;
} door;

/* The state is when the service ends, or 0 if there is none. The input port is the waiting line. */
static void update_line(devs_context *ctx, void *state)
{
    devs_time *service_ends = state;
    devs_time now = devs_now(ctx);
    if (*service_ends <= now)
        *service_ends = devs_receive(ctx, 0) ? now + SERVICE : 0;

    const int *first;
    while ((first = devs_peek(ctx, 0)) && port_stamp(first) + PATIENCE <= now) {
        write_diary("(%g,%d)", devs_units(sim, now), *first);
        devs_receive(ctx, 0);
    }

    int length = (int)devs_unread(ctx, 0) + (*service_ends != 0);
    devs_publish(ctx, &length, sizeof length);
    if (first && port_stamp(first) + PATIENCE < *service_ends)
        devs_sleep_until(ctx, port_stamp(first) + PATIENCE);
    else if (*service_ends)
        devs_sleep_until(ctx, *service_ends);
}

static int length_of(devs_model line)
{
    return *(const int *)devs_published(sim, line);
}

static void await_customer(devs_context *ctx, void *state)
{
    const door *self = state;
    if (self->arrived < CUSTOMERS)
        devs_sleep(ctx, 1);
}

static void admit(devs_context *ctx, void *state)
{
    door *self = state;
    devs_model shortest = self->lines[0];
    for (int i = 1; i < LINES; i++) {
        if (length_of(self->lines[i]) < length_of(shortest))
            shortest = self->lines[i];
    }
    self->arrived++;
    devs_send_to(ctx, shortest, 0, &self->arrived, sizeof self->arrived);
    await_customer(ctx, self);
}

static const devs_class line_class = {.state_size = sizeof(devs_time),
                                      .published_size = sizeof(int),
                                      .inputs = PORTS(PORT("customers", int)),
                                      .internal = update_line,
                                      .external = update_line};
static const devs_class door_class = {.state_size = sizeof(door), .start = await_customer, .internal = admit};

Test(argesim_c22, the_published_customers_renege)
{
    door entrance = {0};
    for (int i = 0; i < LINES; i++)
        entrance.lines[i] = add(&line_class, NULL, NULL);
    devs_add_controller(sim, devs_root(sim), &door_class, "door", &entrance, 0);
    run_to_end();
    expect_diary("(77,68) (86,77) (95,86) (104,95)");
}
