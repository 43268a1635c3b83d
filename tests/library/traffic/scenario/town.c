#include "tests/library/traffic/scenario/town.h"

#include <stdio.h>

traffic_scenario *town;

void town_enter(void)
{
    town = traffic_scenario_create();
    cr_assert(town);
}

void town_leave(void)
{
    traffic_scenario_destroy(town);
}

void town_clear(void)
{
    town_leave();
    town_enter();
}

void town_add_junction(const char *id, const char *type, double x, double y)
{
    traffic_add_junction(town, &(traffic_junction_spec){.id = id, .type = type, .x = x, .y = y});
}

void town_add_crossing(const char *type, int lane_count)
{
    static const struct {
        const char *id, *in, *out;
        double x, y;
    } arms[] = {
        {"n", "nc", "cn", 0, 100}, {"e", "ec", "ce", 100, 0}, {"s", "sc", "cs", 0, -100}, {"w", "wc", "cw", -100, 0}};

    town_add_junction("c", type, 0, 0);
    for (int i = 0; i < 4; i++) {
        town_add_junction(arms[i].id, NULL, arms[i].x, arms[i].y);
        traffic_add_edge(
            town, &(traffic_edge_spec){arms[i].in, arms[i].id, "c", .priority = i % 2, .lane_count = lane_count});
        traffic_add_edge(
            town, &(traffic_edge_spec){arms[i].out, "c", arms[i].id, .priority = i % 2, .lane_count = lane_count});
    }
}

void town_add_ring(void)
{
    town_add_junction("a", NULL, 0, 0);
    town_add_junction("b", NULL, 100, 0);
    town_add_junction("c", NULL, 100, 100);
    town_add_junction("d", NULL, 0, 100);
    town_add_junction("e", NULL, 100, -100);

    const traffic_lane_spec lanes[] = {{.allow = "bus"}, {0}};
    traffic_add_edge(town,
                     &(traffic_edge_spec){"ab", "a", "b", .speed = 10, .length = 100, .lane_count = 2, .lanes = lanes});
    traffic_add_edge(town, &(traffic_edge_spec){"bc", "b", "c", .speed = 10, .length = 100});
    traffic_add_edge(town, &(traffic_edge_spec){"cd", "c", "d", .speed = 10, .length = 100});
    traffic_add_edge(town, &(traffic_edge_spec){"da", "d", "a", .speed = 10, .length = 100});
    traffic_add_edge(town, &(traffic_edge_spec){"be", "b", "e", .speed = 10, .length = 100, .lanes = lanes});
    traffic_add_connection(town, &(traffic_connection_spec){"da", "ab", .to_lane = 1});
}

void town_finish(void)
{
    cr_assert(traffic_finish(town), "%s", traffic_scenario_error(town)->message);
}

const lane *town_lane(const char *id)
{
    int number = traffic_find(town, TRAFFIC_LANE, id);
    cr_assert_geq(number, 0, "there is no lane %s", id);
    return &town->lanes[number];
}

const lane_link *town_link(const char *from_lane, const char *to_lane)
{
    int number = traffic_find_link(town, from_lane, to_lane);
    cr_assert_geq(number, 0, "there is no link from %s to %s", from_lane, to_lane);
    return &town->links[number];
}

const conflict *conflict_between(const lane_link *own, const lane_link *foe)
{
    for (int i = 0; i < own->conflict_count; i++)
        if (own->conflicts[i].foe == foe)
            return &own->conflicts[i];
    return NULL;
}

const priority *priority_of(const lane_link *own, const lane_link *foe)
{
    for (int i = 0; i < own->gives_way_count; i++)
        if (own->gives_way_to[i].link == foe)
            return &own->gives_way_to[i];
    return NULL;
}

const char *edges_of(const route *way)
{
    static char text[1000];
    size_t used = 0;
    for (int i = 0; i < way->edge_count && used < sizeof text; i++)
        used += (size_t)snprintf(text + used, sizeof text - used, "%s%s", i > 0 ? " " : "", way->edges[i]->id);
    return text;
}

void expect_refusal(uint64_t origin, const char *cause, const char *remedy)
{
    cr_assert_not(traffic_finish(town), "accepted, and not refused with '%s'", cause);
    const traffic_error *error = traffic_scenario_error(town);
    expect_contains(error->message, cause);
    expect_contains(error->message, remedy);
    cr_expect_eq(error->origin, origin, "the origin is %d for: %s", (int)error->origin, error->message);
    town_clear();
}

double draw(uint64_t *state)
{
    *state = *state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (double)(*state >> 11) / (double)(UINT64_C(1) << 53);
}
