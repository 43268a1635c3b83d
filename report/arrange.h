/* Arranges boxes from left to right, with Graphviz's `dot`. No text of the user's goes to it. */
#ifndef REPORT_ARRANGE_H
#define REPORT_ARRANGE_H

#include <jansson.h>
#include <stdbool.h>

#define ARRANGE_MOST_BOXES 2000
#define ARRANGE_MOST_EDGES 6000

typedef struct arranged_box {
    double width, height;
    int group;   /* boxes of one group above 0 stay together */
    double x, y; /* filled in: its centre, with y upwards */
} arranged_box;

typedef struct arranged_edge {
    int from, to;
    json_t *curve; /* filled in if `dot` has drawn it: the [x, y] of a cubic spline. The caller frees it */
} arranged_edge;

typedef struct arrangement {
    arranged_box *boxes;
    arranged_edge *edges;
    int box_count, edge_count;
    double gap_ahead, gap_beside; /* between boxes */
    bool joins_ends;              /* edges leave at the right side of a box, and enter at the left */
} arrangement;

/* Returns NULL, or a sentence that says why the boxes stand in plain rows instead. */
const char *arrange_boxes(const arrangement *self);

#endif
