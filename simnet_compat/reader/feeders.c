/* Lists for each node those that may wait to enter it, in the order in which it takes from them. */
#include "simnet_compat/reader/reading.h"

#include <string.h>

typedef struct feeder_list {
    int *nodes;
    int count;
} feeder_list;

/* With no room in the lists yet, it only counts. */
static void enter_feeders(const network_plan *network, feeder_list *lists)
{
    for (int from = 0; from < network->node_count; from++) {
        const node_plan *plan = &network->nodes[from];
        for (int at = 0; can_hold_up(plan) && at < plan->branch_count; at++) {
            feeder_list *list = plan->branches[at].to == TERM ? NULL : &lists[plan->branches[at].to];
            if (list && !list->nodes)
                list->count++;
            else if (list && (list->count == 0 || list->nodes[list->count - 1] != from))
                list->nodes[list->count++] = from;
        }
    }
}

static void put_listed_first(reading *self, const node_plan *plan, feeder_list *list)
{
    for (int rank = 0; rank < plan->feeders.count && !has_failed(self); rank++) {
        int listed = plan->feeders.nodes[rank];
        int at = rank;
        while (at < list->count && list->nodes[at] != listed)
            at++;
        if (at >= list->count) {
            rouse_refuse(self->problem, plan->place,
                         "%s takes from %s, which does not lead to it, or is listed twice; give that a goto-%s",
                         plan->name, self->network->nodes[listed].name, plan->name);
            return;
        }
        memmove(&list->nodes[rank + 1], &list->nodes[rank], (size_t)(at - rank) * sizeof listed);
        list->nodes[rank] = listed;
    }
}

void simnet_list_feeders(reading *self)
{
    network_plan *network = self->network;
    feeder_list *lists = simnet_take(self, (size_t)network->node_count, sizeof *lists);
    if (!lists)
        return;
    enter_feeders(network, lists);
    for (int at = 0; at < network->node_count; at++)
        lists[at] = (feeder_list){simnet_take(self, (size_t)lists[at].count, sizeof(int)), 0};
    if (has_failed(self))
        return;
    enter_feeders(network, lists);
    for (int at = 0; at < network->node_count; at++) {
        put_listed_first(self, &network->nodes[at], &lists[at]);
        network->nodes[at].feeders = (node_set){lists[at].nodes, lists[at].count};
    }
}
