#include "report/floor_plan.h"

#include "report/arrange.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct extent {
    double low[2], high[2];
    bool has_two_ways; /* it holds a reversible conveyor */
    bool is_turned;    /* it serves the reverse of one, and so runs from right to left */
} extent;

static int block_of(const json_t *places, size_t place)
{
    return (int)json_integer_value(json_object_get(json_array_get(places, place), "block"));
}

static void include_place(extent *box, const json_t *place)
{
    const json_t *path = json_object_get(place, "path");
    double reach = json_number_value(json_object_get(place, "width")) / 2;
    for (size_t at = 0; at < json_array_size(path); at++) {
        for (size_t axis = 0; axis < 2; axis++) {
            double value = json_number_value(json_array_get(json_array_get(path, at), axis));
            box->low[axis] = fmin(box->low[axis], value - (axis == 1 ? reach : 0));
            box->high[axis] = fmax(box->high[axis], value + (axis == 1 ? reach : 0));
        }
    }
}

static void move_place(const json_t *place, const extent *from, const arranged_box *to)
{
    const json_t *path = json_object_get(place, "path");
    for (size_t at = 0; at < json_array_size(path); at++) {
        for (size_t axis = 0; axis < 2; axis++) {
            json_t *value = json_array_get(json_array_get(path, at), axis);
            double offset = json_number_value(value) - (from->low[axis] + from->high[axis]) / 2;
            json_real_set(value, (axis ? to->y : to->x) + (from->is_turned ? -offset : offset));
        }
    }
}

static int block_at_end(const json_t *scene, const json_t *link, const char *end)
{
    return block_of(json_object_get(scene, "places"), (size_t)json_integer_value(json_object_get(link, end)));
}

static bool is_reverse(const json_t *place)
{
    const char *shape = json_string_value(json_object_get(place, "shape"));
    return shape && strcmp(shape, "overlay") == 0;
}

static bool runs_backwards(const json_t *places, const json_t *link)
{
    return is_reverse(json_array_get(places, (size_t)json_integer_value(json_object_get(link, "from")))) ||
           is_reverse(json_array_get(places, (size_t)json_integer_value(json_object_get(link, "to"))));
}

/* Curves need room to fan out, but a carrier should touch what it serves. */
static void measure_blocks(const json_t *places, arrangement *plan, extent *extents)
{
    double width = 0;
    bool has_carrier = false;
    for (int block = 0; block < plan->box_count; block++)
        extents[block] = (extent){.low = {INFINITY, INFINITY}, .high = {-INFINITY, -INFINITY}};
    for (size_t at = 0; at < json_array_size(places); at++) {
        const json_t *place = json_array_get(places, at);
        include_place(&extents[block_of(places, at)], place);
        width += json_number_value(json_object_get(place, "width")) / (double)json_array_size(places);
        extents[block_of(places, at)].has_two_ways |= is_reverse(place);
        has_carrier |= json_object_get(place, "travel") != NULL;
    }
    for (int block = 0; block < plan->box_count; block++)
        plan->boxes[block] = (arranged_box){.width = fmax(extents[block].high[0] - extents[block].low[0], width / 2),
                                            .height = fmax(extents[block].high[1] - extents[block].low[1], width / 2)};
    plan->gap_beside = fmax(width, 0.1) * (has_carrier ? 0.3 : 1.2);
    plan->gap_ahead = fmax(width, 0.1) * (has_carrier ? 0.15 : 2.5);
}

static bool arrange_blocks(json_t *scene, arrangement *plan, extent *extents)
{
    const json_t *places = json_object_get(scene, "places");
    const json_t *links = json_object_get(scene, "links");
    measure_blocks(places, plan, extents);
    for (size_t at = 0; at < json_array_size(links); at++) {
        arranged_edge edge = {block_at_end(scene, json_array_get(links, at), "from"),
                              block_at_end(scene, json_array_get(links, at), "to"), NULL};
        if (runs_backwards(places, json_array_get(links, at))) {
            edge = (arranged_edge){edge.to, edge.from, NULL};
            extents[edge.from].is_turned = !extents[edge.from].has_two_ways;
            extents[edge.to].is_turned = !extents[edge.to].has_two_ways;
        }
        if (edge.from != edge.to)
            plan->edges[plan->edge_count++] = edge;
    }
    const char *excuse = arrange_boxes(plan);
    for (size_t at = 0; at < json_array_size(places); at++)
        move_place(json_array_get(places, at), &extents[block_of(places, at)], &plan->boxes[block_of(places, at)]);
    const arranged_edge *edge = plan->edges;
    for (size_t at = 0; at < json_array_size(links); at++) {
        json_t *link = json_array_get(links, at);
        json_t *curve = block_at_end(scene, link, "from") != block_at_end(scene, link, "to") ? edge++->curve : NULL;
        bool is_turned =
            extents[block_at_end(scene, link, "from")].is_turned || extents[block_at_end(scene, link, "to")].is_turned;
        if (curve && !is_turned && !runs_backwards(places, link))
            json_object_set(link, "curve", curve);
        json_decref(curve);
    }
    return !excuse || json_object_set_new(scene, "note", json_string(excuse)) == 0;
}

bool floor_plan_arrange(json_t *scene)
{
    const json_t *places = json_object_get(scene, "places");
    arrangement plan = {.joins_ends = true};
    for (size_t at = 0; at < json_array_size(places); at++) {
        if (block_of(places, at) < 0 || (size_t)block_of(places, at) >= json_array_size(places))
            return true;
        plan.box_count = block_of(places, at) >= plan.box_count ? block_of(places, at) + 1 : plan.box_count;
    }
    if (plan.box_count <= 1)
        return true;
    plan.boxes = calloc((size_t)plan.box_count, sizeof *plan.boxes);
    plan.edges = calloc(json_array_size(json_object_get(scene, "links")) + 1, sizeof *plan.edges);
    extent *extents = calloc((size_t)plan.box_count, sizeof *extents);
    bool is_arranged = plan.boxes && plan.edges && extents && arrange_blocks(scene, &plan, extents);
    free(plan.boxes);
    free(plan.edges);
    free(extents);
    return is_arranged;
}
