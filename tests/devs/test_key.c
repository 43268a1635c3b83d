/* Pilgrim's `key`: a gate that `hold` closes and `rels` opens. The program sends those signals between micro-steps,
 * and a closed key leaves the transacts waiting in its port. */
#include "tests/devs/fixture.h"

KERNEL_SUITE(pilgrim_key);

static void pass_one(devs_context *ctx, void *closed)
{
    if (*(bool *)closed || !devs_unread(ctx, 0))
        return;
    devs_send(ctx, 0, devs_receive(ctx, 0), sizeof(int));
    devs_pause(sim);
}

static void obey(devs_context *ctx, void *closed, const devs_interruption *signal)
{
    *(bool *)closed = *(const bool *)signal->payload;
    devs_await(ctx, *(bool *)closed ? 0 : DEVS_ALL_PORTS);
}

static const devs_class key_class = {.state_size = sizeof(bool),
                                     .interrupt_size = sizeof(bool),
                                     .inputs = PORTS(PORT("in", int)),
                                     .outputs = PORTS(PORT("out", int)),
                                     .external = pass_one,
                                     .interrupt = obey};

static void generate(devs_context *ctx)
{
    int number = (int)(devs_now(ctx) / SECOND);
    devs_send(ctx, 0, &number, sizeof number);
    if (number < 4)
        devs_sleep(ctx, 1);
}

static void terminate(devs_context *ctx)
{
    write_diary("%d@%g", *(const int *)devs_receive(ctx, 0), devs_units(sim, devs_now(ctx)));
}

static void set_closed(devs_model key, bool closed)
{
    devs_inject_interrupt(sim, key, &closed, sizeof closed);
}

Test(pilgrim_key, held_behind_each_transact_lets_one_through_for_each_release)
{
    devs_model key = add(&key_class, "key", NULL);
    devs_connect(sim, add_puppet("ag", (puppet){.first_sleep = 1, .internal = generate}), "out", key, "in");
    devs_connect(sim, key, "out", add_puppet("term", (puppet){.external = terminate}), "in");

    for (devs_time release = 3 * SECOND; release <= 15 * SECOND; release += 3 * SECOND) {
        while (devs_run_steps(sim, release, UINT64_MAX) == DEVS_PAUSED)
            set_closed(key, true);
        devs_advance(sim, release);
        set_closed(key, false);
    }
    run_to_end();
    expect_diary("1@1 2@3 3@6 4@9");
}
