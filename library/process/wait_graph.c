#include "library/process/wait_graph.h"

#include "base/array.h"

#include <stdlib.h>

static void release_graph(void *state)
{
    wait_graph *graph = state;
    free(graph->parties);
    free(graph->edges);
}

wait_graph *wait_graph_begin(devs_sim *sim)
{
    static const devs_class kind = {.state_size = sizeof(wait_graph), .release = release_graph};
    wait_graph *graph = devs_shared(sim, &kind);
    if (graph) {
        graph->sim = sim;
        graph->spans_models = false;
        graph->party_count = graph->edge_count = 0;
    }
    return graph;
}

bool wait_graph_grow(wait_graph *graph)
{
    if (ARRAY_RESERVE(graph->parties, graph->party_capacity, graph->party_count + 1) &&
        ARRAY_RESERVE(graph->edges, graph->edge_capacity, graph->edge_count + 1))
        return true;
    graph->lacks_memory = true;
    devs_fail_no_memory(graph->sim);
    return false;
}

/* Breadth first, with the list of parties as the queue. Returns whether any has to wait. */
static bool explore(wait_graph *graph)
{
    bool has_waits = false;
    for (size_t at = 0; at < graph->party_count; at++) {
        size_t first_edge = graph->need = graph->edge_count;
        bool can_move = graph->parties[at].kind->list(graph, graph->parties[at].mark);
        wait_party *explored = &graph->parties[at]; /* only now, since finding others may have moved it */
        explored->first_edge = (uint32_t)first_edge;
        explored->end_edge = (uint32_t)graph->edge_count;
        explored->can_move = can_move || first_edge == graph->edge_count;
        has_waits |= !explored->can_move;
    }
    return has_waits;
}

/* Moves `*cursor` past one way. Returns the first of its blockers that cannot move, or NULL if it is open. */
static const wait_edge *pass_way(const wait_graph *graph, const wait_edge **cursor, const wait_edge *end)
{
    const wait_edge *closed = NULL;
    do {
        const wait_edge *edge = (*cursor)++;
        if (!closed && !graph->parties[edge->party].can_move)
            closed = edge;
    } while (*cursor < end && (*cursor)->joins_way);
    return closed;
}

const wait_edge *wait_graph_unmet(const wait_graph *graph, const wait_party *waiting)
{
    const wait_edge *unmet = NULL;
    const wait_edge *end = graph->edges + waiting->end_edge;
    for (const wait_edge *edge = graph->edges + waiting->first_edge; edge < end;) {
        const wait_edge *first_closed = NULL;
        bool is_met = false;
        do {
            bool is_decisive = edge->is_decisive;
            const wait_edge *closed = pass_way(graph, &edge, end);
            if (!closed && is_decisive)
                return NULL;
            is_met |= !closed;
            if (!first_closed)
                first_closed = closed;
        } while (edge < end && !edge->opens_need);
        if (!unmet && !is_met)
            unmet = first_closed;
    }
    return unmet;
}

static bool is_freed(const wait_graph *graph, const wait_party *waiting)
{
    if (waiting->end_edge - waiting->first_edge == 1) /* as in any queue */
        return graph->parties[graph->edges[waiting->first_edge].party].can_move;
    return !wait_graph_unmet(graph, waiting);
}

/* Sweeps both ways, since a queue may have been found from either end. Returns a deadlocked party, or NULL. */
static wait_party *find_deadlocked(wait_graph *graph)
{
    size_t count = graph->party_count;
    for (bool backward = true;; backward = !backward) {
        wait_party *deadlocked = NULL;
        bool has_changed = false;
        for (size_t step = 0; step < count; step++) {
            wait_party *each = &graph->parties[backward ? count - 1 - step : step];
            if (each->can_move)
                continue;
            each->can_move = is_freed(graph, each);
            has_changed |= each->can_move;
            deadlocked = each->can_move ? deadlocked : each;
        }
        if (!has_changed || !deadlocked)
            return deadlocked;
    }
}

const wait_party *wait_graph_search(wait_graph *graph)
{
    wait_party *reached = explore(graph) && !graph->lacks_memory ? find_deadlocked(graph) : NULL;
    for (; reached && !reached->is_on_path; reached = &graph->parties[wait_graph_unmet(graph, reached)->party])
        reached->is_on_path = true;
    return reached;
}
