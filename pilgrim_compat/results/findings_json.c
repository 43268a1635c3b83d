/* A study takes every number outside an array for a metric. So a number that only names something is text, or is in an
 * array. */
#include "model/json_building.h"
#include "pilgrim_compat/results/lookup.h"
#include "pilgrim_compat/results/results.h"

#include <math.h>

static json_t *with_real(json_t *object, const char *key, double figure)
{
    return isnan(figure) ? object : with(object, key, rouse_json_number(figure));
}

static json_t *with_whole(json_t *object, const char *key, double figure)
{
    if (!(fabs(figure) < 0x1p63))
        return with_real(object, key, figure);
    return with(object, key, json_integer((json_int_t)figure));
}

static json_t *routes_of(const node_figures *node)
{
    json_t *routes = json_array();
    for (size_t i = 0; i < node->route_count; i++) {
        const node_route *route = &node->routes[i];
        routes = with(routes, NULL, json_pack("{si sI}", "to", route->to, "count", (json_int_t)route->count));
    }
    return routes;
}

static json_t *with_stock(json_t *object, const node_figures *node)
{
    json_t *(*with_amount)(json_t *, const char *, double) = node->type == PILGRIM_ATTACH ? with_whole : with_real;
    object = with_amount(object, "saldo", node->saldo);
    object = with_amount(object, "defic", node->defic);
    object = with_amount(object, "paid", node->paid);
    return with_amount(object, "received", node->received);
}

static json_t *node_of(const pilgrim_findings *findings, const node_figures *node)
{
    json_t *object =
        json_pack("{ss ss sI so so sI sI}", "name", node->name, "type", pilgrim_type_name(node->type), "count",
                  (json_int_t)node->count, "mean_time", rouse_json_number(node->mean_time), "cv2",
                  rouse_json_number(node->cv2), "left", (json_int_t)node->left, "entries", (json_int_t)node->entries);
    object = with_real(object, "mean_present", node->mean_present);
    object = with_whole(object, "most_present", node->most_present);
    object = with_real(object, "load", node->load);
    object = with_real(object, "blocked", node->blocked);
    object = with_whole(object, "channels", node->channels);
    object = with_whole(object, "preemptions", node->preemptions);
    object = with_real(object, "path", node->path);
    object = with_stock(object, node);
    object = with_whole(object, "openings", node->openings);
    object = with_whole(object, "holds", node->holds);
    object = with_whole(object, "destroyed", node->destroyed);
    object = with(object, "closed", json_boolean(node->is_closed));
    if (node->point != 0)
        object = with(object, "point", json_sprintf("%d", node->point));
    if (node->layer >= 0)
        object = with(object, "layer", json_string(findings->layers[node->layer].name));
    return with(object, "routes", routes_of(node));
}

static json_t *nodes_of(const pilgrim_findings *findings)
{
    json_t *nodes = json_object();
    for (size_t i = 0; i < findings->node_count; i++) {
        char key[16];
        snprintf(key, sizeof key, "%d", findings->nodes[i].number);
        nodes = with(nodes, key, node_of(findings, &findings->nodes[i]));
    }
    return nodes;
}

static json_t *layers_of(const pilgrim_findings *findings)
{
    json_t *layers = json_array();
    for (size_t i = 0; i < findings->layer_count; i++) {
        const node_layer *layer = &findings->layers[i];
        layers = with(layers, NULL,
                      json_pack("{ss si si}", "name", layer->name, "first", layer->first, "last", layer->last));
    }
    return layers;
}

static json_t *waits_of(const pilgrim_findings *findings)
{
    static const char *const reasons[] = {
        [WAITS_FOR_ROOM] = "room",     [WAITS_FOR_KEY] = "key",     [WAITS_FOR_ABSORBER] = "absorber",
        [WAITS_FOR_FAMILY] = "family", [WAITS_FOR_UNITS] = "units", [WAITS_FOR_MONEY] = "money",
        [WAITS_FOR_ACTIV] = "activ"};
    json_t *waits = json_array();
    for (size_t i = 0; i < findings->wait_count; i++) {
        const node_wait *wait = &findings->waits[i];
        json_t *object = json_pack("{si sI ss sb}", "node", wait->node, "transacts", (json_int_t)wait->transacts, "for",
                                   reasons[wait->reason], "for_good", wait->is_for_good);
        if (wait->target != 0)
            object = with(object, "target", json_integer(wait->target));
        waits = with(waits, NULL, object);
    }
    return waits;
}

static json_t *points_of(const watched_series *series)
{
    json_t *points = json_array();
    for (size_t i = 0; i < series->count; i++) {
        series_point point = series->points[i];
        points = with(points, NULL, json_pack("[oo]", rouse_json_number(point.x), rouse_json_number(point.y)));
    }
    return points;
}

static json_t *series_of(const pilgrim_findings *findings)
{
    static const char *const kinds[] = {
        [SERIES_DELAY] = "delay", [SERIES_FLOW] = "flow", [SERIES_PATH] = "path", [SERIES_BALANCE] = "balance"};
    json_t *all = json_array();
    for (size_t i = 0; i < findings->series_count; i++) {
        const watched_series *series = &findings->series[i];
        all = with(all, NULL,
                   json_pack("{ss si sb so}", "kind", kinds[series->kind], "node", series->node, "cut_off",
                             series->is_cut_off, "points", points_of(series)));
    }
    return all;
}

static const char *space_name(int kind)
{
    switch (kind) {
    case PILGRIM_EARTH:
        return "earth";
    case PILGRIM_PLANE:
        return "plane";
    case PILGRIM_COSMOS:
        return "cosmos";
    default:
        return "none";
    }
}

json_t *pilgrim_results_json(const pilgrim_findings *findings)
{
    json_t *results = json_pack("{ss? ss sI sI sI}", "name", findings->name, "space", space_name(findings->space),
                                "created", (json_int_t)findings->created, "destroyed", (json_int_t)findings->destroyed,
                                "in_system", (json_int_t)findings_in_system(findings));
    results = with(results, "last_move", rouse_json_number(findings->last_move));
    results = with(results, "nodes", nodes_of(findings));
    results = with(results, "layers", layers_of(findings));
    results = with(results, "waits", waits_of(findings));
    return with(results, "series", series_of(findings));
}
