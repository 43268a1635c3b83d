#include "pilgrim_compat/engine/figures.h"

#include "pilgrim_compat/engine/blocking.h"
#include "pilgrim_compat/engine/lines.h"
#include "pilgrim_compat/engine/nodes.h"
#include "pilgrim_compat/engine/process.h"
#include "pilgrim_compat/engine/series.h"

#include <stdlib.h>

static void restart_level(level *counted)
{
    *counted = (level){counted->value, WORLD->now, 0};
}

static void restart_node(node *self)
{
    self->counts = (node_counts){.most_present = self->present.value};
    restart_level(&self->present);
    restart_level(&self->busy);
    restart_level(&self->blocked);
    restart_level(&self->spare);
    for (size_t slot = 0; slot < self->routes.capacity; slot++)
        self->routes.slots[slot].count = 0;
    if (self->behaviour == &line_behaviour)
        self->stock.paid = self->stock.received = 0;
    if (self->type == PILGRIM_PROC)
        self->process.path -= process_path(self);
}

void figures_restart(void)
{
    WORLD->counted_from = WORLD->now;
    WORLD->warmup = DEVS_NEVER;
    WORLD->created = WORLD->destroyed = 0;
    for (int number = 1; number < WORLD->node_count; number++) {
        if (WORLD->nodes[number])
            restart_node(WORLD->nodes[number]);
    }
}

static double mean_of(const level *counted)
{
    devs_time span = WORLD->now - WORLD->counted_from;
    return span > 0 ? level_area(counted, WORLD->now) / (double)span : (double)counted->value;
}

static void measure_stock(const node *self, node_figures *figures)
{
    double all = mean_of(&self->busy) + mean_of(&self->spare);
    figures->saldo = line_shown(self, self->stock.balance);
    figures->defic = line_shown(self, line_deficit(self));
    figures->paid = line_shown(self, self->stock.paid);
    if (figures->type == PILGRIM_SEND)
        figures->received = line_shown(self, self->stock.received);
    else
        figures->load = all > 0 ? mean_of(&self->busy) / all : 0;
}

static void measure_service(const node *self, node_figures *figures)
{
    double offered = figures->type == PILGRIM_PROC ? 1 : mean_of(&self->spare);
    figures->channels = self->shown.nc;
    figures->load = offered > 0 ? mean_of(&self->busy) / offered : 0;
    figures->blocked = mean_of(&self->blocked);
    figures->preemptions = (double)self->counts.preemptions;
    figures->is_closed = self->present.value >= self->shown.nc;
    if (figures->type == PILGRIM_PROC && self->process.travels)
        figures->path = process_path(self);
}

static void measure_by_type(const node *self, node_figures *figures)
{
    switch (figures->type) {
    case PILGRIM_AG:
        figures->count = self->counts.count;
        figures->blocked = figures->mean_present;
        break;
    case PILGRIM_SERV:
    case PILGRIM_PROC:
        measure_service(self, figures);
        break;
    case PILGRIM_KEY:
        figures->count = self->counts.count;
        figures->openings = (double)self->counts.count;
        figures->holds = (double)self->counts.holds;
        figures->load = mean_of(&self->busy);
        figures->is_closed = !self->shown.op;
        break;
    case PILGRIM_ATTACH:
    case PILGRIM_SEND:
        measure_stock(self, figures);
        break;
    case PILGRIM_DELET:
        figures->count += self->counts.count;
        figures->destroyed = (double)self->counts.destroyed;
        figures->is_closed = self->family.holder && !self->family.is_absorbing;
        break;
    case PILGRIM_CREAT:
        figures->is_closed = self->family.holder != NULL;
        break;
    default:
        figures->is_closed = self->behaviour == &passage_behaviour && self->present.value > 0;
    }
}

/* The narrowest that holds the node. */
static int layer_of(int number)
{
    int found = -1;
    const node_layer *layers = WORLD->layers.items;
    for (int index = 0; index < (int)WORLD->layers.count; index++) {
        if (number >= layers[index].first && number <= layers[index].last &&
            (found < 0 || layers[index].last - layers[index].first < layers[found].last - layers[found].first))
            found = index;
    }
    return found;
}

static int compare_routes(const void *a, const void *b)
{
    return ((const node_route *)a)->to - ((const node_route *)b)->to;
}

static bool measure(const node *self, node_figures *figures, arena *memory)
{
    node_route *routes = arena_take(memory, self->routes.count, sizeof *routes);
    if (!routes)
        return false;
    *figures = (node_figures){.number = self->number,
                              .name = self->name,
                              .type = type_of(self),
                              .layer = layer_of(self->number),
                              .point = self->shown.kx,
                              .count = self->counts.entries,
                              .entries = self->counts.entries,
                              .left = (uint64_t)self->present.value,
                              .mean_time = tally_mean(&self->counts.times),
                              .cv2 = self->counts.times.count > 0 ? tally_cv2(&self->counts.times) : NAN,
                              .mean_present = mean_of(&self->present),
                              .most_present = (double)self->counts.most_present,
                              .routes = routes};
    figures->load = figures->blocked = figures->channels = figures->preemptions = figures->path = NAN;
    figures->saldo = figures->defic = figures->paid = figures->received = NAN;
    figures->openings = figures->holds = figures->destroyed = NAN;
    measure_by_type(self, figures);

    for (size_t slot = 0; slot < self->routes.capacity; slot++) {
        if (self->routes.slots[slot].to != 0)
            routes[figures->route_count++] = self->routes.slots[slot];
    }
    qsort(routes, figures->route_count, sizeof *routes, compare_routes);
    return true;
}

static bool gather(pilgrim_findings *findings, arena *memory)
{
    size_t count = 0;
    for (int number = 1; number < WORLD->node_count; number++)
        count += WORLD->nodes[number] != NULL;
    node_figures *nodes = arena_take(memory, count, sizeof *nodes);
    findings->nodes = nodes;
    for (int number = 1; nodes && number < WORLD->node_count; number++) {
        if (WORLD->nodes[number] && !measure(WORLD->nodes[number], &nodes[findings->node_count++], memory))
            return false;
    }
    return nodes && blocking_gather(findings, memory) && series_gather(findings, memory);
}

const pilgrim_findings *figures_gather(void)
{
    arena_release(&WORLD->findings_memory);
    WORLD->findings = (pilgrim_findings){.name = WORLD->name,
                                         .precision = WORLD->precision,
                                         .space = WORLD->space.kind,
                                         .horizon = units_of(WORLD->horizon),
                                         .time = units_of(WORLD->now),
                                         .last_move = units_of(WORLD->last_move),
                                         .ending = WORLD->ending,
                                         .error = WORLD->error,
                                         .created = WORLD->created,
                                         .destroyed = WORLD->destroyed,
                                         .layers = WORLD->layers.items,
                                         .layer_count = WORLD->layers.count};
    if (gather(&WORLD->findings, &WORLD->findings_memory))
        return &WORLD->findings;
    end_for_want_of_memory();
    return NULL;
}
