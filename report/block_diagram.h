/* Arranges the parts of a system, and a label on each of its couplings. */
#ifndef REPORT_BLOCK_DIAGRAM_H
#define REPORT_BLOCK_DIAGRAM_H

#include <rouse/model.h>

/* {boxes: [[x, y]], couplings: [{from: [PART, PORT], to: [PART, PORT], at: [x, y], before, after}], note}, in pixels.
 * PART is a position, or -1 for the system itself. `before` and `after` are the curves to and from the label, if
 * there are any. NULL if memory is short. */
json_t *block_diagram_arrange(const rouse_structure *structure);

#endif
