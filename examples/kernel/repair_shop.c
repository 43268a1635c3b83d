/* Bicycles queue for two mechanics, and then pass an inspector, who is an atomic of the model's own. */
#include <rouse/process.h>

enum {
    IN,
    TAKEN
};

static void inspect_next(devs_context *ctx, void *state)
{
    process_entity **bicycle = state;
    if (devs_receive(ctx, TAKEN))
        *bicycle = NULL;
    if (*bicycle)
        return; /* it is busy or blocked, so the offer waits */
    *bicycle = process_take(ctx, IN);
    if (*bicycle)
        devs_sleep(ctx, 0.01);
}

static void pass(devs_context *ctx, void *state)
{
    process_entity **bicycle = state;
    process_set_text(devs_sim_of(ctx), *bicycle, "brakes", "good");
    process_offer(ctx, 0, *bicycle, TAKEN);
}

static const devs_class inspector = {.state_size = sizeof(process_entity *),
                                     .inputs = PORTS(PROCESS_PORT("in"), PROCESS_RECEIPTS("taken")),
                                     .outputs = PORTS(PROCESS_PORT("out")),
                                     .external = inspect_next,
                                     .internal = pass};

int main(void)
{
    devs_sim *sim = devs_create(NULL);
    if (!sim)
        return 1;
    devs_model root = devs_root(sim);
    devs_model row[] = {
        process_add_source(sim, root, "door", &(process_source_spec){.every = rouse_exponential(10)}),
        process_add_queue(sim, root, "rack", NULL),
        process_add_server(sim, root, "mechanics",
                           &(process_server_spec){.time = rouse_exponential(15), .channels = 2}),
        devs_add(sim, root, &inspector, "inspector", NULL),
        process_add_sink(sim, root, "collected"),
    };
    for (int at = 0; at < 4; at++)
        devs_connect(sim, row[at], "out", row[at + 1], "in");

    devs_run(sim, 1e7);
    bool has_failed = *devs_error(sim) != '\0';
    if (has_failed)
        fprintf(stderr, "%s\n", devs_error(sim));
    else
        printf("lead time: %.1f minutes\n", process_measure(sim, row[4]).times.mean);
    devs_destroy(sim);
    return has_failed;
}
