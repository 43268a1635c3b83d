/* Jobs wait for a dispatcher, which passes each to a machine after as many seconds as its size. With --alone the
 * dispatcher is left out, for a peer to take its place. */
#include <math.h>
#include <rouse/command.h>

typedef struct shop {
    int64_t made, done;
    double lead_times;
} shop;

typedef struct job {
    int64_t size, born;
} job;

static void sleep_to_next_job(devs_context *ctx, void *self)
{
    devs_sleep(ctx, ++((shop *)self)->made <= 20 ? 10 : INFINITY);
}

static void make_job(devs_context *ctx, void *self)
{
    devs_send(ctx, 0, &(job){((shop *)self)->made % 7, devs_now(ctx)}, sizeof(job));
}

static void take_job(devs_context *ctx, void *self)
{
    for (const job *taken; (taken = devs_receive(ctx, 0)); ((shop *)self)->done++)
        ((shop *)self)->lead_times += devs_units(devs_sim_of(ctx), devs_now(ctx) - taken->born);
}

static void cancel_jobs(devs_context *ctx, void *self, const devs_interruption *interruption)
{
    (void)self;
    (void)interruption;
    devs_sleep(ctx, INFINITY);
}

static void hold_job(devs_context *ctx, void *self)
{
    *(job *)self = *(const job *)devs_receive(ctx, 0);
    devs_sleep(ctx, (double)((job *)self)->size);
}

static void pass_job(devs_context *ctx, void *self)
{
    devs_send(ctx, 0, self, sizeof(job));
}

static const devs_class floor_class = {.state_size = sizeof(shop),
                                       .inputs = PORTS(PORT("start", job)),
                                       .outputs = PORTS(PORT("waiting", job)),
                                       .start = sleep_to_next_job,
                                       .output = make_job,
                                       .internal = sleep_to_next_job,
                                       .external = take_job,
                                       .interrupt = cancel_jobs};

static const devs_class dispatcher_class = {.state_size = sizeof(job),
                                            .inputs = PORTS(PORT("in", job)),
                                            .outputs = PORTS(PORT("out", job)),
                                            .output = pass_job,
                                            .external = hold_job};

static bool read_options(const rouse_request *request, rouse_model *model, rouse_problem *problem)
{
    (void)problem;
    model->description = (void *)rouse_option_value(request, "alone");
    return true;
}

static void build(rouse_run *run)
{
    devs_model hall = devs_add_coupled(run->sim, devs_root(run->sim), "hall", NULL, NULL);
    devs_model jobs = devs_add(run->sim, hall, &floor_class, "floor", NULL);
    run->state = devs_state(run->sim, jobs);
    if (run->model->description)
        return;
    devs_model dispatcher = devs_add(run->sim, hall, &dispatcher_class, "dispatcher", NULL);
    devs_connect(run->sim, jobs, "waiting", dispatcher, "in");
    devs_connect(run->sim, dispatcher, "out", jobs, "start");
}

static json_t *measure(rouse_run *run, rouse_summary *summary)
{
    const shop *state = run->state;
    (void)summary;
    return json_pack("{s:I, s:f}", "done", (json_int_t)state->done, "lead_times", state->lead_times);
}

int main(int argc, char **argv)
{
    rouse_kind kind = {.name = "shop",
                       .in_seconds = true,
                       .options = (const rouse_option[]){{"alone", NULL, "leave the dispatcher out"}, {0}},
                       .read = read_options,
                       .build = build,
                       .measure = measure};
    return rouse_main(&kind, argc, argv);
}
