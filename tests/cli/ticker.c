/* A user's own kind of model, behind rouse_main(): a clock that ticks once a unit from time 100, and can be told
 * to misbehave at its tenth tick. */
#include <rouse/command.h>
#include <signal.h>
#include <string.h>

enum {
    BEGIN = 100,
    MISHAP_TICK = 10
};

typedef struct ticker {
    const char *mishap;
    FILE *log;
    int ticks;
} ticker;

static bool meets(const ticker *self, const char *mishap)
{
    return self->ticks == MISHAP_TICK && strcmp(self->mishap, mishap) == 0;
}

static void start(devs_context *ctx, void *state)
{
    (void)state;
    devs_sleep(ctx, 1);
}

static void tick(devs_context *ctx, void *state)
{
    ticker *self = state;
    self->ticks += !meets(self, "livelock");
    if (self->log)
        fprintf(self->log, "%g\n", devs_units(devs_sim_of(ctx), devs_now(ctx)));

    if (meets(self, "fault"))
        devs_fail(ctx, "the spring broke");
    if (meets(self, "memory"))
        devs_fail_no_memory(devs_sim_of(ctx));
    if (meets(self, "ctrl-c"))
        raise(SIGINT);
    if (meets(self, "stall") || meets(self, "pause"))
        devs_pause(devs_sim_of(ctx));
    devs_sleep(ctx, meets(self, "livelock") ? 0 : 1);
}

static const devs_class ticker_class = {
    .name = "ticker", .state_size = sizeof(ticker), .start = start, .internal = tick};

static bool read_ticker(const rouse_request *request, rouse_model *model, rouse_problem *problem)
{
    static const char *inputs[2];
    static const char *outputs[2];
    (void)problem;
    inputs[0] = rouse_option_value(request, "notes");
    outputs[0] = rouse_option_value(request, "log");
    model->description = (void *)rouse_option_value(request, "mishap");
    model->inputs = inputs;
    model->outputs = outputs;
    model->begin = BEGIN;
    model->until = BEGIN + 20;
    model->seed = 7;
    return true;
}

static void build(rouse_run *run)
{
    ticker state = {.mishap = run->model->description ? run->model->description : "",
                    .log = run->model->outputs[0] ? run->outputs[0] : NULL};
    run->state = devs_state(run->sim, devs_add(run->sim, devs_root(run->sim), &ticker_class, "clock", &state));
}

static const char *status(const rouse_run *run)
{
    return meets(run->state, "stall") ? "stall" : NULL;
}

static json_t *measure(rouse_run *run, rouse_summary *summary)
{
    const ticker *self = run->state;
    rouse_add_figure(summary, "Ticks", "%d", self->ticks);
    rouse_add_note(summary, "It only ticks.");
    return json_pack("{s:i}", "ticks", self->ticks);
}

int main(int argc, char **argv)
{
    const rouse_option options[] = {{"mishap", "WHAT", "misbehave at the tenth tick"},
                                    {"log", "FILE", "write the time of every tick"},
                                    {"notes", "FILE", "a file that counts as an input"},
                                    {0}};
    rouse_kind kind = {.name = "ticker",
                       .options = options,
                       .read = read_ticker,
                       .build = build,
                       .status = status,
                       .measure = measure};
    return rouse_main(&kind, argc, argv);
}
