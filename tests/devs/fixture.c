#include "tests/devs/fixture.h"

#include <stdarg.h>
#include <string.h>

devs_sim *sim;
static char diary[1024];

void reopen_sim(devs_options options)
{
    devs_destroy(sim);
    sim = devs_create(&options);
    cr_assert_not_null(sim);
    diary[0] = '\0';
}

void open_sim(void)
{
    reopen_sim((devs_options){0});
}

void close_sim(void)
{
    devs_destroy(sim);
    sim = NULL;
}

devs_model add(const devs_class *kind, const char *name, const void *state)
{
    return devs_add(sim, devs_root(sim), kind, name, state);
}

void run_to_end(void)
{
    devs_status status = devs_run(sim, INFINITY);
    cr_assert_eq(status, DEVS_IDLE, "status %d: %s", status, devs_error(sim));
}

void expect_fault(const char *words)
{
    cr_assert_eq(devs_run(sim, INFINITY), DEVS_FAULT, "no fault about \"%s\"", words);
    cr_assert_not_null(strstr(devs_error(sim), words), "\"%s\" lacks \"%s\"", devs_error(sim), words);
}

void write_diary(const char *format, ...)
{
    char word[sizeof diary / 4];
    va_list details;
    va_start(details, format);
    vsnprintf(word, sizeof word, format, details);
    va_end(details);

    size_t length = strlen(diary);
    cr_assert_lt(snprintf(diary + length, sizeof diary - length, "%s%s", length ? " " : "", word),
                 (int)(sizeof diary - length), "the diary is full");
}

void expect_diary(const char *expected)
{
    cr_assert_str_eq(diary, expected, "\n  got      %s\n  expected %s", diary, expected);
}

static void perform(devs_context *ctx, puppet_action *action)
{
    if (action)
        action(ctx);
}

static void on_start(devs_context *ctx, void *state)
{
    const puppet *self = state;
    if (self->first_sleep != 0)
        devs_sleep(ctx, self->first_sleep);
    perform(ctx, self->start);
}

static void on_output(devs_context *ctx, void *self)
{
    perform(ctx, ((puppet *)self)->output);
}

static void on_internal(devs_context *ctx, void *self)
{
    perform(ctx, ((puppet *)self)->internal);
}

static void on_external(devs_context *ctx, void *self)
{
    perform(ctx, ((puppet *)self)->external);
}

static void on_interrupt(devs_context *ctx, void *self, const devs_interruption *interruption)
{
    (void)interruption;
    perform(ctx, ((puppet *)self)->interrupt);
}

const devs_class puppet_class = {.name = "puppet",
                                 .state_size = sizeof(puppet),
                                 .published_size = sizeof(int),
                                 .interrupt_size = sizeof(int),
                                 .inputs = PORTS(PORT("in", int)),
                                 .outputs = PORTS(PORT("out", int)),
                                 .start = on_start,
                                 .output = on_output,
                                 .internal = on_internal,
                                 .external = on_external,
                                 .interrupt = on_interrupt};

devs_model add_puppet(const char *name, puppet actions)
{
    return add(&puppet_class, name, &actions);
}

void say_name(devs_context *ctx)
{
    char path[64];
    write_diary("%s@%g", devs_path(sim, devs_self(ctx), path, sizeof path), devs_units(sim, devs_now(ctx)));
}

void send_seven(devs_context *ctx)
{
    int seven = 7;
    devs_send(ctx, 0, &seven, sizeof seven);
}
