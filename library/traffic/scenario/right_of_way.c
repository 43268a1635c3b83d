#include "library/traffic/scenario/right_of_way.h"

#include "library/traffic/scenario/geometry.h"

#define DEFAULT_VISIBILITY 4.5
#define ZIPPER_VISIBILITY 100

static const connection_draft *connection_of(const right_of_way *rules, const lane_link *link)
{
    return rules->scenario->draft->network->connections_by_link[link->number];
}

static point heading_in(const lane *incoming)
{
    return outline_last_heading(incoming->outline);
}

bool links_are_oncoming(const lane_link *one, const lane_link *other)
{
    return headings_oppose(heading_in(one->from), heading_in(other->from));
}

/* ---- From request rows ---- */

static const traffic_request *request_of(const right_of_way *rules, const lane_link *link)
{
    return &rules->node->spec.requests[connection_of(rules, link)->row];
}

static bool is_marked(const right_of_way *rules, const char *digits, const lane_link *link)
{
    return digits[rules->node->spec.request_count - 1 - connection_of(rules, link)->row] == '1';
}

static bool row_names(const right_of_way *rules, const lane_link *own, const lane_link *other)
{
    const traffic_request *request = request_of(rules, own);
    return is_marked(rules, request->foes, other) || is_marked(rules, request->response, other);
}

/* ---- Worked out ---- */

/* Above 0 if `one` is the greater road: by priority, then speed, then lanes, as in netconvert. */
static int compare_roads(const traffic_scenario *scenario, const edge *one, const edge *other)
{
    const edge_draft *const *given = scenario->draft->network->drafts_by_edge;
    if (given[one->number]->priority != given[other->number]->priority)
        return given[one->number]->priority > given[other->number]->priority ? 1 : -1;
    if (one->lanes->speed != other->lanes->speed)
        return one->lanes->speed > other->lanes->speed ? 1 : -1;
    return one->lane_count - other->lane_count;
}

static bool roads_oppose(const edge *one, const edge *other)
{
    return headings_oppose(heading_in(one->lanes), heading_in(other->lanes));
}

/* The greatest incoming edge but `taken`. Among equals it is one that faces `taken`, or else the first. */
static const edge *greatest_road(const right_of_way *rules, const edge *taken)
{
    const edge *greatest = NULL;
    for (int i = 0; i < rules->node->incoming_count; i++) {
        const edge *road = rules->node->incoming[i];
        if (road == taken)
            continue;
        int order = greatest ? compare_roads(rules->scenario, road, greatest) : 1;
        if (order > 0 || (order == 0 && taken && roads_oppose(road, taken)))
            greatest = road;
    }
    return greatest;
}

right_of_way right_of_way_at(const traffic_scenario *scenario, const junction *node)
{
    right_of_way rules = {.scenario = scenario, .node = draft_of_junction(scenario, node)};
    if (!is_worked_out(rules.node))
        return rules;

    rules.major[0] = greatest_road(&rules, NULL);
    const edge *second = greatest_road(&rules, rules.major[0]);
    if (second && roads_oppose(second, rules.major[0]))
        rules.major[1] = second;
    return rules;
}

static bool is_major(const right_of_way *rules, const lane_link *link)
{
    return link->from->edge == rules->major[0] || link->from->edge == rules->major[1];
}

/* A U-turn is the sharpest turn to the left, whichever way rounding has it. */
static double leftward_turn(const lane_link *link)
{
    return link->direction == 't' ? M_PI
                                  : turn_between(heading_in(link->from), outline_first_heading(link->to->outline));
}

/* Between equals: who turns further left across the other, or else who has the other on the side that goes first. */
static bool yields_to_equal(const right_of_way *rules, const lane_link *own, const lane_link *other)
{
    double lead = links_are_oncoming(own, other) ? leftward_turn(own) - leftward_turn(other)
                                                 : turn_between(heading_in(own->from), heading_in(other->from));
    if (lead == 0)
        return own->number > other->number;
    if (rules->node->type->rule == RULE_LEFT_BEFORE_RIGHT && !links_are_oncoming(own, other))
        return lead < 0;
    return lead > 0;
}

static bool has_priority_road(const right_of_way *rules)
{
    junction_rule rule = rules->node->type->rule;
    return rule == RULE_PRIORITY || rule == RULE_PRIORITY_STOP || rule == RULE_ZIPPER;
}

static bool yields_by_rule(const right_of_way *rules, const lane_link *own, const lane_link *other)
{
    const edge *own_road = own->from->edge;
    const edge *other_road = other->from->edge;
    if (rules->node->type->rule == RULE_ZIPPER && own->to == other->to)
        return true;
    if (own_road == other_road)
        return own->from->index > other->from->index;
    if (own_road->is_in_roundabout != other_road->is_in_roundabout)
        return other_road->is_in_roundabout;

    bool share_a_green = rules->node->type->has_light && links_are_oncoming(own, other);
    if (!has_priority_road(rules) || share_a_green)
        return yields_to_equal(rules, own, other);
    if (is_major(rules, own) != is_major(rules, other))
        return is_major(rules, other);

    int order = links_are_oncoming(own, other) ? 0 : compare_roads(rules->scenario, own_road, other_road);
    return order != 0 ? order < 0 : yields_to_equal(rules, own, other);
}

/* ---- Either ---- */

bool right_of_way_separates(const right_of_way *rules, const lane_link *one, const lane_link *other)
{
    if (rules->node->type->rule == RULE_NONE)
        return false;
    if (is_worked_out(rules->node))
        return true;
    return rules->node->spec.request_count > 0 && (row_names(rules, one, other) || row_names(rules, other, one));
}

bool right_of_way_yields(const right_of_way *rules, const lane_link *own, const lane_link *other, bool do_conflict)
{
    if (!is_worked_out(rules->node))
        return rules->node->spec.request_count > 0 && is_marked(rules, request_of(rules, own)->response, other);
    return do_conflict && rules->node->type->rule != RULE_NONE && yields_by_rule(rules, own, other);
}

static bool has_merge(const lane_link *link)
{
    return link->to->entry_count > 1;
}

static char state_of(const right_of_way *rules, const lane_link *link)
{
    const junction_type *type = rules->node->type;
    bool gives_way = link->gives_way_count > 0;
    if (type->has_light)
        return gives_way ? 'o' : 'O';
    if (type->rule == RULE_ALLWAY_STOP)
        return 'w';
    if (type->rule == RULE_PRIORITY_STOP && is_worked_out(rules->node) && !is_major(rules, link))
        return 's';
    if (!gives_way)
        return 'M';
    if (type->rule == RULE_ZIPPER && has_merge(link))
        return 'Z';
    return has_priority_road(rules) ? 'm' : '=';
}

/* From a minor road there is no room to wait inside: the major road comes first. */
static bool waits_for_oncoming(const right_of_way *rules, const lane_link *link)
{
    bool turns_left = link->direction == 'l' || link->direction == 'L' || link->direction == 't';
    bool may_enter = rules->node->type->has_light || (link->state == 'm' && is_major(rules, link));
    for (int i = 0; turns_left && may_enter && i < link->gives_way_count; i++)
        if (link->gives_way_to[i].is_oncoming)
            return true;
    return false;
}

static double furthest_waiting_point(const right_of_way *rules, const lane_link *link)
{
    if (is_worked_out(rules->node))
        return waits_for_oncoming(rules, link) ? link->way->length : 0;
    bool waits_inside = rules->node->spec.request_count > 0 && request_of(rules, link)->waits_inside;
    return waits_inside && link->part_count > 1 ? link->parts[0].length : 0;
}

void right_of_way_mark(const right_of_way *rules, lane_link *link)
{
    const traffic_connection_spec *spec = &connection_of(rules, link)->spec;
    link->state = spec->state ? spec->state : state_of(rules, link);
    link->visibility = link->state == 'Z' ? ZIPPER_VISIBILITY : DEFAULT_VISIBILITY;
    if (spec->has_visibility)
        link->visibility = spec->visibility;
    link->waiting_point = furthest_waiting_point(rules, link);
}
