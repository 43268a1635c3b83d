#include "library/traffic/variants/retiming.h"
#include <rouse/traffic_variants.h>

/* Of a lane's traffic. Fewer would leave a lane of their own all but empty. */
#define LEAST_SHARE_THAT_TURNS 0.1

#define NO_LANE (-1)

typedef struct patch {
    xml_writer out;
    traffic_patch kind;
    const traffic_scenario *scenario;
    const double *flows;
} patch;

const char *traffic_network_path(const rouse_model *model)
{
    return model->inputs[1]; /* after the configuration */
}

static void write_link(patch *self, const char *element, const lane_link *link, int from_lane, int to_lane)
{
    xml_writer *out = &self->out;
    if (self->kind == TRAFFIC_PATCH_SIGNALS && link->signal < 0)
        return;
    xml_markup(out, "    <");
    xml_markup(out, element);
    xml_text(out, "from", link->from->edge->id);
    xml_text(out, "to", link->to->edge->id);
    xml_count(out, "fromLane", (uint64_t)from_lane);
    xml_count(out, "toLane", (uint64_t)to_lane);
    if (self->kind == TRAFFIC_PATCH_SIGNALS) {
        xml_text(out, "tl", self->scenario->signals[link->signal].id);
        xml_count(out, "linkIndex", (uint64_t)link->signal_index);
    }
    xml_markup(out, "/>\n");
}

/* Exits are listed from the kerb outwards, on whichever side traffic keeps. */
static bool is_outer_turn(const lane *outer, const lane_link *link)
{
    return link->direction != 's' && link->to->edge != outer->exits[0].to->edge;
}

static bool few_turn(const patch *self, const lane *outer)
{
    double all = 0;
    double turning = 0;
    for (const lane_link *link = outer->exits; link < outer->exits + outer->exit_count; link++) {
        all += self->flows[link->number];
        turning += is_outer_turn(outer, link) ? self->flows[link->number] : 0;
    }
    return turning < LEAST_SHARE_THAT_TURNS * all;
}

static bool has_outer_turn(const lane *outer)
{
    for (const lane_link *link = outer->exits; link < outer->exits + outer->exit_count; link++)
        if (is_outer_turn(outer, link) && link->direction != 't')
            return true;
    return false;
}

/* Whether the lane `step` further out than the link's target is like that one, and not yet fed from the link's edge. */
static bool has_spare_target(const lane_link *link, int step)
{
    const edge *beyond = link->to->edge;
    int index = link->to->index + step;
    if (index < 0 || index >= beyond->lane_count || beyond->lanes[index].allowed != link->to->allowed)
        return false;
    for (int i = 0; i < beyond->lanes[index].entry_count; i++)
        if (beyond->lanes[index].entries[i]->from->edge == link->from->edge)
            return false;
    return true;
}

/* The indices of the lanes that the old outer lane and the new one lead to, in one direction. */
typedef struct targets {
    int of_old, of_new;
} targets;

static targets targets_of(const patch *self, const lane *outer, const lane_link *link)
{
    int index = link->to->index;
    bool has_turn = has_outer_turn(outer);
    bool has_one_direction = outer->exits[0].to->edge == outer->exits[outer->exit_count - 1].to->edge;
    if (is_outer_turn(outer, link))
        return (targets){NO_LANE, index};
    if (has_turn ? link->direction != 's' || !few_turn(self, outer) : link->direction != 's' && !has_one_direction)
        return (targets){index, NO_LANE};
    if (has_spare_target(link, 1))
        return (targets){index, index + 1};
    if (has_spare_target(link, -1))
        return (targets){index - 1, index};
    return (targets){index, has_turn ? NO_LANE : index};
}

static void write_links(patch *self, const edge *road)
{
    const lane *outer = &road->lanes[road->lane_count - 1];
    for (const lane_link *link = outer->exits; link < outer->exits + outer->exit_count; link++) {
        targets to = targets_of(self, outer, link);
        if (to.of_old != link->to->index && self->kind == TRAFFIC_PATCH_CONNECTIONS)
            write_link(self, "delete", link, outer->index, link->to->index);
        if (to.of_old != link->to->index && to.of_old != NO_LANE)
            write_link(self, "connection", link, outer->index, to.of_old);
        if (to.of_new != NO_LANE)
            write_link(self, "connection", link, road->lane_count, to.of_new);
    }
    for (int i = 0; i < outer->entry_count; i++)
        write_link(self, "connection", outer->entries[i], outer->entries[i]->from->index, road->lane_count);
}

static bool controls(const junction *node, int signal)
{
    for (int i = 0; node && i < node->link_count; i++)
        if (node->links[i]->signal == signal)
            return true;
    return false;
}

/* netconvert would otherwise invent new programs and indices at both ends of the edge. */
static void pin_signals(patch *self, const edge *road)
{
    const traffic_scenario *scenario = self->scenario;
    const lane *outer = &road->lanes[road->lane_count - 1];
    for (int signal = 0; signal < scenario->signal_count; signal++) {
        const signal_plan *plan = &scenario->signals[signal];
        if (!retiming_can_write(plan) || !(controls(road->from, signal) || controls(road->to, signal)))
            continue;
        retiming_write_program(&self->out, plan, plan->first_program);
        for (const lane_link *link = scenario->links; link < scenario->links + scenario->link_count; link++)
            if (link->signal == signal &&
                (link->from != outer || targets_of(self, outer, link).of_old == link->to->index))
                write_link(self, "connection", link, link->from->index, link->to->index);
    }
}

const char *traffic_widenable_end(const traffic_scenario *scenario, int edge_number)
{
    const edge *road = &scenario->edges[edge_number];
    return road->to && road->lane_count < MOST_LANES_OF_AN_EDGE ? road->to->id : NULL;
}

void traffic_write_widening(FILE *file, traffic_patch kind, const traffic_scenario *scenario, int edge_number,
                            const double *flows)
{
    static const char *const roots[TRAFFIC_PATCH_KINDS] = {"edges", "connections", "tlLogics"};
    const edge *road = &scenario->edges[edge_number];
    patch self = {.kind = kind, .scenario = scenario, .flows = flows};
    fprintf(file, "<%s>\n", roots[kind]);
    xml_begin(&self.out, file);
    if (kind == TRAFFIC_PATCH_EDGES) {
        xml_markup(&self.out, "    <edge");
        xml_text(&self.out, "id", road->id);
        xml_count(&self.out, "numLanes", (uint64_t)road->lane_count + 1);
        xml_markup(&self.out, "/>\n");
    } else {
        if (kind == TRAFFIC_PATCH_SIGNALS)
            pin_signals(&self, road);
        write_links(&self, road);
    }
    xml_flush(&self.out);
    xml_close_document(file, roots[kind]);
}
