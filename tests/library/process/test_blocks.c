/* The blocks against queueing theory and arithmetic. */
#include "bench.h"

#include <string.h>

TestSuite(blocks, .init = open_sim, .fini = close_sim);

Test(blocks, one_server_has_the_wait_of_mm1)
{
    IN_A_ROW(SOURCE("door", .every = rouse_exponential(2)), QUEUE("line", 0), SERVER("desk", rouse_exponential(1)),
             SINK("exit"));
    run_to(4e5);
    EXPECT_NEAR(of("line").times.mean, 1, 0.04);
    EXPECT_NEAR(of("line").mean_present, 0.5, 0.04);
    EXPECT_NEAR(of("desk").mean_busy, 0.5, 0.01);
    EXPECT_NEAR(of("exit").times.mean, 2, 0.03);
    EXPECT_NEAR(of("exit").times.deviation, 2, 0.04);
}

/* Erlang's C for three servers and two erlangs is 4/9. */
Test(blocks, channels_and_servers_side_by_side_both_have_the_wait_of_mm3)
{
    IN_A_ROW(SOURCE("a", .every = rouse_exponential(1)), QUEUE("to channels", 0),
             SERVER("desks", rouse_exponential(2), .channels = 3));
    devs_model line = QUEUE("to servers", 0);
    IN_A_ROW(SOURCE("b", .every = rouse_exponential(1)), line);
    for (int desk = 0; desk < 3; desk++)
        IN_A_ROW(line, SERVER(NULL, rouse_exponential(2)));
    run_to(4e5);
    EXPECT_NEAR(of("to channels").times.mean, 8.0 / 9, 0.05);
    EXPECT_NEAR(of("to servers").times.mean, 8.0 / 9, 0.05);
}

Test(blocks, a_server_that_loses_obeys_erlangs_b)
{
    IN_A_ROW(SOURCE("calls", .every = rouse_exponential(1)),
             SERVER("lines", rouse_fixed(2), .channels = 3, .loses_when_full = true));
    run_to(2e5);
    EXPECT_NEAR(of("lines").lost, 2e5 * 4 / 19, 0.02);
}

Test(blocks, an_arrival_that_ties_with_a_departure_is_not_lost)
{
    IN_A_ROW(SOURCE("door", .every = rouse_fixed(1), .limit = 100),
             SERVER("desk", rouse_fixed(1), .loses_when_full = true),
             QUEUE("line", .capacity = 1, .loses_when_full = true), SERVER("slower", rouse_fixed(2)), SINK("exit"));
    run_to(INFINITY);
    cr_expect_eq(of("desk").lost, 0);
    cr_expect_eq(of("exit").entered, 51);
}

/* With equal rates, each of the four states of M/M/1/3 is as likely. */
Test(blocks, a_full_queue_loses_the_share_of_mm1k)
{
    IN_A_ROW(SOURCE("door", .every = rouse_exponential(1)), QUEUE("line", .capacity = 2, .loses_when_full = true),
             SERVER("desk", rouse_exponential(1)));
    run_to(2e5);
    EXPECT_NEAR(of("line").lost, 2e5 / 4, 0.02);
}

/* Two like exponential machines with N places between them make (N + 2) / (N + 3) of their rate. */
Test(blocks, blocking_travels_upstream)
{
    IN_A_ROW(SOURCE("stock", .type = "part"), SERVER("first", rouse_exponential(1)), QUEUE("buffer", .capacity = 2),
             SERVER("second", rouse_exponential(1)), SINK("exit"));
    run_to(2e5);
    EXPECT_NEAR(of("exit").entered, 2e5 * 4 / 5, 0.01);
    cr_expect_eq(of("stock").present, 1);
}

Test(blocks, a_blocked_source_keeps_its_arrivals_unless_it_stops)
{
    IN_A_ROW(SOURCE("goes on", .every = rouse_fixed(1)), SERVER("a", rouse_fixed(10)));
    IN_A_ROW(SOURCE("stops", .every = rouse_fixed(1), .stops_when_blocked = true), SERVER("b", rouse_fixed(10)));
    run_to(95);
    cr_expect_eq(of("goes on").present, 96 - 10);
    cr_expect_eq(of("stops").entered, 10 + 1);
}

Test(blocks, a_server_without_a_limit_is_a_delay)
{
    IN_A_ROW(SOURCE("door", .every = rouse_fixed(1), .limit = 1000),
             SERVER("road", rouse_fixed(100), .channels = PROCESS_UNLIMITED), SINK("exit"));
    run_to(INFINITY);
    process_times lead = of("exit").times;
    cr_expect(lead.count == 1000 && lead.min == 100 && lead.max == 100);
}

static void set_rank(devs_context *ctx, process_entity *entity, void *rank)
{
    process_set_number(devs_sim_of(ctx), entity, "rank", *(double *)rank);
}

typedef struct sorter {
    double waits[2], counts[2];
} sorter;

static void sort_by_rank(devs_context *ctx, void *state)
{
    sorter *self = state;
    for (process_entity *entity; (entity = process_take(ctx, 0));) {
        int rank = process_attribute_of(entity, "rank")->number > -2;
        self->waits[rank] += devs_units(sim, devs_now(ctx) - entity->created) - 1;
        self->counts[rank]++;
        process_dispose(sim, entity);
    }
}

static const devs_class sorter_class = {
    .state_size = sizeof(sorter), .inputs = PORTS(PROCESS_PORT("in")), .external = sort_by_rank};

/* Cobham's formula, with a load of 1/3 in each class and a residual service of 1/3. */
Test(blocks, ranks_give_the_waits_of_priority_classes)
{
    double ranks[] = {-2.5, -1};
    devs_model line = QUEUE("line", .rank_by = "rank");
    devs_model exit = devs_add(sim, devs_root(sim), &sorter_class, "exit", NULL);
    IN_A_ROW(SOURCE("high", .every = rouse_exponential(3), .describe = set_rank, .data = &ranks[0]), line);
    IN_A_ROW(SOURCE("low", .every = rouse_exponential(3), .describe = set_rank, .data = &ranks[1]), line,
             SERVER("desk", rouse_fixed(1)), exit);
    run_to(4e5);
    const sorter *found = devs_state(sim, exit);
    EXPECT_NEAR(found->waits[0] / found->counts[0], 0.5, 0.03);
    EXPECT_NEAR(found->waits[1] / found->counts[1], 1.5, 0.04);
}

Test(blocks, a_pool_is_shared_and_ranks_the_requests_of_one_instant)
{
    devs_model fitter = process_add_pool(sim, devs_root(sim), "fitter", 1);
    IN_A_ROW(SOURCE("a", .limit = 1), SERVER("asks first", rouse_fixed(3), .needs = fitter, .priority = 2),
             SINK("late"));
    IN_A_ROW(SOURCE("b", .limit = 1), QUEUE("way", 0), SERVER("urgent", rouse_fixed(5), .needs = fitter, .priority = 1),
             SINK("soon"));
    run_to(INFINITY);
    cr_expect(of("soon").times.mean == 5 && of("late").times.mean == 8);
    cr_expect(of("fitter").mean_busy == 1 && of("fitter").times.mean == 2.5);
}

Test(blocks, a_batch_is_as_old_as_its_oldest_part_and_unpacks_to_them_all)
{
    IN_A_ROW(SOURCE("bottles", .every = rouse_fixed(1), .limit = 30),
             BATCH("packer", 12, .or_after = 20, .type = "case"), SERVER("lorry", rouse_fixed(2)),
             process_add_split(sim, devs_root(sim), "unpacker", 0), SINK("shelf"));
    IN_A_ROW(SOURCE("more", .every = rouse_fixed(1), .limit = 24), BATCH("other", 12), SINK("cases"));
    run_to(INFINITY);
    process_times lead = of("shelf").times;
    cr_expect(of("lorry").left == 3 && lead.count == 30 && lead.min == 2 && lead.max == 22);
    cr_expect(of("packer").present == 0 && of("unpacker").present == 0);
    cr_expect(of("cases").entered == 2 && of("cases").times.mean == 11);
}

Test(blocks, copies_keep_the_age_of_their_original)
{
    IN_A_ROW(SOURCE("orders", .limit = 2), process_add_split(sim, devs_root(sim), "lines", 2),
             SERVER("picker", rouse_fixed(1)), SINK("done"));
    run_to(INFINITY);
    process_times lead = of("done").times;
    cr_expect(lead.count == 6 && lead.max == 6, "%d, %g", (int)lead.count, lead.max);
}

Test(blocks, statistics_count_from_a_restart)
{
    devs_model desk = SERVER("desk", rouse_fixed(10));
    IN_A_ROW(SOURCE("door", .every = rouse_fixed(1), .limit = 2), desk);
    SOURCE("clock", .first = rouse_fixed(35), .limit = 1);
    run_to(15);
    process_restart(sim, desk);
    run_to(INFINITY);
    cr_expect(of("desk").entered == 0 && of("desk").left == 1 && of("desk").mean_busy == 0.25);
}

Test(blocks, merged_times_are_those_of_all_the_values)
{
    process_times all = process_times_merge((process_times){2, 2, sqrt(2), 1, 3}, (process_times){1, 8, NAN, 8, 8});
    cr_expect(all.count == 3 && all.mean == 4 && all.min == 1 && all.max == 8);
    EXPECT_NEAR(all.deviation, sqrt(13), 0);
}

Test(blocks, a_spec_that_makes_no_sense_is_named)
{
    SERVER("lathe", rouse_uniform(5, 2));
    cr_expect(devs_run(sim, 1) == DEVS_FAULT && strstr(devs_error(sim), "`time` of 'lathe'"), "%s", devs_error(sim));
}
