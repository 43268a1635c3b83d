/* Counts the nodes and routes of a network, from the visits that are traced or else from the kernel's messages. */
#ifndef REPORT_TALLY_H
#define REPORT_TALLY_H

#include <rouse/model.h>

#define TALLY_MOST_NODES 200

typedef struct tally tally;

/* NULL if memory is short. */
tally *tally_create(void);
void tally_destroy(tally *self);

void tally_visit(tally *self, const rouse_piece *piece);
void tally_observe(tally *self, const devs_sim *sim, const devs_event *event);

/* Whether there have been too many nodes to draw. There are then none. */
bool tally_is_full(const tally *self);

/* A new object, as network_arrange() takes it; NULL if memory is short. */
json_t *tally_nodes(const tally *self);

#endif
