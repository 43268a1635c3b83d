/* A generator feeds a server, whose input port is the queue. */
#include <rouse/devs.h>

static void arrive(devs_context *ctx, void *random)
{
    devs_send(ctx, 0, NULL, 0);
    devs_sleep(ctx, devs_exponential(random, 2.0));
}

static void begin_service(devs_context *ctx, void *total_time)
{
    (void)total_time;
    if (devs_unread(ctx, 0) && devs_deadline(ctx) == DEVS_NEVER)
        devs_sleep(ctx, 1.0);
}

static void end_service(devs_context *ctx, void *total_time)
{
    *(devs_time *)total_time += devs_now(ctx) - port_stamp(devs_receive(ctx, 0));
    begin_service(ctx, total_time);
}

static const devs_class generator = {
    .state_size = sizeof(devs_random), .outputs = PORTS(PORT_SIGNAL("jobs")), .start = arrive, .internal = arrive};
static const devs_class server = {.state_size = sizeof(devs_time),
                                  .inputs = PORTS(PORT_SIGNAL("queue")),
                                  .external = begin_service,
                                  .internal = end_service};

int main(void)
{
    devs_sim *sim = devs_create(NULL);
    if (!sim)
        return 1;
    devs_random arrivals = devs_named_stream(sim, "door", "arrivals");
    devs_model door = devs_add(sim, devs_root(sim), &generator, "door", &arrivals);
    devs_model desk = devs_add(sim, devs_root(sim), &server, "desk", NULL);
    devs_connect(sim, door, "jobs", desk, "queue");

    devs_run(sim, 1e6);
    bool has_failed = *devs_error(sim) != '\0';
    if (!has_failed)
        printf("mean jobs in the system: %.2f\n", devs_units(sim, *(devs_time *)devs_state(sim, desk)) / 1e6);
    else
        fprintf(stderr, "%s\n", devs_error(sim));
    devs_destroy(sim);
    return has_failed;
}
