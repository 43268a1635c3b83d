/* Jams that run through several plants, and through blocks. */
#include "works.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

TestSuite(rings, .init = open_works, .fini = close_works);

/* New boxes come at `feed`, and those that have gone round at `in`. Both lead to 2 m of rollers, and a sink. */
static part add_fed_part(const char *name, int boxes)
{
    char text[1024];
    snprintf(text, sizeof text,
             BOX "equipment:\n- {id: feed, kind: source, load: box, every: 0 s, limit: %d}\n"
                 "- {id: in, kind: source, load: box, every: 1 s}\n"
                 "- {id: line, kind: roller, length: 2 m, speed: 1 m/s}\n- {id: out, kind: sink, time: 1 s}\n"
                 "flow: [feed -> line -> out, in -> line]\n",
             boxes);
    return add_part(name, text);
}

static void close_ring(const devs_model *members, int count)
{
    for (int at = 0; at < count; at++)
        devs_connect(sim, members[at], "out", members[(at + 1) % count], "in");
}

static const char *cycle_of(const process_jam *jam)
{
    static char text[1000];
    size_t used = 0;
    text[0] = '\0';
    for (int at = 0; jam && at < jam->length && used < sizeof text; at++)
        used += (size_t)snprintf(text + used, sizeof text - used, "%s%s/%s", at ? " " : "", jam->cycle[at].path,
                                 jam->cycle[at].place ? jam->cycle[at].place : "");
    return text;
}

Test(rings, a_plant_and_a_server_lock_when_all_four_places_are_taken)
{
    /* The first box is in the server from 3 s to 103 s, while the others fill the sink and the rollers. */
    devs_model ring[] = {add_fed_part("plant", 4).model,
                         process_add_server(sim, devs_root(sim), "oven", &(process_server_spec){rouse_fixed(100)})};
    close_ring(ring, 2);
    cr_assert_eq(devs_run(sim, 1000), DEVS_PAUSED);
    EXPECT_CLOSE(process_jam_of(sim)->time, 103);
    cr_expect_str_eq(cycle_of(process_jam_of(sim)), "plant/in plant/line plant/out oven/");
    cr_expect_str_eq(process_jam_of(sim)->cycle[2].subject, "box");
    cr_expect_eq(process_jam_of(sim)->cycle[2].number, 2);
}

Test(rings, with_one_place_free_they_go_round_for_ever)
{
    devs_model ring[] = {add_fed_part("plant", 3).model,
                         process_add_server(sim, devs_root(sim), "oven", &(process_server_spec){rouse_fixed(100)})};
    close_ring(ring, 2);
    run_until(1004);
    cr_expect_eq(process_measure(sim, ring[1]).left, 10);
}

Test(rings, a_plant_that_is_blocked_by_one_that_does_not_lead_back_is_no_jam)
{
    part first = add_line("first", "every: 0 s, limit: 50", "time: 1 s");
    part second = add_line("second", "every: 1 s", "time: 500 s");
    devs_connect(sim, first.model, "out", second.model, "in");
    run_until(100000);
    cr_expect_eq(totals_of(second).delivered, 50);
}

Test(rings, a_station_whose_loads_cannot_come_back_locks_its_loop)
{
    /* Boxes fill the station, the server that does its work, and the rollers from its exit to its door.
     */
    part plant = add_part("plant", BOX "equipment:\n- {id: feed, kind: source, load: box, every: 0 s, to: end}\n"
                                       "- {id: loop, kind: roller, length: 1 m, speed: 1 m/s}\n"
                                       "- {id: cell, kind: station, branch: {loop: 0.999999, end: 0.000001}}\n"
                                       "- {id: end, kind: sink}\nflow: [feed -> loop -> cell -> end, cell -> loop]\n");
    devs_model robot = process_add_server(sim, devs_root(sim), "robot", &(process_server_spec){rouse_fixed(10)});
    devs_connect(sim, plant.model, "cell", robot, "in");
    devs_connect(sim, robot, "out", plant.model, "cell");
    cr_assert_eq(devs_run(sim, 1000), DEVS_PAUSED, "%s", devs_error(sim));
    cr_assert(process_jam_of(sim));
    EXPECT_CLOSE(process_jam_of(sim)->time, 11);
    cr_expect_str_eq(cycle_of(process_jam_of(sim)), "plant/cell plant/loop plant/cell robot/");
}

/* ---- Random rings ---- */

enum {
    MOST_MEMBERS = 4
};

static devs_random choices;
static char story[16384]; /* the layouts of the ring, for a failure's message */

static int below(int bound)
{
    return (int)(devs_uniform(&choices) * bound);
}

#define ONE_OF(...) ((const char *[]){__VA_ARGS__}[below(sizeof((const char *[]){__VA_ARGS__}) / sizeof(char *))])

static DEVS_PRINTF(1, 2) void tell(const char *format, ...)
{
    size_t used = strlen(story);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(story + used, sizeof story - used, format, arguments);
    va_end(arguments);
}

static void tell_conveyor(const char *id, bool is_merge)
{
    tell("- {id: %s, kind: %s, ", id, ONE_OF("roller", "roller", "belt"));
    tell("length: %s m, ", ONE_OF("1.2", "2", "2.5", "3.7"));
    tell("speed: %s m/s", ONE_OF("0.5", "1"));
    tell("%s", ONE_OF("", "", ", gap: 0.2 m"));
    if (is_merge)
        tell("%s", ONE_OF("", ", merge: round_robin", ", merge: priority, lookahead: 2 s",
                          ", merge: slug, slug: 3, switch_over: 1 s"));
    tell("%s}\n", ONE_OF("", "", ", accel: 0.7 m/s2"));
}

/* A line with a station or a second way, and perhaps with new boxes that merge into it. */
static part add_any_plant(const char *name, int boxes)
{
    const char *text = story + strlen(story);
    tell("control: {admit: %s}\n", ONE_OF("local", "local", "local", "reserve"));
    tell(BOX "equipment:\n- {id: in, kind: source, load: box, every: 1 s}\n");
    tell("- {id: out, kind: sink, time: %s}\n", ONE_OF("0 s", "1 s", "exp(3 s)"));
    int shape = below(4);
    bool feeds_a = below(2);
    tell_conveyor("a", boxes > 0 && feeds_a);
    tell_conveyor("b", shape == 1 || (boxes > 0 && !feeds_a));
    if (shape == 0)
        tell("- {id: c, kind: station, time: %s}\n", ONE_OF("0 s", "2 s", "exp(3 s)"));
    else if (shape == 2)
        tell("- {id: c, kind: %s}\n",
             ONE_OF("zone, length: 1.2 m, speed: 1 m/s", "roller, length: 2 m, speed: 1 m/s, lines: 2",
                    "lift, length: 1.2 m, speed: 1 m/s, travel_speed: 1 m/s, stops: {a: 0 m, b: 2 m}"));
    else
        tell_conveyor("c", false);
    if (boxes > 0)
        tell("- {id: feed, kind: source, load: box, every: %s, limit: %d}\n", ONE_OF("0 s", "exp(5 s)"), boxes);
    tell("flow: [in -> a -> c -> b -> out%s", shape == 1 ? ", a -> b" : "");
    tell("%s]\n", boxes == 0 ? "" : feeds_a ? ", feed -> a" : ", feed -> b");
    return add_part(name, text);
}

static devs_model add_any_block(void)
{
    uint64_t places = 1 + (uint64_t)below(2);
    bool is_queue = below(2);
    tell("# %s of %d\n", is_queue ? "queue" : "server", (int)places);
    return is_queue ? process_add_queue(sim, devs_root(sim), NULL, &(process_queue_spec){places})
                    : process_add_server(sim, devs_root(sim), NULL, &(process_server_spec){rouse_fixed(2), places});
}

/* Returns the boundary of the first plant. */
static const process_boundary *build_ring(int seed)
{
    static const char *const names[MOST_MEMBERS] = {"p", "q", "r", "s"};
    char key[20];
    snprintf(key, sizeof key, "%d", seed);
    clear_works();
    choices = devs_named_stream(sim, "ring", key);
    story[0] = '\0';
    devs_model ring[MOST_MEMBERS] = {{0}};
    int count = 1 + below(MOST_MEMBERS);
    for (int at = 0; at < count; at++)
        ring[at] = at > 0 && below(3) == 0 ? add_any_block()
                                           : add_any_plant(names[at], at == 0 ? 1 + below(12 * count) : below(3)).model;
    close_ring(ring, count);
    return process_boundary_of(sim, ring[0]);
}

/* The boxes never leave, so a ring that lives brings one to its first input again and again. */
Test(rings, a_random_ring_is_called_jammed_exactly_if_it_never_moves_again)
{
    const char *asked = getenv("ROUSE_RINGS");
    int trials = asked ? (int)strtol(asked, NULL, 10) : 300;
    int jams = 0;
    for (int seed = 1; seed <= trials; seed++) {
        const process_boundary *first = build_ring(seed);
        bool has_paused = devs_run(sim, 1000) == DEVS_PAUSED;
        const process_jam *jam = process_jam_of(sim);
        uint64_t before = process_input_count(first, 0);
        devs_run(sim, 1300);
        bool lives = process_input_count(first, 0) > before;
        if (*devs_error(sim) || has_paused != (jam != NULL) || lives == (jam != NULL))
            cr_expect_fail("ring %d %s: %s %s\n%s", seed, lives ? "lives" : "stands", cycle_of(jam), devs_error(sim),
                           story);
        jams += jam != NULL;
    }
    cr_expect(jams > trials / 5 && jams < trials * 4 / 5, "%d jams", jams);
}
