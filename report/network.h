/* The graph of a model that has no scene.
 *
 * It is drawn from `nodes` in the results: {KEY: {name, type, layer, count, load, routes: [{to: KEY, count}]}}. Where
 * there are none, a tally makes the same. */
#ifndef REPORT_NETWORK_H
#define REPORT_NETWORK_H

#include <jansson.h>

/* {boxes: {KEY: [x, y]}, edges: [{from, to, curve}], note}, in pixels. `earlier` is returned again, with one more
 * reference, if it is of the same graph. NULL if memory is short. */
json_t *network_arrange(const json_t *nodes, json_t *earlier);

#endif
