/* A network among other models. */
#include "tests/base/scratch.h"
#include "tests/library/process/bench.h"

#include <rouse/process_boundary.h>
#include <rouse/simnet.h>
#include <string.h>

enum {
    MOST_PARTS = 8,
    MOST_EVENTS = 32
};

static rouse_model models[MOST_PARTS];
static simnet_run *runs[MOST_PARTS];
static int count;

static void open_all(void)
{
    scratch_enter();
    open_sim();
}

static void close_parts(void)
{
    for (; count > 0; count--) {
        simnet_run_destroy(runs[count - 1]);
        simnet_kind.free_model(&models[count - 1]);
    }
    close_sim();
}

static void close_all(void)
{
    close_parts();
    scratch_leave();
}

TestSuite(ports, .init = open_all, .fini = close_all);

static simnet_run *add(const char *name, double unit, const char *text)
{
    rouse_problem problem = {0};
    write_file("part.sim", text);
    models[count] = (rouse_model){.until = INFINITY, .ticks_per_unit = 1000000000};
    cr_assert(simnet_kind.read(&(rouse_request){.path = "part.sim"}, &models[count], &problem), "%s", problem.message);
    runs[count] =
        simnet_run_create(sim, name, &models[count], &(simnet_options){.parent = devs_root(sim), .unit = unit});
    return runs[count++];
}

static void put_between(devs_model source, simnet_run *run, const char *output, devs_model sink)
{
    devs_connect(sim, source, "out", simnet_run_model(run), "IN");
    devs_connect(sim, simnet_run_model(run), output, sink, "in");
}

/* `name` is NULL for a figure of the whole. */
static double figure(simnet_run *run, const char *group, const char *name, const char *key)
{
    json_t *results = simnet_run_results(run);
    const json_t *found = json_object_get(name ? json_object_get(json_object_get(results, group), name) : results, key);
    cr_assert(json_is_number(found), "there is no %s", key);
    double value = json_number_value(found);
    json_decref(results);
    return value;
}

Test(ports, two_networks_in_different_units_are_queues_in_tandem)
{
    simnet_run *office = add("office", 60, "IN *S;EX(2):\nLINE *Q:\nDESK *F;;EX(1):\n");
    simnet_run *shop = add("shop", 1, "IN *S;1;/L/LIM=3:\nLINE *Q:\nBENCH *F;;EX(40):\n");
    devs_connect(sim, simnet_run_model(office), "DESK", simnet_run_model(shop), "IN");
    devs_connect(sim, simnet_run_model(shop), "BENCH", SINK("exit"), "in");
    run_to(120 * 100000.0);

    /* By Burke's theorem each is M/M/1, with the time 1 / (mu - lambda). */
    EXPECT_NEAR(of("exit").entered, 100000, 0.015);
    EXPECT_NEAR(of("exit").times.mean, 120 + 60, 0.03);
    EXPECT_NEAR(figure(office, "nodes", "LINE", "mean_wait"), 1, 0.06);
    EXPECT_NEAR(figure(shop, "nodes", "LINE", "mean_wait"), 20, 0.06);
}

Test(ports, a_full_node_blocks_upstream_and_nothing_is_destroyed)
{
    simnet_run *shop = add("shop", 2, "IN *S;1:\nLINE *Q;3:\nDESK *F;;5:\n");
    put_between(SOURCE("stock", .limit = 20), shop, "DESK", SINK("exit"));
    run_to(35);
    cr_expect(of("exit").entered == 3 && of("stock").left == 3 + 1 + 3);
    run_to(INFINITY);
    cr_expect(of("exit").entered == 20 && figure(shop, "nodes", "IN", "destroyed") == 0);
    EXPECT_NEAR(devs_units(sim, devs_clock(sim)), 20 * 10, 0);
}

Test(ports, an_entity_that_another_takes_meanwhile_does_not_enter)
{
    devs_model stock = SOURCE("stock", .limit = 70);
    devs_model exit = SINK("exit");
    simnet_run *quick = add("quick", 1, "IN *S;1:\nDESK *F;;2:\n");
    put_between(stock, quick, "DESK", exit);
    put_between(stock, add("slow", 1, "IN *S;1:\nDESK *F;;5:\n"), "DESK", exit);
    run_to(INFINITY);
    cr_expect(of("exit").entered == 70 && figure(quick, "nodes", "IN", "in") == 50);
    EXPECT_NEAR(devs_units(sim, devs_clock(sim)), 100, 0);
}

Test(ports, attributes_pass_both_ways)
{
    simnet_run *first = add("first", 1, "IN *S;10;;-1;/L/LIM=4:\n*B;TERM;;A(2)=A(1)*3%:\n");
    simnet_run *second = add("second", 1, "IN *S;1:\nWAY *A;A(2):\n");
    devs_connect(sim, simnet_run_model(first), "IN", simnet_run_model(second), "IN");
    devs_connect(sim, simnet_run_model(second), "WAY", SINK("exit"), "in");
    run_to(INFINITY);
    process_times lead = of("exit").times;
    cr_expect(lead.count == 4 && lead.min == 3 && lead.max == 12, "%g to %g", lead.min, lead.max);
}

static void give_text(devs_context *ctx, process_entity *entity, void *data)
{
    (void)data;
    process_set_text(devs_sim_of(ctx), entity, "A1", "urgent");
}

Test(ports, an_attribute_that_is_no_number_is_a_fault)
{
    simnet_run *shop = add("shop", 1, "IN *S;1:\nWAY *A;A(1):\n");
    put_between(SOURCE("door", .limit = 1, .describe = give_text), shop, "WAY", SINK("exit"));
    cr_expect_eq(devs_run(sim, 100), DEVS_FAULT);
    cr_expect_not_null(strstr(devs_error(sim), "A1 is not a number"), "%s", devs_error(sim));
}

Test(ports, copies_opening_transactions_and_accumulations_are_all_accounted_for)
{
    simnet_run *shop = add("shop", 1, "IN *S;1:\n*B;PACK:\n*B;PACK:\nPACK *Q;100(2);4(SUM):\nDESK *F;;1:\n");
    put_between(SOURCE("door", .every = rouse_fixed(10), .limit = 10), shop, "DESK", SINK("exit"));
    run_to(INFINITY);
    process_boundary_totals totals = process_boundary_count(process_boundary_of(sim, simnet_run_model(shop)));
    cr_expect(of("exit").entered == 5 && totals.made == 12 && totals.dropped == 5 * 3 + 1 && totals.inside == 1);
}

static const char *const timed_text = "$VARIABLES: STAY;OBS.BASED;TRANSIT(1):\nENDS;RUN.END;CUR.TIME:\n$BEGIN:\n"
                                      "IN *S;EX(3);;1:\nLINE *Q:\n*B;DESK;MOD(CUR.TIME,24)>=9?:\n"
                                      "DESK *F;;UN(1,2):\n*B;TERM;;;STAY%:\n$END:\n$TRANSIENT-PERIOD=100:\n";

Test(ports, results_are_the_same_in_any_unit_from_any_start_and_among_others)
{
    double stays[3];
    for (int way = 0; way < 3; way++) {
        double unit = way == 1 ? 60 : 1;
        double start = way == 1 ? 777 : 0;
        close_parts();
        open_sim();
        devs_advance(sim, devs_ticks(sim, start));
        simnet_run *other = way == 2 ? add("other", 1, timed_text) : NULL;
        simnet_run *shop = add("shop", unit, timed_text);
        run_to(start + 1000 * unit);
        stays[way] = figure(shop, "variables", "STAY", "mean");
        EXPECT_NEAR(figure(shop, NULL, NULL, "observed_time"), 900, 0);
        EXPECT_NEAR(figure(shop, "variables", "ENDS", "value"), 1000, 0);
        cr_expect(!other || figure(other, "variables", "STAY", "mean") != stays[way]);
    }
    EXPECT_NEAR(stays[1], stays[0], 1e-7);
    cr_expect(stays[0] > 1 && stays[2] == stays[0]);
}

Test(ports, a_part_that_stops_lets_the_others_go_on)
{
    simnet_run *shop = add("shop", 1, "IN *S;1:\n*B;TERM;;K=K+1,IF,K=3,THEN,SIM=STOP,ENDIF%:\n");
    put_between(SOURCE("door", .every = rouse_fixed(1)), shop, "IN", SINK("exit"));
    cr_expect_eq(devs_run(sim, 100), DEVS_OK);
    cr_expect_eq(of("exit").entered, 3);
}

Test(ports, several_runs_are_refused_with_the_reason)
{
    cr_expect_null(add("shop", 1, "$BEGIN:\nIN *S;1:\nWAY *A:\n$END:\n$RUNS=2:\n"));
    cr_expect_not_null(strstr(devs_error(sim), "$RUNS=2"), "%s", devs_error(sim));
}

typedef struct keeper {
    simnet_command command;
    simnet_event events[MOST_EVENTS];
    int event_count;
} keeper;

static void wait_for_noon(devs_context *ctx, void *state)
{
    (void)state;
    devs_sleep(ctx, 12 * 60);
}

static void give_command(devs_context *ctx, void *state)
{
    devs_send(ctx, 0, &((keeper *)state)->command, sizeof(simnet_command));
}

static void keep_events(devs_context *ctx, void *state)
{
    keeper *self = state;
    for (const simnet_event *event; self->event_count < MOST_EVENTS && (event = devs_receive(ctx, 0));)
        self->events[self->event_count++] = *event;
}

static const devs_class keeper_class = {.state_size = sizeof(keeper),
                                        .inputs = PORTS(PORT("heard", simnet_event)),
                                        .outputs = PORTS(PORT("said", simnet_command)),
                                        .start = wait_for_noon,
                                        .internal = give_command,
                                        .external = keep_events};

static const keeper *add_gate_and_keeper(const char *scalar)
{
    devs_model gate =
        simnet_run_model(add("gate", 60, "IN *S;1;2;/L/LIM=1:\nLINE *Q:\n*B;DESK;OPEN=1?:\nDESK *F;;3:\n"));
    devs_model model =
        devs_add(sim, devs_root(sim), &keeper_class, "keeper", &(keeper){.command = {SIMNET_SET, scalar, 1}});
    devs_connect(sim, model, "said", gate, "command");
    devs_connect(sim, gate, "event", model, "heard");
    return devs_state(sim, model);
}

Test(ports, a_command_opens_a_gate_and_events_tell_each_move)
{
    const keeper *heard = add_gate_and_keeper("open");
    run_to(INFINITY);
    const char *const nodes[] = {"IN", "LINE", "DESK"};
    const double times[] = {2, 2, 2, 12, 12, 15};
    cr_assert_eq(heard->event_count, 6);
    for (int at = 0; at < 6; at++) {
        const simnet_event *event = &heard->events[at];
        cr_expect(event->kind == (at % 2 ? SIMNET_LEFT : SIMNET_ENTERED) && strcmp(event->node, nodes[at / 2]) == 0);
        cr_expect(event->time == times[at] && event->transaction == 1);
    }
}

Test(ports, a_command_for_an_unknown_scalar_is_a_fault)
{
    add_gate_and_keeper("opn");
    cr_expect(devs_run(sim, INFINITY) == DEVS_FAULT && strstr(devs_error(sim), "no scalar 'opn'"));
}
