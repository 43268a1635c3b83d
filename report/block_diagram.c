#include "report/block_diagram.h"

#include "model/json_building.h"
#include "report/arrange.h"
#include "report/page.h"

#include <stdlib.h>

/* As the viewer draws them. */
static const arranged_box part_box = {.width = 232, .height = 236};
static const arranged_box label_box = {.width = 84, .height = 70};

static void list_boxes(const rouse_structure *structure, arrangement *plan)
{
    for (int at = 0; at < structure->part_count; at++)
        plan->boxes[plan->box_count++] = part_box;
    for (int at = 0; at < structure->coupling_count; at++) {
        const rouse_coupling *coupling = &structure->couplings[at];
        if (coupling->from.part != ROUSE_WHOLE)
            plan->edges[plan->edge_count++] = (arranged_edge){coupling->from.part, plan->box_count, NULL};
        if (coupling->to.part != ROUSE_WHOLE)
            plan->edges[plan->edge_count++] = (arranged_edge){plan->box_count, coupling->to.part, NULL};
        plan->boxes[plan->box_count++] = label_box;
    }
}

static json_t *centre_json(const arranged_box *box)
{
    return json_pack("[f, f]", box->x, box->y);
}

static json_t *port_json(rouse_port port)
{
    return json_pack("[i, o]", port.part, page_text(port.name));
}

static json_t *diagram_json(const rouse_structure *structure, const arrangement *plan)
{
    const char *excuse = arrange_boxes(plan);
    json_t *boxes = json_array();
    for (int at = 0; at < structure->part_count; at++)
        boxes = with(boxes, NULL, centre_json(&plan->boxes[at]));
    json_t *couplings = json_array();
    const arranged_edge *edge = plan->edges;
    for (int at = 0; at < structure->coupling_count; at++) {
        const rouse_coupling *coupling = &structure->couplings[at];
        json_t *before = coupling->from.part != ROUSE_WHOLE ? edge++->curve : NULL;
        json_t *after = coupling->to.part != ROUSE_WHOLE ? edge++->curve : NULL;
        couplings = with(couplings, NULL,
                         json_pack("{s:o, s:o, s:o, s:o*, s:o*}", "from", port_json(coupling->from), "to",
                                   port_json(coupling->to), "at", centre_json(&plan->boxes[structure->part_count + at]),
                                   "before", before, "after", after));
    }
    return json_pack("{s:o, s:o, s:s*}", "boxes", boxes, "couplings", couplings, "note", excuse);
}

json_t *block_diagram_arrange(const rouse_structure *structure)
{
    size_t couplings = (size_t)structure->coupling_count;
    arrangement plan = {.boxes = calloc((size_t)structure->part_count + couplings + 1, sizeof(arranged_box)),
                        .edges = calloc(2 * couplings + 1, sizeof(arranged_edge)),
                        .gap_ahead = 24,
                        .gap_beside = 24};
    json_t *diagram = NULL;
    if (plan.boxes && plan.edges) {
        list_boxes(structure, &plan);
        diagram = diagram_json(structure, &plan);
    }
    free(plan.boxes);
    free(plan.edges);
    return diagram;
}
