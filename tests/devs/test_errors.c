/* Each broken rule stops the run with a message that says who broke it. */
#include "tests/devs/fixture.h"

#include <string.h>

KERNEL_SUITE(errors);

static void expect_fault_of(puppet actions, const char *words)
{
    open_sim();
    actions.first_sleep = 2.5;
    devs_add(sim, devs_add_coupled(sim, devs_root(sim), "shop", NULL, NULL), &puppet_class, "lathe", &actions);
    expect_fault("at time 2.5: shop/lathe: ");
    expect_fault(words);
}

static void sleep_backwards(devs_context *ctx)
{
    devs_sleep(ctx, -1e-12);
}

static void sleep_nan(devs_context *ctx)
{
    devs_sleep(ctx, NAN);
}

static void sleep_until_the_past(devs_context *ctx)
{
    devs_sleep_until(ctx, SECOND);
}

Test(errors, bad_delays)
{
    expect_fault_of((puppet){.internal = sleep_backwards}, "sleeps for -1e-12");
    expect_fault_of((puppet){.internal = sleep_nan}, "sleeps for nan");
    expect_fault_of((puppet){.internal = sleep_until_the_past}, "sleeps until 1, which is in the past");
}

static void send_a_double(devs_context *ctx)
{
    devs_send(ctx, 0, &(double){1}, sizeof(double));
}

static void send_null(devs_context *ctx)
{
    devs_send(ctx, 0, NULL, sizeof(int));
}

static void send_on_no_port(devs_context *ctx)
{
    devs_send(ctx, 1, &(int){1}, sizeof(int));
}

static void send_to_no_port(devs_context *ctx)
{
    devs_send_to(ctx, devs_self(ctx), -1, &(int){1}, sizeof(int));
}

static void send_to_nobody(devs_context *ctx)
{
    devs_send_to(ctx, (devs_model){0}, 0, &(int){1}, sizeof(int));
}

static void interrupt_the_root(devs_context *ctx)
{
    devs_interrupt(ctx, devs_root(sim), NULL, 0);
}

static void interrupt_without_payload(devs_context *ctx)
{
    devs_interrupt(ctx, devs_self(ctx), NULL, 0);
}

static void read_no_port(devs_context *ctx)
{
    cr_assert_null(devs_receive(ctx, 1));
}

static void publish_a_double(devs_context *ctx)
{
    devs_publish(ctx, &(double){1}, sizeof(double));
}

Test(errors, bad_ports_targets_and_sizes)
{
    expect_fault_of((puppet){.output = send_a_double}, "'out' carries int (4 bytes), but was given 8 bytes");
    expect_fault_of((puppet){.output = send_null}, "the payload for 'out' is NULL");
    expect_fault_of((puppet){.output = send_on_no_port}, "sends on output 1");
    expect_fault_of((puppet){.output = send_to_no_port}, "sends to input -1");
    expect_fault_of((puppet){.output = send_to_nobody}, "stale handle");
    expect_fault_of((puppet){.output = interrupt_the_root}, "addressed to a coupled model");
    expect_fault_of((puppet){.output = interrupt_without_payload}, "its interrupt_size is 4");
    expect_fault_of((puppet){.internal = read_no_port}, "reads input 1");
    expect_fault_of((puppet){.internal = publish_a_double}, "its published_size is 4");
}

static void await_nothing(devs_context *ctx)
{
    devs_await(ctx, 0);
}

static void run_again(devs_context *ctx)
{
    devs_step(devs_sim_of(ctx));
}

Test(errors, calls_from_the_wrong_place)
{
    expect_fault_of((puppet){.output = await_nothing}, "devs_await() is called outside its own transitions");
    expect_fault_of((puppet){.internal = run_again}, "devs_step() is called from a callback");
}

static void fail_twice(devs_context *ctx)
{
    devs_fail(ctx, "tool %d broke", 3);
    devs_fail(ctx, "and then another");
}

Test(errors, the_first_is_kept_and_reported_again)
{
    expect_fault_of((puppet){.internal = fail_twice}, "tool 3 broke");
    cr_assert_not(devs_alive(sim, add_puppet("late", (puppet){0})));
    cr_assert_eq(devs_step(sim), DEVS_FAULT);
    cr_assert_str_eq(devs_error(sim), "at time 2.5: shop/lathe: tool 3 broke");
}

Test(errors, a_model_can_report_that_memory_is_short)
{
    devs_fail_no_memory(sim);
    cr_assert_eq(devs_run(sim, 1), DEVS_NO_MEMORY);
}

Test(errors, an_input_overflows_only_past_its_capacity)
{
    static const port_spec inputs[] = {PORT_BOUNDED("tray", int, 3), PORT_END};
    static const devs_class hoarder = {.inputs = inputs};
    devs_model model = add(&hoarder, "desk", NULL);
    for (int i = 0; i < 3; i++)
        devs_inject(sim, model, "tray", &i, sizeof i);
    run_to_end();
    devs_inject(sim, model, "tray", &(int){3}, sizeof(int));
    expect_fault("desk: 'tray' overflows with 3 unread messages");
}

Test(errors, an_unknown_port_lists_the_known_ones)
{
    devs_model model = add_puppet("a", (puppet){0});
    devs_connect(sim, model, "output", model, "in");
    expect_fault("a: has no output 'output' to connect; it has: out");

    open_sim();
    devs_inject(sim, add_puppet("a", (puppet){0}), "out", NULL, 0);
    expect_fault("a: has no input 'out'; it has: in");
}

Test(errors, ports_of_different_types_do_not_connect)
{
    static const port_spec inputs[] = {PORT("in", float), PORT_END};
    devs_model box = devs_add_coupled(sim, devs_root(sim), "box", inputs, NULL);
    devs_connect(sim, add_puppet("a", (puppet){0}), "out", box, "in");
    expect_fault("a: 'out' carries int (4 bytes), but 'in' of box takes float (4 bytes)");
}

Test(errors, a_connection_cannot_skip_a_level)
{
    devs_model box = devs_add_coupled(sim, devs_root(sim), "box", NULL, NULL);
    devs_model inner = devs_add(sim, box, &puppet_class, "b", NULL);
    devs_connect(sim, add_puppet("a", (puppet){0}), "out", inner, "in");
    expect_fault("a: cannot be connected to box/b");
}

Test(errors, a_connection_cannot_be_made_twice)
{
    devs_model model = add_puppet("a", (puppet){0});
    cr_assert_eq(devs_connect(sim, model, "out", model, "in"), DEVS_OK);
    devs_connect(sim, model, "out", model, "in");
    expect_fault("twice");
}

Test(errors, siblings_cannot_share_a_name)
{
    add_puppet("a", (puppet){0});
    devs_add_coupled(sim, devs_root(sim), "a", NULL, NULL);
    expect_fault("a: a second model is given this name");
}

Test(errors, ports_cannot_share_a_name)
{
    static const port_spec inputs[] = {PORT_SIGNAL("in"), PORT_SIGNAL("in"), PORT_END};
    static const devs_class twins = {.name = "twins", .inputs = inputs};
    add(&twins, NULL, NULL);
    expect_fault("twins has two inputs named 'in'");
}

Test(errors, an_atomic_has_at_most_64_inputs)
{
    static char names[65][12];
    static port_spec inputs[66];
    static const devs_class widest = {.inputs = inputs + 1};
    static const devs_class too_wide = {.inputs = inputs};
    for (int i = 0; i < 65; i++) {
        snprintf(names[i], sizeof names[i], "%d", i);
        inputs[i] = (port_spec)PORT_SIGNAL(names[i]);
    }

    devs_inject(sim, add(&widest, NULL, NULL), "64", NULL, 0);
    run_to_end();
    cr_assert_eq(devs_count(sim).events, 1);
    add(&too_wide, NULL, NULL);
    expect_fault("has 65 inputs, and the limit is 64");
}

Test(errors, only_coupled_models_have_children_and_only_atomics_retire)
{
    devs_add(sim, add_puppet("a", (puppet){0}), &puppet_class, "b", NULL);
    expect_fault("a: is an atomic");

    open_sim();
    devs_retire(sim, devs_root(sim));
    expect_fault("only atomics can be retired");
}

Test(errors, nesting_has_a_limit)
{
    devs_model level = devs_root(sim);
    for (int depth = 1; depth <= 2000; depth++)
        level = devs_add_coupled(sim, level, "box", NULL, NULL);
    cr_assert(devs_alive(sim, level));
    devs_add_coupled(sim, level, "box", NULL, NULL);
    expect_fault("limit of 2000");
}

Test(errors, bad_horizons)
{
    devs_run(sim, 1e10);
    expect_fault("fewer ticks_per_unit");

    open_sim();
    devs_run(sim, NAN);
    expect_fault("the horizon is nan");

    open_sim();
    devs_advance(sim, 2 * SECOND);
    devs_run(sim, 1);
    expect_fault("the horizon 1 is in the past");
}

Test(errors, the_clock_cannot_skip_an_event)
{
    add_puppet("a", (puppet){.first_sleep = 1});
    devs_advance(sim, 2 * SECOND);
    expect_fault("past an event at 1");
}

static void sleep_one_tick(devs_context *ctx)
{
    devs_sleep_until(ctx, devs_now(ctx) + 1);
}

static void echo(devs_context *ctx)
{
    devs_receive(ctx, 0);
    send_seven(ctx);
}

Test(errors, a_livelock_names_the_models_in_it)
{
    reopen_sim((devs_options){.livelock_steps = 5000});
    add_puppet("bystander", (puppet){.first_sleep = 1});
    devs_model ping = add_puppet("ping", (puppet){.first_sleep = 1, .internal = send_seven, .external = echo});
    devs_model pong = add_puppet("pong", (puppet){.external = echo});
    devs_connect(sim, ping, "out", pong, "in");
    devs_connect(sim, pong, "out", ping, "in");

    cr_assert_eq(devs_run(sim, 10), DEVS_LIVELOCK);
    cr_assert_eq(devs_count(sim).steps, 5000);
    cr_assert_not_null(strstr(devs_error(sim), "ping (500), pong (500)"), "%s", devs_error(sim));
    cr_assert_null(strstr(devs_error(sim), "bystander"));
}

/* A millionth of a unit is 1,000 ticks. */
Test(errors, creeping_time_is_a_livelock_only_below_a_millionth)
{
    puppet creeper = {.start = sleep_one_tick, .internal = sleep_one_tick};
    reopen_sim((devs_options){.livelock_steps = 900});
    add_puppet("creeper", creeper);
    cr_assert_eq(devs_run(sim, 1e-4), DEVS_LIVELOCK);

    reopen_sim((devs_options){.livelock_steps = 1100});
    add_puppet("creeper", creeper);
    cr_assert_eq(devs_run(sim, 1e-4), DEVS_OK);
}
