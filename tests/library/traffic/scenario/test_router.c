/* The router, against Bellman-Ford over the links of random networks. */
#include "library/traffic/scenario/classes.h"
#include "library/traffic/scenario/router.h"
#include "tests/library/traffic/scenario/town.h"

#include <math.h>
#include <stdio.h>

enum {
    SIDE = 6,
    MOST_EDGES = 4 * SIDE * SIDE
};

TestSuite(router, .init = town_enter, .fini = town_leave);

/* A few edges are long enough to lie beyond the ring of buckets. */
static void add_random_edge(uint64_t *state, int from, int to)
{
    if (draw(state) < 0.2)
        return;

    char names[3][32];
    snprintf(names[0], sizeof names[0], "%d-%d", from, to);
    snprintf(names[1], sizeof names[1], "%d", from);
    snprintf(names[2], sizeof names[2], "%d", to);
    traffic_lane_spec lanes[2] = {{.allow = draw(state) < 0.15 ? "bus" : NULL}, {.speed = 5 + 25 * draw(state)}};
    double speed = 5 + 25 * draw(state);
    double length = draw(state) < 0.01 ? 1e7 : 1 + 300 * draw(state);
    traffic_add_edge(town, &(traffic_edge_spec){names[0], names[1], names[2], .speed = speed, .length = length,
                                                .lane_count = draw(state) < 0.7 ? 1 : 2, .lanes = lanes});
}

static void add_random_grid(uint64_t *state)
{
    for (int node = 0; node < SIDE * SIDE; node++) {
        char id[16];
        snprintf(id, sizeof id, "%d", node);
        int row = node / SIDE;
        town_add_junction(id, NULL, 100 * (node % SIDE), 100 * row);
        if (node % SIDE > 0) {
            add_random_edge(state, node, node - 1);
            add_random_edge(state, node - 1, node);
        }
        if (row > 0) {
            add_random_edge(state, node, node - SIDE);
            add_random_edge(state, node - SIDE, node);
        }
    }
    cr_assert(traffic_close_network(town));
}

static double link_time(const lane_link *link, const vehicle_type *type)
{
    if (!class_is_in(type->vehicle_class, link->allowed))
        return INFINITY;
    int places_to_give_way = link->part_count == 0 ? 0 : (link->state == 'm') + (link->waiting_point > 0);
    return link->way->length / fmin(link->way->speed, type->max_speed) + 1.5 * places_to_give_way +
           link->to->length / fmin(link->to->speed, type->max_speed);
}

static void relax_all(const vehicle_type *type, const edge *from, double *times)
{
    for (int number = 0; number < MOST_EDGES; number++)
        times[number] = INFINITY;
    for (int round = 0; round < town->edge_count; round++) {
        for (const lane_link *link = town->links; link < town->links + town->link_count; link++) {
            double start = link->from->edge == from ? 0 : times[link->from->edge->number];
            times[link->to->edge->number] = fmin(times[link->to->edge->number], start + link_time(link, type));
        }
    }
}

static double time_along(const vehicle_type *type, const edge *from, const quickest_way *way)
{
    double total = 0;
    for (int i = 0; i < way->edge_count; from = way->edges[i++]) {
        double least = INFINITY;
        for (int j = 0; j < from->to->link_count; j++)
            if (from->to->links[j]->from->edge == from && from->to->links[j]->to->edge == way->edges[i])
                least = fmin(least, link_time(from->to->links[j], type));
        total += least;
    }
    return total;
}

/* Returns how many edges can be reached. */
static int check_from(router *remembering, router *forgetting, const vehicle_type *type, const edge *from)
{
    double times[MOST_EDGES];
    relax_all(type, from, times);
    int reached = 0;
    for (const edge *to = town->edges; to < town->edges + town->edge_count; to++) {
        quickest_way way;
        quickest_way again;
        bool is_right = router_search(remembering, type, from, to, &way) &&
                        router_search(forgetting, type, from, to, &again) && way.time == again.time;
        if (is_right && times[to->number] < INFINITY) {
            reached++;
            is_right = fabs(way.time - times[to->number]) < 1e-6 &&
                       fabs(time_along(type, from, &way) - way.time) < 1e-6 && way.edges[way.edge_count - 1] == to &&
                       way.edge_count == again.edge_count &&
                       memcmp(way.edges, again.edges, (size_t)way.edge_count * sizeof *way.edges) == 0;
        } else {
            is_right = is_right && way.time == INFINITY;
        }
        if (!is_right)
            cr_assert_fail("the way from %s to %s is wrong", from->id, to->id);
    }
    return reached;
}

Test(router, finds_the_least_time_for_each_class_and_speed_with_or_without_memory)
{
    const vehicle_type types[] = {
        {.vehicle_class = classes_listed("passenger"), .max_speed = 50, .desired_max_speed = 50},
        {.vehicle_class = classes_listed("passenger"), .max_speed = 9, .desired_max_speed = 50},
        {.vehicle_class = classes_listed("bus"), .max_speed = 50, .desired_max_speed = 50},
    };
    int reached = 0;
    int asked = 0;
    for (uint64_t seed = 1; seed <= 8; seed++) {
        town_clear();
        add_random_grid(&(uint64_t){seed * 104729});
        router *remembering = router_create(town, ROUTER_MEMORY);
        router *forgetting = router_create(town, 0);
        for (int number = 0; number < town->edge_count; number++) {
            for (int i = 0; i < 3; i++) {
                reached += check_from(remembering, forgetting, &types[i], &town->edges[number]);
                asked += town->edge_count;
            }
        }
        router_destroy(remembering);
        router_destroy(forgetting);
    }
    cr_expect(reached > asked / 2 && reached < asked, "%d of %d", reached, asked);
}
