#include "library/traffic/variants/widening.h"

#include "library/traffic/variants/retiming.h"

typedef struct patch {
    xml_writer out;
    patch_kind kind;
    const traffic_scenario *scenario;
} patch;

const char *network_path(const rouse_model *model)
{
    return model->inputs[1]; /* after the configuration */
}

static void write_link(patch *self, const char *element, const lane_link *link, int from_lane, int to_lane)
{
    xml_writer *out = &self->out;
    if (self->kind == PATCH_SIGNALS && link->signal < 0)
        return;
    xml_markup(out, "    <");
    xml_markup(out, element);
    xml_text(out, "from", link->from->edge->id);
    xml_text(out, "to", link->to->edge->id);
    xml_count(out, "fromLane", (uint64_t)from_lane);
    xml_count(out, "toLane", (uint64_t)to_lane);
    if (self->kind == PATCH_SIGNALS) {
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

static void write_links(patch *self, const edge *road)
{
    const lane *outer = &road->lanes[road->lane_count - 1];
    const lane_link *end = outer->exits + outer->exit_count;
    bool has_turn = false;
    for (const lane_link *link = outer->exits; link < end; link++)
        has_turn |= is_outer_turn(outer, link) && link->direction != 't';

    for (const lane_link *link = outer->exits; link < end; link++) {
        bool moves = is_outer_turn(outer, link);
        bool has_room = link->to->index + 1 < link->to->edge->lane_count;
        if (moves && self->kind == PATCH_CONNECTIONS)
            write_link(self, "delete", link, outer->index, link->to->index);
        if (moves || (!has_turn && (link->direction == 's' || outer->exits[0].to->edge == end[-1].to->edge)))
            write_link(self, "connection", link, road->lane_count, link->to->index + (!moves && has_room));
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
        if (!signal_is_writable(plan) || !(controls(road->from, signal) || controls(road->to, signal)))
            continue;
        write_program(&self->out, plan, plan->first_program);
        for (const lane_link *link = scenario->links; link < scenario->links + scenario->link_count; link++)
            if (link->signal == signal && !(link->from == outer && is_outer_turn(outer, link)))
                write_link(self, "connection", link, link->from->index, link->to->index);
    }
}

void write_widening(FILE *file, patch_kind kind, const traffic_scenario *scenario, const edge *road)
{
    static const char *const roots[PATCH_KINDS] = {"edges", "connections", "tlLogics"};
    patch self = {.kind = kind, .scenario = scenario};
    fprintf(file, "<%s>\n", roots[kind]);
    xml_begin(&self.out, file);
    if (kind == PATCH_EDGES) {
        xml_markup(&self.out, "    <edge");
        xml_text(&self.out, "id", road->id);
        xml_count(&self.out, "numLanes", (uint64_t)road->lane_count + 1);
        xml_markup(&self.out, "/>\n");
    } else {
        if (kind == PATCH_SIGNALS)
            pin_signals(&self, road);
        write_links(&self, road);
    }
    xml_flush(&self.out);
    xml_close_document(file, roots[kind]);
}
