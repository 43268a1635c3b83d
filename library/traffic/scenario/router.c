/* One search from an edge finds the ways to all others, and is remembered while there is room. Once there is none, a
 * search stops at its goal.
 *
 * The queue is a ring of buckets, each one unit of cost wide, which is several times cheaper than a heap. A bucket is
 * in no order, so an edge may be reached again at a lower cost, and is then queued again.
 */
#include "library/traffic/scenario/router.h"

#include "library/traffic/scenario/memo.h"

#include <math.h>
#include <stdlib.h>

enum {
    BUCKET_COUNT = 256,
    NO_VISIT = -1,
    NO_GOAL = -1
};

/* By edge: 1 plus the place, among its junction's links, of the link that leads to it; 0 if it is not reached. */
typedef uint16_t step_back;

/* From the end of one edge to the end of the next. */
typedef struct arc {
    double cost;
    int to;
    step_back back;
} arc;

/* Vehicles that are alike in this see the same roads. */
typedef struct road_user {
    class_set vehicle_class;
    double top_speed;
} road_user;

typedef struct road_graph {
    road_user user;
    const arc **arcs;        /* by edge, and one more; each edge's end where those of the next begin */
    const step_back **trees; /* by first edge, or NULL */
} road_graph;

typedef struct visit {
    double cost;
    int edge;
    int next; /* in its bucket */
} visit;

struct router {
    traffic_scenario *scenario;
    double fastest_lane;
    arena memory;
    size_t memory_used, memory_allowed;
    memo graphs;

    /* By edge. */
    double *costs;
    step_back *spare_tree;
    const edge **way;

    int buckets[BUCKET_COUNT];
    visit *visits;
    size_t visit_capacity;
};

router *router_create(traffic_scenario *scenario, size_t memory)
{
    size_t count = (size_t)scenario->edge_count;
    router *self = scenario_take_scratch(scenario, 1, sizeof *self);
    if (!self)
        return NULL;

    *self = (router){.scenario = scenario,
                     .memory_allowed = memory,
                     .costs = scenario_take_scratch(scenario, count, sizeof *self->costs),
                     .spare_tree = scenario_take_scratch(scenario, count, sizeof *self->spare_tree),
                     .way = scenario_take_scratch(scenario, count, sizeof *self->way)};
    if (!self->costs || !self->spare_tree || !self->way)
        return NULL;

    for (int number = 0; number < scenario->lane_count; number++)
        self->fastest_lane = fmax(self->fastest_lane, scenario->lanes[number].speed);
    return self;
}

static void forget(router *self)
{
    arena_release(&self->memory);
    memo_release(&self->graphs);
    self->memory_used = 0;
}

void router_destroy(router *self)
{
    if (!self)
        return;
    forget(self);
    free(self->visits);
}

static void *take(router *self, size_t count, size_t size)
{
    void *taken = arena_take(&self->memory, count, size);
    if (!taken)
        scenario_no_memory(self->scenario);
    self->memory_used += count * size;
    return taken;
}

/* ---- The graph ---- */

static double time_over(const lane *road, double top_speed)
{
    return road->length / (road->speed < top_speed ? road->speed : top_speed);
}

/* Signals only get their links when the scenario is finished, but those links have the states O and o. */
static int count_penalties(const lane_link *link)
{
    bool gives_way_at_line = link->state != 'M' && link->state != 'O' && link->state != 'o' && link->state != 'Z';
    return link->part_count > 0 ? gives_way_at_line + (link->waiting_point > 0) : 0;
}

static double time_through(const lane_link *link, double top_speed)
{
    return time_over(link->way, top_speed) + count_penalties(link) * MINOR_LINK_PENALTY +
           time_over(link->to, top_speed);
}

/* One arc, in seconds, for each edge that can be reached, over the quickest link to it. Returns where they end. */
static arc *add_arcs(road_user user, const edge *from, arc *first)
{
    arc *end = first;
    for (int place = 0; place < from->to->link_count; place++) {
        const lane_link *link = from->to->links[place];
        if (link->from->edge != from || !class_is_in(user.vehicle_class, link->allowed))
            continue;

        arc added = {time_through(link, user.top_speed), link->to->edge->number, (step_back)(place + 1)};
        arc *same = first;
        while (same < end && same->to != added.to)
            same++;
        if (same == end)
            *end++ = added;
        else if (added.cost < same->cost)
            *same = added;
    }
    return end;
}

/* With buckets half as wide as the mean arc, few are empty and few edges are queued twice. */
static void scale_costs(arc *first, arc *end)
{
    double total = 0;
    for (const arc *step = first; step < end; step++)
        total += step->cost;
    double unit = total > 0 ? total / (double)(end - first) / 2 : 1;
    for (arc *step = first; step < end; step++)
        step->cost /= unit;
}

static const road_graph *build_graph(router *self, road_user user)
{
    const traffic_scenario *scenario = self->scenario;
    road_graph *graph = take(self, 1, sizeof *graph);
    arc *first = take(self, (size_t)scenario->link_count, sizeof *first);
    const arc **arcs = take(self, (size_t)scenario->edge_count + 1, sizeof *arcs);
    const step_back **trees = take(self, (size_t)scenario->edge_count, sizeof *trees);
    if (!graph || !first || !arcs || !trees)
        return NULL;

    arc *end = first;
    for (int number = 0; number < scenario->edge_count; number++) {
        arcs[number] = end;
        end = add_arcs(user, &scenario->edges[number], end);
    }
    arcs[scenario->edge_count] = end;
    scale_costs(first, end);
    *graph = (road_graph){user, arcs, trees};
    return memo_put(&self->graphs, &graph->user, sizeof user, graph) || scenario_no_memory(self->scenario) ? graph
                                                                                                           : NULL;
}

static const road_graph *graph_for(router *self, const vehicle_type *type)
{
    road_user user = {type->vehicle_class, fmin(fmin(type->max_speed, type->desired_max_speed), self->fastest_lane)};
    const road_graph *graph = memo_find(&self->graphs, &user, sizeof user);
    if (graph)
        return graph;
    if (self->memory_used > self->memory_allowed)
        forget(self);
    return build_graph(self, user);
}

/* ---- Searching ---- */

/* An edge has no more arcs than its junction has links. */
static bool make_room_for_arcs(router *self, int queued)
{
    size_t needed = (size_t)queued + TRAFFIC_MOST_LINKS_OF_A_JUNCTION;
    if (needed >= self->visit_capacity)
        self->visits = scenario_grow(self->scenario, self->visits, needed, &self->visit_capacity, sizeof(visit));
    return needed < self->visit_capacity;
}

/* Queues what an edge leads to, and returns the new number of visits. A cost beyond the ring goes into its last bucket.
 */
static int leave_edge(router *self, const road_graph *graph, visit left, uint64_t bucket, step_back *tree, int queued)
{
    double *costs = self->costs;
    visit *visits = self->visits;
    uint64_t last_bucket = bucket + BUCKET_COUNT - 1;
    const arc *end = graph->arcs[left.edge + 1];
    for (const arc *step = graph->arcs[left.edge]; step < end; step++) {
        double cost = left.cost + step->cost;
        int to = step->to;
        if (cost >= costs[to])
            continue;

        costs[to] = cost;
        tree[to] = step->back;
        uint64_t due = (uint64_t)(int64_t)cost;
        int *head = &self->buckets[(due < last_bucket ? due : last_bucket) % BUCKET_COUNT];
        visits[queued] = (visit){cost, to, *head};
        *head = queued++;
    }
    return queued;
}

/* The first edge begins as not reached, so that a loop can reach it. */
static bool begin_search(router *self, int from)
{
    if (!make_room_for_arcs(self, 0))
        return false;

    for (int number = 0; number < self->scenario->edge_count; number++)
        self->costs[number] = INFINITY;
    for (int i = 0; i < BUCKET_COUNT; i++)
        self->buckets[i] = NO_VISIT;
    self->visits[0] = (visit){0, from, NO_VISIT};
    self->buckets[0] = 0;
    return true;
}

static bool grow_tree(router *self, const road_graph *graph, int from, int goal, step_back *tree)
{
    if (!begin_search(self, from))
        return false;

    int queued = 1;
    int visited = 0;
    uint64_t bucket = 0;
    while (visited < queued && (goal == NO_GOAL || self->costs[goal] >= (double)bucket)) {
        int *head = &self->buckets[bucket % BUCKET_COUNT];
        int next = *head;
        *head = NO_VISIT;
        for (; next != NO_VISIT; visited++) {
            visit left = self->visits[next];
            next = left.next;
            if (left.cost > self->costs[left.edge])
                continue;
            if (!make_room_for_arcs(self, queued))
                return false;
            queued = leave_edge(self, graph, left, bucket, tree, queued);
        }
        bucket += *head == NO_VISIT;
    }
    return true;
}

static const step_back *tree_for(router *self, const road_graph *graph, int from, int to)
{
    if (graph->trees[from])
        return graph->trees[from];

    if (self->memory_used > self->memory_allowed) {
        self->spare_tree[to] = 0;
        return grow_tree(self, graph, from, to, self->spare_tree) ? self->spare_tree : NULL;
    }

    step_back *tree = take(self, (size_t)self->scenario->edge_count, sizeof *tree);
    if (tree && grow_tree(self, graph, from, NO_GOAL, tree))
        graph->trees[from] = tree;
    return graph->trees[from];
}

bool router_search(router *self, const vehicle_type *type, const edge *from, const edge *to, quickest_way *found)
{
    const road_graph *graph = graph_for(self, type);
    const step_back *tree = graph ? tree_for(self, graph, from->number, to->number) : NULL;
    *found = (quickest_way){.time = INFINITY};
    if (!tree || !tree[to->number])
        return tree != NULL;

    const edge **end = self->way + self->scenario->edge_count;
    const edge **first = end;
    double time = 0;
    do {
        const lane_link *link = to->from->links[tree[to->number] - 1];
        time += time_through(link, graph->user.top_speed);
        *--first = to;
        to = link->from->edge;
    } while (to != from);
    *found = (quickest_way){first, (int)(end - first), time};
    return true;
}
