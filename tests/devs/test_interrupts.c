/* Every state that an interrupt can find an atomic in, against every answer that the atomic can give. */
#include "tests/devs/fixture.h"

KERNEL_SUITE(interrupts);

/* The subject starts at 1, and the interrupt comes at 4. */
typedef enum situation {
    ASLEEP,        /* until 10 */
    PASSIVE,       /* no deadline */
    DEAF,          /* asleep until 10, awaiting no port */
    MESSAGED,      /* asleep until 10, and a message comes too */
    DUE,           /* at 4; it then sleeps until 10 */
    DUE_MESSAGED,  /* the same, and a message comes too */
    DUE_CONFLUENT, /* the same, with a confluent transition of its own */
    DUE_TAKING,    /* whose confluent transition takes the interrupts first, and sets no deadline */
    UNSTARTED,     /* added at 4; sleeps until 10 */
    CONTROLLER,    /* asleep until 10 */
    SITUATIONS
} situation;

typedef struct answer {
    devs_time deadline; /* 0 to ignore the interrupt */
    const char *wakes;
} answer;

static const char *const seen[SITUATIONS] = {
    [ASLEEP] = "interrupt(3,6)",
    [PASSIVE] = "interrupt(3,inf)",
    [DEAF] = "interrupt(3,6)",
    [MESSAGED] = "interrupt(3,6) external",
    [DUE] = "internal interrupt(0,6)",
    [DUE_MESSAGED] = "internal interrupt(0,6) external",
    [DUE_CONFLUENT] = "confluent interrupt(0,6)",
    [DUE_TAKING] = "interrupt(0,inf) confluent",
    [UNSTARTED] = "interrupt(0,6)",
    [CONTROLLER] = "interrupt(3,6)",
};

static situation found_in;
static bool interrupted;

static bool is_due(void)
{
    return found_in >= DUE && found_in <= DUE_TAKING;
}

static void start(devs_context *ctx, void *self)
{
    (void)self;
    if (found_in == DEAF)
        devs_await(ctx, 0);
    if (found_in != PASSIVE)
        devs_sleep_until(ctx, (is_due() ? 4 : 10) * SECOND);
}

static void internal(devs_context *ctx, void *self)
{
    (void)self;
    if (interrupted) {
        write_diary("wakes@%g", devs_units(sim, devs_now(ctx)));
        return;
    }
    write_diary("internal");
    devs_sleep_until(ctx, 10 * SECOND);
}

static void external(devs_context *ctx, void *self)
{
    (void)self;
    cr_assert_eq(devs_elapsed(ctx), 0);
    write_diary("external");
}

static void confluent(devs_context *ctx, void *self)
{
    (void)self;
    if (found_in == DUE_TAKING)
        devs_take_interrupts(ctx);
    else
        devs_sleep_until(ctx, 10 * SECOND);
    write_diary("confluent");
}

static void refine(devs_context *ctx, void *self, const devs_interruption *interruption)
{
    (void)self;
    devs_time deadline = *(const devs_time *)interruption->payload;
    interrupted = true;
    write_diary("interrupt(%g,%g)", devs_units(sim, interruption->elapsed), devs_units(sim, interruption->left));
    if (deadline)
        devs_sleep_until(ctx, deadline);
}

static const devs_class sleeper = {.interrupt_size = sizeof(devs_time),
                                   .inputs = PORTS(PORT_SIGNAL("in")),
                                   .start = start,
                                   .internal = internal,
                                   .external = external,
                                   .interrupt = refine};

static void check(situation state, answer reply)
{
    devs_class kind = sleeper;
    if (state == DUE_CONFLUENT || state == DUE_TAKING)
        kind.confluent = confluent;
    found_in = state;
    interrupted = false;
    open_sim();

    devs_advance(sim, (state == UNSTARTED ? 4 : 1) * SECOND);
    devs_model subject =
        state == CONTROLLER ? devs_add_controller(sim, devs_root(sim), &kind, "it", NULL, 0) : add(&kind, "it", NULL);
    if (state != UNSTARTED)
        devs_advance(sim, 4 * SECOND);
    if (state == MESSAGED || state == DUE_MESSAGED || state == DUE_CONFLUENT)
        devs_inject(sim, subject, "in", NULL, 0);
    devs_inject_interrupt(sim, subject, &reply.deadline, sizeof reply.deadline);
    run_to_end();

    bool stays_passive = !reply.deadline && (state == PASSIVE || state == DUE_TAKING);
    char expected[100];
    snprintf(expected, sizeof expected, "%s%s", seen[state], stays_passive ? "" : reply.wakes);
    expect_diary(expected);
    close_sim();
}

static void check_every_state(answer reply)
{
    for (situation state = 0; state < SITUATIONS; state++)
        check(state, reply);
}

Test(interrupts, ignored_leave_the_deadline)
{
    check_every_state((answer){0, " wakes@10"});
}

Test(interrupts, can_wake_at_once)
{
    check_every_state((answer){4 * SECOND, " wakes@4"});
}

Test(interrupts, can_bring_the_deadline_forward)
{
    check_every_state((answer){6 * SECOND, " wakes@6"});
}

Test(interrupts, can_repeat_the_deadline)
{
    check_every_state((answer){10 * SECOND, " wakes@10"});
}

Test(interrupts, can_put_the_deadline_off)
{
    check_every_state((answer){15 * SECOND, " wakes@15"});
}

Test(interrupts, can_cancel_the_deadline)
{
    check_every_state((answer){DEVS_NEVER, ""});
}

Test(interrupts, that_come_together_each_see_the_answer_to_the_last)
{
    devs_model subject = add(&sleeper, "it", NULL);
    devs_run(sim, 4);
    for (devs_time deadline = 7 * SECOND; deadline <= 8 * SECOND; deadline += SECOND)
        devs_inject_interrupt(sim, subject, &deadline, sizeof deadline);
    run_to_end();
    expect_diary("interrupt(4,6) interrupt(0,3) wakes@8");
}

Test(interrupts, do_not_wake_a_class_without_a_handler)
{
    static const devs_class stone = {.name = "stone"};
    devs_inject_interrupt(sim, add(&stone, NULL, NULL), NULL, 0);
    run_to_end();
    cr_assert(devs_count(sim).interrupts == 1 && devs_count(sim).events == 0);
}

Test(interrupts, are_dropped_if_the_target_retires_first)
{
    devs_model subject = add_puppet("it", (puppet){.interrupt = say_name});
    devs_inject_interrupt(sim, subject, &(int){0}, sizeof(int));
    devs_retire(sim, subject);
    add_puppet("heir", (puppet){.interrupt = say_name});
    run_to_end();
    expect_diary("");
    cr_assert_eq(devs_count(sim).dropped, 1);
}

Test(interrupts, to_a_retired_target_are_a_fault)
{
    devs_model subject = add_puppet("it", (puppet){0});
    devs_retire(sim, subject);
    devs_inject_interrupt(sim, subject, &(int){0}, sizeof(int));
    expect_fault("an interrupt is sent to a stale handle");
}
