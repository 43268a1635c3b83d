/* A boundary, round the smallest engine: one atomic that holds one entity for a time, which a command can change. */
#include "bench.h"

#include <rouse/process_boundary.h>
#include <string.h>

TestSuite(boundary, .init = open_sim, .fini = close_sim);

typedef struct notice {
    double time;
    const char *type;
} notice;

static const rouse_message_type notice_type = ROUSE_MESSAGE_TYPE(notice, ROUSE_MEMBER(notice, time, ROUSE_MEMBER_REAL),
                                                                 ROUSE_MEMBER(notice, type, ROUSE_MEMBER_TEXT));

typedef struct engine {
    process_boundary *boundary;
    devs_model atomic;
    double time;
    process_entity *held;
} engine;

static void take_next(devs_context *ctx, void *data, int port)
{
    engine *self = data;
    if (self->held || process_output_waiting(self->boundary, port) > 0)
        return;
    self->held = process_input_take(ctx, self->boundary, port);
    if (self->held)
        devs_interrupt(ctx, self->atomic, NULL, 0);
}

static void set_time(devs_context *ctx, void *data, const void *command)
{
    (void)ctx;
    ((engine *)data)->time = ((const notice *)command)->time;
}

static void begin(devs_context *ctx, void *state, const devs_interruption *interruption)
{
    (void)interruption;
    devs_sleep(ctx, (*(engine **)state)->time);
}

static void end(devs_context *ctx, void *state)
{
    engine *self = *(engine **)state;
    process_boundary_tell(ctx, self->boundary, &(notice){self->time, self->held->type});
    process_output_put(ctx, self->boundary, 0, self->held);
    self->held = NULL;
    take_next(ctx, self, 0);
}

static devs_model add_engine(engine *self, devs_model parent, const char *name, double time)
{
    static const devs_class kind = {.state_size = sizeof(engine *), .internal = end, .interrupt = begin};
    process_boundary_spec spec = {(const char *[]){"in"},
                                  (const char *[]){"out"},
                                  1,
                                  1,
                                  &notice_type,
                                  &notice_type,
                                  self,
                                  take_next,
                                  take_next,
                                  set_time};
    *self = (engine){.boundary = process_add_boundary(sim, parent, name, &spec), .time = time};
    self->atomic = devs_add(sim, process_boundary_model(self->boundary), &kind, "work", &self);
    return process_boundary_model(self->boundary);
}

Test(boundary, two_engines_in_a_row_block_as_two_servers_do)
{
    engine fast;
    engine slow;
    devs_model second = add_engine(&slow, devs_root(sim), "slow", 5);
    IN_A_ROW(SOURCE("stock", .type = "part"), add_engine(&fast, devs_root(sim), "fast", 1), second);
    run_to(53);

    /* The first leaves at 6 and the others every 5. From the third on, each waits 5 in the source and in each engine.
     */
    process_times ages = process_output_ages(slow.boundary, 0);
    cr_expect(ages.count == 10 && ages.min == 6 && ages.max == 15, "%d, %g to %g", (int)ages.count, ages.min, ages.max);
    cr_expect(process_input_count(fast.boundary, 0) == 12 && process_output_waiting(fast.boundary, 0) == 1);
    cr_expect(process_boundary_count(fast.boundary).inside == 1 && process_boundary_count(slow.boundary).inside == 1);
    cr_expect(process_output_is_coupled(fast.boundary, 0) && !process_output_is_coupled(slow.boundary, 0));
    cr_expect_eq(process_boundary_of(sim, second), slow.boundary);
}

Test(boundary, several_senders_and_receivers_share_a_coupling_and_no_entity_is_lost_or_doubled)
{
    engine engines[3];
    devs_model sources[] = {SOURCE("a", .limit = 100), SOURCE("b", .limit = 100), SOURCE("c", .limit = 110)};
    devs_model exit = SINK("exit");
    for (int at = 0; at < 3; at++) {
        devs_model model = add_engine(&engines[at], devs_root(sim), NULL, (const double[]){2, 3, 5}[at]);
        for (int source = 0; source < 3; source++)
            IN_A_ROW(sources[source], model);
        IN_A_ROW(model, exit);
    }
    run_to(INFINITY);
    cr_expect_eq(of("exit").entered, 310);
    EXPECT_NEAR(devs_units(sim, devs_clock(sim)), 300, 0);
}

Test(boundary, a_port_that_leads_only_to_an_idle_port_of_its_parent_is_not_coupled)
{
    const port_spec in[] = {PROCESS_PORT("in"), PORT_END};
    const port_spec out[] = {PROCESS_PORT("out"), PORT_END};
    engine engines[2];
    for (int is_used = 0; is_used < 2; is_used++) {
        devs_model hall = devs_add_coupled(sim, devs_root(sim), NULL, in, out);
        devs_model model = add_engine(&engines[is_used], hall, "engine", 1);
        devs_connect(sim, hall, "in", model, "in");
        devs_connect(sim, model, "out", hall, "out");
        if (is_used)
            IN_A_ROW(SOURCE("door", .limit = 3), hall, SINK("exit"));
    }
    run_to(INFINITY);
    cr_expect(!process_boundary_has_entities(engines[0].boundary) && !process_events_are_heard(engines[1].boundary));
    cr_expect_eq(of("exit").entered, 3);
}

static void command_at_once(devs_context *ctx, void *state)
{
    (void)state;
    devs_send(ctx, 0, &(notice){.time = 7}, sizeof(notice));
}

static void keep_event(devs_context *ctx, void *last)
{
    *(notice *)last = *(const notice *)devs_receive(ctx, 0);
}

static const devs_class controller_class = {.state_size = sizeof(notice),
                                            .inputs = PORTS(PORT("heard", notice)),
                                            .outputs = PORTS(PORT("said", notice)),
                                            .start = command_at_once,
                                            .external = keep_event};

Test(boundary, a_command_sent_before_the_engine_starts_arrives_and_events_come_back)
{
    devs_model controller = devs_add(sim, devs_root(sim), &controller_class, "controller", NULL);
    engine state;
    devs_model model = add_engine(&state, devs_root(sim), "engine", 1);
    IN_A_ROW(SOURCE("door", .limit = 1, .type = "crate"), model);
    devs_connect(sim, controller, "said", model, "command");
    devs_connect(sim, model, "event", controller, "heard");
    run_to(INFINITY);
    const notice *last = devs_state(sim, controller);
    cr_expect(last->time == 7 && strcmp(last->type, "crate") == 0);
    cr_expect_eq(rouse_message_type_of(sim, controller_class.inputs), &notice_type);
}
