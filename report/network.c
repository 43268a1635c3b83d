#include "report/network.h"

#include "base/name_map.h"
#include "model/json_building.h"
#include "report/arrange.h"

#include <stdlib.h>

/* As the viewer draws a node. */
static const arranged_box node_box = {.width = 132, .height = 58};

typedef struct graph {
    arrangement plan;
    const char **keys;
    name_map boxes, layers;
} graph;

static int box_at_end(const graph *self, const json_t *route)
{
    const json_t *to = json_object_get(route, "to");
    char number[32];
    snprintf(number, sizeof number, "%" JSON_INTEGER_FORMAT, json_integer_value(to));
    return name_map_find(&self->boxes, json_is_string(to) ? json_string_value(to) : number);
}

static bool list_boxes(graph *self, const json_t *nodes)
{
    const char *key;
    json_t *node;
    json_object_foreach((json_t *)nodes, key, node)
    {
        const char *layer = json_string_value(json_object_get(node, "layer"));
        bool is_new = layer && name_map_find(&self->layers, layer) < 0;
        if ((is_new && !name_map_put(&self->layers, layer, (int)self->layers.count + 1)) ||
            !name_map_put(&self->boxes, key, self->plan.box_count))
            return false;
        self->keys[self->plan.box_count] = key;
        self->plan.boxes[self->plan.box_count] = node_box;
        self->plan.boxes[self->plan.box_count++].group = layer ? name_map_find(&self->layers, layer) : 0;
    }
    return true;
}

static void list_edges(graph *self, const json_t *nodes)
{
    for (int from = 0; from < self->plan.box_count; from++) {
        const json_t *routes = json_object_get(json_object_get(nodes, self->keys[from]), "routes");
        for (size_t at = 0; at < json_array_size(routes); at++)
            if (box_at_end(self, json_array_get(routes, at)) >= 0)
                self->plan.edges[self->plan.edge_count++] =
                    (arranged_edge){from, box_at_end(self, json_array_get(routes, at)), NULL};
    }
}

static json_t *arranged_json(const graph *self)
{
    const char *excuse = arrange_boxes(&self->plan);
    json_t *boxes = json_object();
    json_t *edges = json_array();
    for (int at = 0; at < self->plan.box_count; at++)
        boxes = with(boxes, self->keys[at], json_pack("[f, f]", self->plan.boxes[at].x, self->plan.boxes[at].y));
    for (const arranged_edge *edge = self->plan.edges; edge < self->plan.edges + self->plan.edge_count; edge++)
        edges = with(edges, NULL,
                     json_pack("{s:s, s:s, s:o*}", "from", self->keys[edge->from], "to", self->keys[edge->to], "curve",
                               edge->curve));
    return json_pack("{s:o, s:o, s:s*}", "boxes", boxes, "edges", edges, "note", excuse);
}

/* A graph only grows during a run, so its counts tell it from an earlier one. */
static bool is_same_graph(const graph *self, const json_t *earlier)
{
    const json_t *boxes = json_object_get(earlier, "boxes");
    for (int at = 0; at < self->plan.box_count; at++)
        if (!json_object_get(boxes, self->keys[at]))
            return false;
    return earlier && json_object_size(boxes) == (size_t)self->plan.box_count &&
           json_array_size(json_object_get(earlier, "edges")) == (size_t)self->plan.edge_count;
}

json_t *network_arrange(const json_t *nodes, json_t *earlier)
{
    size_t count = json_object_size(nodes);
    size_t routes = 0;
    for (void *at = json_object_iter((json_t *)nodes); at; at = json_object_iter_next((json_t *)nodes, at))
        routes += json_array_size(json_object_get(json_object_iter_value(at), "routes"));
    graph self = {.plan = {.boxes = calloc(count + 1, sizeof(arranged_box)),
                           .edges = calloc(routes + 1, sizeof(arranged_edge)),
                           .gap_ahead = 44,
                           .gap_beside = 36},
                  .keys = calloc(count + 1, sizeof(char *))};
    json_t *arranged = NULL;
    if (self.plan.boxes && self.plan.edges && self.keys && list_boxes(&self, nodes)) {
        list_edges(&self, nodes);
        arranged = is_same_graph(&self, earlier) ? json_incref(earlier) : arranged_json(&self);
    }
    name_map_release(&self.boxes);
    name_map_release(&self.layers);
    free(self.plan.boxes);
    free(self.plan.edges);
    free(self.keys);
    return arranged;
}
