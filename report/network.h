/* The graph of a model that has no scene.
 *
 * It is drawn from `nodes` in the results: {KEY: {name, type, layer, count, load, routes: [{to: KEY, count}]}}. Where
 * there are none, a tally makes the same from the visits that are traced, or else from the kernel's messages. */
#ifndef REPORT_NETWORK_H
#define REPORT_NETWORK_H

#include <rouse/model.h>

#define TALLY_MOST_NODES 200

typedef struct tally tally;

/* NULL if memory is short. */
tally *tally_create(void);
void tally_destroy(tally *self);

void tally_visit(tally *self, const rouse_piece *piece);
void tally_observe(tally *self, const devs_sim *sim, const devs_event *event);

/* A new object; NULL if memory is short. */
json_t *tally_nodes(const tally *self);

/* {boxes: {KEY: [x, y]}, edges: [{from, to, curve}], note}, in pixels. `earlier` is returned again, with one more
 * reference, if it is of the same graph. NULL if memory is short. */
json_t *network_arrange(const json_t *nodes, json_t *earlier);

#endif
