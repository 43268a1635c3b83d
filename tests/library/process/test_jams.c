/* Jams through hand-overs and pools. */
#include "bench.h"

#include <string.h>

TestSuite(jams, .init = open_sim, .fini = close_sim);

static const char *cycle_of(const process_jam *jam)
{
    static char text[200];
    size_t used = 0;
    text[0] = '\0';
    for (int at = 0; jam && at < jam->length; at++)
        used += (size_t)snprintf(text + used, sizeof text - used, "%s%s", at ? " " : "", jam->cycle[at].path);
    return text;
}

static void expect_jam(double time, const char *cycle)
{
    cr_assert_eq(devs_run(sim, 1000), DEVS_PAUSED, "%s", devs_error(sim));
    cr_assert(process_jam_of(sim));
    EXPECT_NEAR(process_jam_of(sim)->time, time, 0);
    EXPECT_NEAR(devs_units(sim, devs_clock(sim)), time, 0);
    cr_expect_str_eq(cycle_of(process_jam_of(sim)), cycle);
}

Test(jams, a_ring_locks_when_its_last_place_is_filled_and_the_work_is_done)
{
    /* There are three places. The third entity comes at 21, during a service that ends at 21.5. */
    devs_model queue = QUEUE("queue", .capacity = 2);
    IN_A_ROW(SOURCE("source", .first = rouse_fixed(0.5), .every = rouse_fixed(10.25)), queue,
             SERVER("server", .time = rouse_fixed(1)), queue);
    expect_jam(21.5, "queue server");
    run_to(100);
}

Test(jams, a_line_that_is_blocked_by_a_slow_server_or_starved_is_no_jam)
{
    IN_A_ROW(SOURCE("source", .limit = 20), QUEUE("queue", .capacity = 2), SERVER("fast", .time = rouse_fixed(1)),
             BATCH("batch", .count = 3), SERVER("slow", .time = rouse_fixed(100)), SINK("sink"));
    run_to(INFINITY);
    cr_expect(!process_jam_of(sim) && of("sink").entered == 6 && of("batch").present == 2);
}

static const devs_class silent_class = {.inputs = PORTS(PROCESS_PORT("in"))};

Test(jams, a_full_ring_with_a_way_out_to_an_atomic_that_says_nothing_is_no_jam)
{
    devs_model first = SERVER("first", .time = rouse_fixed(1));
    devs_model second = SERVER("second", .time = rouse_fixed(1));
    IN_A_ROW(SOURCE("source", .limit = 5), first, second, first);
    IN_A_ROW(second, devs_add(sim, devs_root(sim), &silent_class, "silent", NULL));
    run_to(100);
    cr_expect(!process_jam_of(sim) && of("first").present == 1 && of("second").present == 1);
}

/* ---- Pools ---- */

/* Takes one unit, after a time a second, and then gives both back. */
typedef struct diner {
    devs_model forks[2];
    int held;
    bool is_asking;
} diner;

static void explain_diner(process_waits *waits, void *state, int input)
{
    const diner *self = state;
    if (input == PROCESS_RELEASING && self->is_asking)
        process_waits_for_pool(waits, self->forks[self->held]);
}

static void diner_acts(devs_context *ctx, void *state)
{
    diner *self = state;
    self->is_asking = self->held < 2;
    if (self->is_asking) {
        process_request(ctx, self->forks[self->held], 0, 0);
        process_suspect_jam(ctx, PROCESS_RELEASING);
    }
    while (!self->is_asking && self->held > 0)
        process_release(ctx, self->forks[--self->held]);
}

static void diner_is_granted(devs_context *ctx, void *state)
{
    diner *self = state;
    devs_receive(ctx, 0);
    self->held++;
    self->is_asking = false;
    devs_sleep(ctx, 2);
}

static const devs_class diner_class = {.state_size = sizeof(diner),
                                       .inputs = PORTS(PORT_SIGNAL("grants")),
                                       .start = diner_acts,
                                       .internal = diner_acts,
                                       .external = diner_is_granted};

static void seat_two_diners(uint64_t left_forks)
{
    devs_model left = process_add_pool(sim, devs_root(sim), "left", left_forks);
    devs_model right = process_add_pool(sim, devs_root(sim), "right", 1);
    process_explain_waits(sim, devs_add(sim, devs_root(sim), &diner_class, "a", &(diner){.forks = {left, right}}),
                          explain_diner);
    process_explain_waits(sim, devs_add(sim, devs_root(sim), &diner_class, "b", &(diner){.forks = {right, left}}),
                          explain_diner);
}

Test(jams, two_that_take_two_pools_in_opposite_orders_lock)
{
    seat_two_diners(1);
    expect_jam(2, "left a right b");
}

Test(jams, a_spare_unit_lets_both_finish)
{
    seat_two_diners(2);
    run_to(INFINITY);
    cr_expect(!process_jam_of(sim) && of("left").left == 2 && of("right").left == 2);
}

/* Keeps a unit from the start until two entities have left it. */
typedef struct porter {
    devs_model pool;
    int left;
} porter;

static void porter_starts(devs_context *ctx, void *state)
{
    process_request(ctx, ((porter *)state)->pool, 0, 0);
}

static void porter_offers(devs_context *ctx, void *state)
{
    porter *self = state;
    devs_receive(ctx, 0);
    if (self->left++ == 2) {
        process_release(ctx, self->pool);
        return;
    }
    process_offer(ctx, 0, process_create(sim, NULL), 0);
    process_suspect_jam(ctx, PROCESS_RELEASING);
}

static void explain_porter(process_waits *waits, void *state, int input)
{
    (void)input;
    if (((porter *)state)->left < 3)
        process_waits_for_output(waits, 0);
}

static const devs_class porter_class = {.state_size = sizeof(porter),
                                        .inputs = PORTS(PORT_SIGNAL("news")),
                                        .outputs = PORTS(PROCESS_PORT("out")),
                                        .start = porter_starts,
                                        .external = porter_offers};

Test(jams, a_holder_that_is_blocked_by_a_server_that_needs_its_unit_locks)
{
    devs_model pool = process_add_pool(sim, devs_root(sim), "pool", 1);
    devs_model holder = devs_add(sim, devs_root(sim), &porter_class, "porter", &(porter){.pool = pool});
    process_explain_waits(sim, holder, explain_porter);
    IN_A_ROW(holder, SERVER("server", .time = rouse_fixed(1), .needs = pool));
    expect_jam(0, "pool porter server");
}

static const devs_class rash_class = {.state_size = sizeof(porter),
                                      .inputs = PORTS(PORT_SIGNAL("news")),
                                      .outputs = PORTS(PROCESS_PORT("out")),
                                      .start = porter_offers};

Test(jams, suspecting_without_explaining_is_a_fault_that_names_the_remedy)
{
    devs_add(sim, devs_root(sim), &rash_class, "porter", NULL);
    cr_expect(devs_run(sim, 1) == DEVS_FAULT && strstr(devs_error(sim), "process_explain_waits()"));
}

/* ---- Random rings ---- */

enum {
    MOST_BLOCKS = 7
};

static int below(devs_random *stream, int bound)
{
    return (int)(devs_uniform(stream) * bound);
}

static devs_model add_any_block(devs_random *stream, devs_model pool, bool takes_time)
{
    switch (takes_time ? 0 : below(stream, 8)) {
    case 0:
    case 1:
    case 2:
        return SERVER(NULL, .time = rouse_fixed(1 + below(stream, 3)), .channels = 1 + (uint64_t)below(stream, 3),
                      .needs = below(stream, 3) ? (devs_model){0} : pool);
    case 3:
        return BATCH(NULL, .count = 2, .or_after = 2);
    case 4:
        return process_add_split(sim, devs_root(sim), NULL, (uint64_t)below(stream, 2));
    default:
        return QUEUE(NULL, .capacity = 1 + (uint64_t)below(stream, 3), .loses_when_full = below(stream, 8) == 0);
    }
}

/* A closed ring, perhaps with a short cut to its first server, or a slow way out. Returns the number of its blocks. */
static int build_ring(devs_random *stream, devs_model *ring)
{
    devs_model pool = process_add_pool(sim, devs_root(sim), "pool", 1 + (uint64_t)below(stream, 2));
    int count = 1 + below(stream, MOST_BLOCKS);
    for (int at = 0; at < count; at++)
        ring[at] = add_any_block(stream, pool, at == 0);
    for (int at = 0; at < count; at++)
        IN_A_ROW(ring[at], ring[(at + 1) % count]);
    if (count > 1 && below(stream, 3) == 0)
        IN_A_ROW(ring[below(stream, count - 1)], ring[0]);
    if (below(stream, 4) == 0)
        IN_A_ROW(ring[below(stream, count)], SERVER("exit", .time = rouse_fixed(9)), SINK("sink"));
    IN_A_ROW(SOURCE("source", .every = rouse_fixed(below(stream, 4)), .limit = 1 + (uint64_t)below(stream, 20)),
             ring[below(stream, count)]);
    return count;
}

static uint64_t departures(const devs_model *models, int count)
{
    uint64_t sum = 0;
    for (int at = 0; at < count; at++)
        sum += process_measure(sim, models[at]).left;
    return sum;
}

/* After a jam, nothing ever leaves a member of the cycle. Without one, the ring is empty or still goes round. */
static bool is_judged_rightly(const devs_model *ring, int count)
{
    devs_run(sim, 300);
    const process_jam *jam = process_jam_of(sim);
    devs_model members[MOST_BLOCKS];
    uint64_t present = 0;
    count = jam ? jam->length : count;
    for (int at = 0; at < count; at++)
        members[at] = jam ? jam->cycle[at].model : ring[at];
    uint64_t before = departures(members, count);
    devs_run(sim, 400);
    for (int at = 0; at < count; at++)
        present += process_measure(sim, members[at]).present;
    bool has_moved = departures(members, count) > before;
    return !*devs_error(sim) && (jam ? !has_moved && present > 0 : has_moved || present == 0);
}

Test(jams, a_random_ring_is_called_jammed_exactly_if_it_never_moves_again)
{
    const int trials = 1500;
    int jams = 0;
    for (int trial = 0; trial < trials; trial++) {
        close_sim();
        sim = devs_create(&(devs_options){.seed = (uint64_t)trial + 1});
        devs_random stream = devs_named_stream(sim, "ring", "");
        devs_model ring[MOST_BLOCKS];
        int count = build_ring(&stream, ring);
        if (!is_judged_rightly(ring, count))
            cr_assert_fail("trial %d: %s %s", trial, cycle_of(process_jam_of(sim)), devs_error(sim));
        jams += process_jam_of(sim) != NULL;
    }
    cr_expect(jams > trials / 5 && jams < trials * 4 / 5, "%d jams", jams);
}
