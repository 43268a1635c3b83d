/* DEVStone in Cadmium's topology, with no artificial load. An input makes an atomic emit one message at once. */
#include "bench/workloads.h"

#include <math.h>
#include <stdlib.h>

typedef int token;

static void emit(devs_context *ctx, void *self)
{
    (void)self;
    token value = 0;
    devs_send(ctx, 0, &value, sizeof value);
}

static void rest(devs_context *ctx, void *self)
{
    (void)ctx;
    (void)self;
    bench_count.internal++;
}

static void take_inputs(devs_context *ctx, void *self)
{
    (void)self;
    bench_count.external++;
    while (devs_receive(ctx, 0))
        continue;
    devs_sleep_until(ctx, devs_now(ctx));
}

static void await_injection(devs_context *ctx, void *self)
{
    long *left = self;
    if ((*left)-- > 0)
        devs_sleep(ctx, 1);
}

static const port_spec one_input[] = {PORT("in", token), PORT_END};
static const port_spec one_output[] = {PORT("out", token), PORT_END};
static const port_spec two_inputs[] = {PORT("in", token), PORT("in2", token), PORT_END};
static const port_spec two_outputs[] = {PORT("out", token), PORT("out2", token), PORT_END};

static const devs_class stone = {.name = "stone",
                                 .inputs = one_input,
                                 .outputs = one_output,
                                 .output = emit,
                                 .internal = rest,
                                 .external = take_inputs};

static const devs_class seeder = {.name = "seeder",
                                  .state_size = sizeof(long),
                                  .outputs = one_output,
                                  .start = await_injection,
                                  .output = emit,
                                  .internal = await_injection};

static devs_model add_stone(devs_sim *sim, devs_model level)
{
    bench_count.atomics++;
    return devs_add(sim, level, &stone, NULL, NULL);
}

/* Adds a level's own atomics, beside the level below. */
typedef void level_filler(devs_sim *sim, devs_model level, devs_model inner, long count);

static void fill_li(devs_sim *sim, devs_model level, devs_model inner, long count)
{
    (void)inner;
    for (long i = 0; i < count; i++)
        devs_connect(sim, level, "in", add_stone(sim, level), "in");
}

/* `output` may be NULL. */
static void add_chain(devs_sim *sim, devs_model level, long count, const char *input, const char *output)
{
    devs_model previous = {0};
    for (long i = 0; i < count; i++) {
        devs_model next = add_stone(sim, level);
        devs_connect(sim, level, input, next, "in");
        if (i > 0)
            devs_connect(sim, previous, "out", next, "in");
        if (output)
            devs_connect(sim, next, "out", level, output);
        previous = next;
    }
}

static void fill_hi(devs_sim *sim, devs_model level, devs_model inner, long count)
{
    (void)inner;
    add_chain(sim, level, count, "in", NULL);
}

static void fill_ho(devs_sim *sim, devs_model level, devs_model inner, long count)
{
    devs_connect(sim, level, "in2", inner, "in2");
    add_chain(sim, level, count, "in2", "out2");
}

static void fill_homod(devs_sim *sim, devs_model level, devs_model inner, long count)
{
    if (count == 0)
        return;
    devs_model *first_row = calloc(2 * (size_t)count, sizeof *first_row);
    if (!first_row) {
        devs_fail_no_memory(sim);
        return;
    }
    for (long i = 0; i < count; i++) {
        first_row[i] = add_stone(sim, level);
        devs_connect(sim, level, "in2", first_row[i], "in");
        devs_connect(sim, first_row[i], "out", inner, "in2");
    }

    devs_model *row = first_row + count;
    for (long i = 0; i < count; i++) {
        row[i] = add_stone(sim, level);
        for (long k = 0; k < count; k++)
            devs_connect(sim, row[i], "out", first_row[k], "in");
    }
    devs_connect(sim, level, "in2", row[0], "in");

    for (long length = count - 1; length > 0; length--) {
        for (long i = 0; i < length; i++) {
            row[i] = add_stone(sim, level);
            devs_connect(sim, row[i], "out", row[i + 1], "in");
        }
        devs_connect(sim, level, "in2", row[0], "in");
    }
    free(first_row);
}

static double build(devs_sim *sim, const long *numbers, level_filler *fill, const port_spec *inputs,
                    const port_spec *outputs)
{
    long width = numbers[0];
    long depth = numbers[1];
    long injections = numbers[2];

    devs_model source = devs_add(sim, devs_root(sim), &seeder, "seeder", &injections);
    devs_model level = devs_add_coupled(sim, devs_root(sim), "top", inputs, outputs);
    for (const port_spec *input = inputs; input->name; input++)
        devs_connect(sim, source, "out", level, input->name);

    for (long i = 1; i < depth; i++) {
        devs_model inner = devs_add_coupled(sim, level, "inner", inputs, outputs);
        devs_connect(sim, level, "in", inner, "in");
        devs_connect(sim, inner, "out", level, "out");
        fill(sim, level, inner, width - 1);
        level = inner;
    }

    devs_model innermost = add_stone(sim, level);
    devs_connect(sim, level, "in", innermost, "in");
    devs_connect(sim, innermost, "out", level, "out");
    return INFINITY;
}

double build_li(devs_sim *sim, const long *numbers)
{
    return build(sim, numbers, fill_li, one_input, one_output);
}

double build_hi(devs_sim *sim, const long *numbers)
{
    return build(sim, numbers, fill_hi, one_input, one_output);
}

double build_ho(devs_sim *sim, const long *numbers)
{
    return build(sim, numbers, fill_ho, two_inputs, two_outputs);
}

double build_homod(devs_sim *sim, const long *numbers)
{
    return build(sim, numbers, fill_homod, two_inputs, one_output);
}
