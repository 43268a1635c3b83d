/* A user's own kind, whose results follow from the seed by a rule that a test can repeat.
 *
 * The environment is no part of a study's identity, so it is what breaks one study and not the next:
 * DICE_BREAK="SEED SIGNAL" makes that run signal its leader and wait for ever, or run out of memory if SIGNAL is 0. */
#include <rouse/command.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const rouse_option options[] = {
    {"shift", "NUMBER", "add this to the value"},        {"mirror", "ANY", "count the spin backwards"},
    {"mishap", "WHAT", "jam, fault, kill or exit"},      {"every", "N", "the mishap meets the seeds that this divides"},
    {"notes", "FILE", "a file that counts as an input"}, {0}};

/* Named like those of a study, and not all of them with a value where the study's has one. */
static const rouse_option namesakes[] = {{"jobs", "N", "to be done"},        {"mpi", "N", "miles per inch"},
                                         {"runs", NULL, "as against walks"}, {"warmup", "N", "of the oven"},
                                         {"csv", "NAME", "of the table"},    {0}};

static const rouse_request *request_of(const rouse_run *run)
{
    return run->model->description;
}

static double number_of(const rouse_run *run, const char *name, double usual)
{
    const char *text = rouse_option_value(request_of(run), name);
    return text ? strtod(text, NULL) : usual;
}

static bool meets(const rouse_run *run, const char *mishap)
{
    const char *given = rouse_option_value(request_of(run), "mishap");
    return given && strcmp(given, mishap) == 0 && run->seed % (uint64_t)number_of(run, "every", 1) == 0;
}

static void break_study(const rouse_run *run)
{
    char *rest = getenv("DICE_BREAK");
    if (!rest || strtoull(rest, &rest, 10) != run->seed)
        return;
    int number = (int)strtol(rest, NULL, 10);
    if (number == 0) {
        devs_fail_no_memory(run->sim);
        return;
    }
    kill(getppid(), number);
    for (;;)
        pause();
}

static void start(devs_context *ctx, void *state)
{
    (void)state;
    devs_sleep(ctx, 1);
}

static void roll(devs_context *ctx, void *state)
{
    const rouse_run *run = *(rouse_run **)state;
    break_study(run);
    if (meets(run, "kill"))
        raise(SIGKILL);
    if (meets(run, "exit"))
        _exit(7);
    if (meets(run, "fault"))
        devs_fail(ctx, "it fell off the table");
    if (meets(run, "jam"))
        devs_pause(devs_sim_of(ctx));
}

static const devs_class dice_class = {
    .name = "dice", .state_size = sizeof(rouse_run *), .start = start, .internal = roll};

static bool read_dice(const rouse_request *request, rouse_model *model, rouse_problem *problem)
{
    static const char *inputs[2];
    inputs[0] = rouse_option_value(request, "notes");
    if (inputs[0] && access(inputs[0], R_OK) != 0)
        return rouse_refuse(problem, (rouse_place){.file = inputs[0]}, "the notes are missing");
    model->description = (void *)request;
    model->inputs = inputs;
    model->until = 2;
    return true;
}

static json_t *describe(const rouse_model *model, rouse_summary *summary)
{
    const char *shift = rouse_option_value(model->description, "shift");
    if (shift)
        rouse_add_note(summary, "It is loaded by %s.", shift);
    return json_object();
}

static void build(rouse_run *run)
{
    devs_add(run->sim, devs_root(run->sim), &dice_class, "dice", &run);
}

static const char *status(const rouse_run *run)
{
    return meets(run, "jam") ? "jam" : NULL;
}

static json_t *measure(rouse_run *run, rouse_summary *summary)
{
    (void)summary;
    const rouse_request *request = request_of(run);
    json_t *given = json_object();
    for (size_t i = 0; i < request->option_count; i++)
        json_object_set_new(given, request->options[i].name, json_string(request->options[i].value));
    int spin = (int)(run->seed / 1000 % 1000);
    return json_pack("{s:f, s:i, s:i, s:o}", "value", (double)(run->seed % 1000) + number_of(run, "shift", 0), "spin",
                     rouse_option_value(request, "mirror") ? 999 - spin : spin, "=faces", 6, "given", given);
}

int main(int argc, char **argv)
{
    rouse_kind kind = {.name = "dice",
                       .options = getenv("DICE_NAMESAKES") ? namesakes : options,
                       .read = read_dice,
                       .describe = describe,
                       .build = build,
                       .status = status,
                       .measure = measure};
    return rouse_main(&kind, argc, argv);
}
