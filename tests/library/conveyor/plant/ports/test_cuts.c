/* Cutting a random layout at a station into two coupled plants changes nothing. ROUSE_SEEDS=1..9999 runs others.
 *
 * Streams are keyed by paths, so the layouts have fixed times, which have no common measure. Even so, a belt
 * now and then stops in the very tick in which the station puts a load out. Either may then come first. */
#include "tests/seeds.h"
#include "works.h"

#include <stdarg.h>

TestSuite(cuts, .init = open_works, .fini = close_works);

typedef struct half {
    char equipment[2048], flow[512];
} half;

static devs_random stream;

static double between(double least, double most)
{
    return least + (most - least) * devs_uniform(&stream);
}

static DEVS_PRINTF(3, 4) void append(char *text, size_t size, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text + strlen(text), size - strlen(text), format, arguments);
    va_end(arguments);
}

#define APPEND(array, ...) append(array, sizeof(array), __VA_ARGS__)

static void draw_downtime(char *keys, size_t size)
{
    if (between(0, 1) < 0.3)
        append(keys, size, ", fails_after: %.6f s, repair: %.6f s", between(20, 90), between(5, 40));
}

static void draw_conveyor(half *side, char letter, int number)
{
    APPEND(side->equipment, "- {id: %c%d, kind: %s, length: %.4f m, speed: %.5f m/s, gap: %.3f m", letter, number,
           between(0, 1) < 0.4 ? "belt" : "roller", between(2, 8), between(0.3, 1.5), between(0, 0.5));
    if (between(0, 1) < 0.5)
        APPEND(side->equipment, ", accel: %.4f m/s2", between(0.3, 2));
    draw_downtime(side->equipment, sizeof side->equipment);
    APPEND(side->equipment, "}\n");
}

/* A row of conveyors, which a second source may join. */
static void draw_row(half *side, char letter, const char *from, const char *to)
{
    int count = (int)between(1, 4);
    APPEND(side->flow, "- %s", from);
    for (int at = 0; at < count; at++) {
        draw_conveyor(side, letter, at);
        APPEND(side->flow, " -> %c%d", letter, at);
    }
    APPEND(side->flow, " -> %s\n", to);
    if (count > 1 && between(0, 1) < 0.5) {
        APPEND(side->equipment, "- {id: %c9, kind: source, load: crate, every: %.6f s}\n", letter, between(9, 30));
        APPEND(side->flow, "- %c9 -> %c1\n", letter, letter);
    }
}

static part add_halves(const char *name, const half *first, const char *cut, const half *second)
{
    char text[8000];
    snprintf(
        text, sizeof text,
        "loads: {box: {length: 1 m, width: 0.5 m, height: 0.5 m}, crate: {length: 1.7 m, width: 1 m, height: 1 m}}\n"
        "equipment:\n%s- {id: cut, %s}\n%sflow:\n%s%s",
        first->equipment, cut, second->equipment, first->flow, second->flow);
    return add_part(name, text);
}

static bool is_alike(part whole, part piece)
{
    for (int at = 0; at < conveyor_equipment_count(piece.layout); at++) {
        const char *id = conveyor_id(piece.layout, at);
        conveyor_usage a = usage_of(whole, id);
        conveyor_usage b = usage_of(piece, id);
        if (strcmp(id, "cut") == 0 && b.time_moving == 0)
            continue;
        if (a.entered != b.entered || a.left != b.left || fabs(a.time_blocked - b.time_blocked) > 1e-5 ||
            fabs(a.mean_loads - b.mean_loads) > 1e-7)
            return false;
    }
    return true;
}

static void ignore_events(devs_context *ctx, void *self)
{
    (void)self;
    while (devs_receive(ctx, 0))
        continue;
}

static const devs_class idle_controller = {.name = "idler",
                                           .inputs = PORTS(PORT("event", conveyor_event)),
                                           .outputs = PORTS(PORT("command", conveyor_command)),
                                           .external = ignore_events};

/* The second plant also gets a controller that never commands, which must not matter either. */
static bool survives_cut(unsigned long seed)
{
    clear_works();
    char name[32];
    snprintf(name, sizeof name, "%lu", seed);
    stream = devs_named_stream(sim, name, "layout");
    half up = {0};
    half down = {0};
    APPEND(up.equipment, "- {id: in, kind: source, load: box, every: %.6f s}\n", between(2, 12));
    APPEND(down.equipment, "- {id: out, kind: sink, time: %.6f s}\n", between(0, 12));
    draw_row(&up, 'a', "in", "cut");
    draw_row(&down, 'b', "cut", "out");
    char station[64];
    snprintf(station, sizeof station, "kind: station, time: %.6f s", between(0.1, 6));

    part whole = add_halves("whole", &up, station, &down);
    part first = add_halves("first", &up, replaced(station, "station", "sink"), &(half){0});
    part second = add_halves("second", &(half){0}, "kind: source, load: box, every: 1 s", &down);
    devs_connect(sim, first.model, "cut", second.model, "cut");
    devs_model idler = devs_add(sim, devs_root(sim), &idle_controller, NULL, NULL);
    devs_connect(sim, second.model, "event", idler, "event");
    devs_connect(sim, idler, "command", second.model, "command");
    run_until(600);
    cr_assert_gt(totals_of(whole).delivered, 0);
    cr_expect_float_eq((double)totals_of(second).delivered, (double)totals_of(whole).delivered, 2, "ROUSE_SEEDS=%lu",
                       seed);
    return is_alike(whole, first) && is_alike(whole, second) &&
           totals_of(whole).in_system == totals_of(first).in_system + totals_of(second).in_system;
}

Test(cuts, change_nothing_but_the_order_within_a_tick)
{
    seed_range seeds = chosen_seeds(150);
    unsigned long changed = 0;
    for (unsigned long seed = seeds.first; seed <= seeds.last; seed++)
        changed += !survives_cut(seed);
    cr_expect_leq(changed, (seeds.last - seeds.first + 1) / 50, "%lu layouts have changed", changed);
}
