#include "tests/pilgrim_compat/results/sample.h"

TestSuite(json, .init = sample_begin);

/* `expected` is JSON with ' for its quotes. */
static void expect_value(const char *key, const char *inner_key, const char *expected)
{
    char text[1024];
    snprintf(text, sizeof text, "%s", expected);
    for (char *quote = strchr(text, '\''); quote; quote = strchr(quote, '\''))
        *quote = '"';
    json_t *wanted = json_loads(text, JSON_DECODE_ANY, NULL);
    json_t *results = pilgrim_results_json(&findings);
    json_t *found = json_object_get(results, key);
    if (inner_key)
        found = json_object_get(found, inner_key);
    cr_expect(json_equal(found, wanted), "%s is %s", key, json_dumps(found, JSON_ENCODE_ANY));
    json_decref(results);
    json_decref(wanted);
}

Test(json, a_node_has_only_the_figures_of_its_type)
{
    nodes[LINE].routes = (const node_route[]){{3, 1197}};
    nodes[LINE].route_count = 1;
    expect_value("nodes", "2",
                 "{'name': 'Очередь в кассу', 'type': 'queue', 'count': 1200, 'mean_time': 0.3456, 'cv2': 0.5, "
                 "'left': 3, 'entries': 1200, 'mean_present': 0.0, 'most_present': 0, 'closed': false, "
                 "'routes': [{'to': 3, 'count': 1197}]}");
}

Test(json, a_mean_of_nothing_is_null_and_money_keeps_its_cents)
{
    expect_value("nodes", "4",
                 "{'name': 'Account', 'type': 'send', 'count': 0, 'mean_time': null, 'cv2': null, 'left': 0, "
                 "'entries': 0, 'mean_present': 0.0, 'most_present': 0, 'saldo': 1000000000.01, 'defic': 0.0, "
                 "'paid': 0.0, 'received': 1000000000.01, 'closed': false, 'routes': []}");
}

Test(json, a_point_and_a_layer_are_names_and_so_no_metrics)
{
    findings.layers = (const node_layer[]){{"Air", 6, 9}};
    findings.layer_count = 1;
    nodes[FLIGHT].layer = 0;
    expect_value("layers", NULL, "[{'name': 'Air', 'first': 6, 'last': 9}]");
    expect_value("nodes", "6",
                 "{'name': 'Flight', 'type': 'proc', 'count': 1, 'mean_time': 7.0, 'cv2': 0.5, 'left': 0, "
                 "'entries': 1, 'mean_present': 0.0, 'most_present': 0, 'load': 0.1, 'channels': 1, 'path': 50.5, "
                 "'closed': false, 'point': '12', 'layer': 'Air', 'routes': []}");
}

Test(json, totals_count_what_is_left_in_the_nodes)
{
    expect_value("created", NULL, "1200");
    expect_value("destroyed", NULL, "1195");
    expect_value("in_system", NULL, "5");
}

Test(json, waits_and_series_are_arrays)
{
    static const node_wait waits[] = {{2, 3, WAITS_FOR_ROOM, 3, true}, {5, 0, WAITS_FOR_UNITS, 1, false}};
    static const series_point points[] = {{1.5, 0.25}, {4.5, 0.5}};
    static const watched_series series = {SERIES_DELAY, 2, points, 2, false};
    findings.waits = waits;
    findings.wait_count = 2;
    findings.series = &series;
    findings.series_count = 1;
    expect_value("waits", NULL,
                 "[{'node': 2, 'transacts': 3, 'for': 'room', 'target': 3, 'for_good': true}, "
                 "{'node': 5, 'transacts': 1, 'for': 'units', 'for_good': false}]");
    expect_value("series", NULL,
                 "[{'kind': 'delay', 'node': 2, 'cut_off': false, 'points': [[1.5, 0.25], [4.5, 0.5]]}]");
}
