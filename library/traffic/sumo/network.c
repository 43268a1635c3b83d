/* netconvert has already worked most of its settings into the lanes, requests and link states, so those are idle. */
#include "library/traffic/sumo/network.h"

#include "library/traffic/sumo/reading.h"
#include "library/traffic/sumo/signals.h"

#include <string.h>

/* ---- Edges ---- */

static bool begin_edge(reading *self, element *tag)
{
    static const char *const functions[] = {"normal", "internal", "crossing", "walkingarea", "connector", NULL};
    static const traffic_edge_function meanings[] = {TRAFFIC_EDGE_NORMAL, TRAFFIC_EDGE_INTERNAL, TRAFFIC_EDGE_CROSSING,
                                                     TRAFFIC_EDGE_WALKING_AREA, TRAFFIC_EDGE_NORMAL};
    rouse_field function = take_field(tag, WORD_FUNCTION);
    int position = function.text ? position_in(functions, function.text) : 0;
    if (position < 0)
        return refuse_keyword(&function, functions, "an edge has no such function");

    clear_scratch(self);
    self->lanes.count = 0;
    traffic_edge_spec *edge = &self->edge;
    *edge = (traffic_edge_spec){.function = meanings[position], .origin = origin_of(self, tag)};
    return require(tag, WORDS(WORD_ID)) && copy_attribute(self, tag, WORD_ID, &edge->id) &&
           copy_attribute(self, tag, WORD_FROM, &edge->from) && copy_attribute(self, tag, WORD_TO, &edge->to);
}

static bool end_edge(reading *self)
{
    if (self->lanes.count == 0)
        return rouse_refuse(self->problem, place_of(self, self->edge.origin),
                            "this <edge> has no <lane>; build the network with netconvert");

    self->edge.lanes = self->lanes.items;
    self->edge.lane_count = (int)self->lanes.count;
    return built(self, traffic_add_edge(self->scenario, &self->edge));
}

/* `x,y`, or `x,y,z`. Heights do not change how vehicles move. */
static bool scan_point(const char **text, traffic_point *point)
{
    if (!scan_number(text, &point->x) || *(*text)++ != ',' || !scan_number(text, &point->y))
        return false;
    if (**text == ',' && (++*text, !scan_number(text, &(double){0})))
        return false;
    return **text == ' ' || **text == '\0';
}

static bool read_shape(reading *self, rouse_field field, traffic_lane_spec *lane)
{
    const char *text = field.text ? field.text : "";
    traffic_point *points = take_scratch(self, (strlen(text) / strlen("0,0 ") + 2) * sizeof *points);
    if (!points)
        return false;

    int count = 0;
    while (*text) {
        if (*text == ' ')
            text++;
        else if (!scan_point(&text, &points[count++]))
            return rouse_refuse_field(&field, "point %d is broken; write points as x,y with spaces between", count);
    }

    if (count == 1)
        points[count++] = points[0];
    lane->shape = count > 0 ? points : NULL;
    lane->shape_count = count;
    return true;
}

/* Its place in the edge counts, and not its index, which is wrong in some published networks. */
static bool begin_lane(reading *self, element *tag)
{
    if (!require(tag, WORDS(WORD_ID, WORD_SPEED, WORD_LENGTH)))
        return false;

    traffic_lane_spec *lane = add_item(self, &self->lanes, sizeof *lane);
    if (!lane)
        return false;

    *lane = (traffic_lane_spec){0};
    bool accelerates = false;
    if (!read_number(take_field(tag, WORD_SPEED), &lane->speed) ||
        !read_number(take_field(tag, WORD_LENGTH), &lane->length) ||
        !read_number(take_field(tag, WORD_WIDTH), &lane->width) ||
        !read_flag(take_field(tag, WORD_ACCELERATION), &accelerates))
        return false;

    if (accelerates)
        omit_value(tag, WORD_ACCELERATION);
    if (lane->speed == 0)
        omit_value(tag, WORD_SPEED);
    return copy_attribute(self, tag, WORD_ID, &lane->id) && copy_attribute(self, tag, WORD_ALLOW, &lane->allow) &&
           copy_attribute(self, tag, WORD_DISALLOW, &lane->disallow) &&
           copy_attribute(self, tag, WORD_CHANGE_LEFT, &lane->change_left) &&
           copy_attribute(self, tag, WORD_CHANGE_RIGHT, &lane->change_right) &&
           read_shape(self, take_field(tag, WORD_SHAPE), lane);
}

/* ---- Junctions ---- */

static bool read_junction_type(reading *self, element *tag)
{
    const char *const *modelled = KEYWORDS(
        "priority", "dead_end", "traffic_light", "right_before_left", "left_before_right", "priority_stop",
        "allway_stop", "zipper", "traffic_light_right_on_red", "traffic_light_unregulated", "unregulated", "district");
    const char *type = take(tag, WORD_TYPE);
    if (type && position_in(modelled, type) < 0) {
        omit_value(tag, WORD_TYPE);
        if (position_in(KEYWORDS("rail_signal", "rail_crossing"), type) < 0)
            return true;
    }
    return copy_attribute(self, tag, WORD_TYPE, &self->junction.type);
}

static bool begin_junction(reading *self, element *tag)
{
    const char *type = take(tag, WORD_TYPE);
    tag->is_skipped = type && strcmp(type, "internal") == 0;
    if (tag->is_skipped)
        return true;

    clear_scratch(self);
    self->requests.count = 0;
    traffic_junction_spec *junction = &self->junction;
    *junction = (traffic_junction_spec){.origin = origin_of(self, tag)};
    return require(tag, WORDS(WORD_ID, WORD_X, WORD_Y)) && copy_attribute(self, tag, WORD_ID, &junction->id) &&
           read_junction_type(self, tag) && read_number(take_field(tag, WORD_X), &junction->x) &&
           read_number(take_field(tag, WORD_Y), &junction->y) &&
           split_attribute(self, tag, WORD_INC_LANES, &junction->incoming_lanes);
}

static bool end_junction(reading *self)
{
    static const char *const no_lanes[] = {NULL};
    if (!self->junction.incoming_lanes)
        self->junction.incoming_lanes = no_lanes;
    self->junction.requests = self->requests.items;
    self->junction.request_count = (int)self->requests.count;
    return built(self, traffic_add_junction(self->scenario, &self->junction));
}

static bool check_index(element *tag, size_t expected)
{
    rouse_field field = take_field(tag, WORD_INDEX);
    int index = (int)expected;
    return read_index(field, &index) &&
           ((size_t)index == expected || rouse_refuse_field(&field, "%zu is next; list them in order", expected));
}

static bool begin_request(reading *self, element *tag)
{
    if (!require(tag, WORDS(WORD_RESPONSE, WORD_FOES)) || !check_index(tag, self->requests.count))
        return false;

    traffic_request *request = add_item(self, &self->requests, sizeof *request);
    if (!request)
        return false;

    request->waits_inside = false;
    return copy_attribute(self, tag, WORD_RESPONSE, &request->response) &&
           copy_attribute(self, tag, WORD_FOES, &request->foes) &&
           read_flag(take_field(tag, WORD_CONT), &request->waits_inside);
}

/* 0, which leaves it to the builder, unless it is one of `letters`. */
static char take_letter(element *tag, word attribute, const char *letters)
{
    const char *text = take(tag, attribute);
    if (!text)
        return 0;
    if (text[0] != '\0' && text[1] == '\0' && strchr(letters, text[0]))
        return text[0];

    omit_value(tag, attribute);
    return 0;
}

static const char *take_filled(element *tag, word attribute)
{
    const char *text = take(tag, attribute);
    return text && *text ? text : NULL;
}

static bool read_signal_index(rouse_field field, int *index)
{
    return (field.text && strcmp(field.text, "-1") == 0) || read_index(field, index);
}

static bool begin_connection(reading *self, element *tag)
{
    traffic_connection_spec link = {
        .from = take(tag, WORD_FROM),
        .to = take(tag, WORD_TO),
        .via = take_filled(tag, WORD_VIA),
        .signal = take_filled(tag, WORD_TL),
        .signal_index = -1,
        .state = take_letter(tag, WORD_STATE, "Mm=swZOo"),
        .direction = take_letter(tag, WORD_DIR, "slrLRtT"),
        .has_visibility = tag->values[WORD_VISIBILITY] != NULL,
        .allow = take_filled(tag, WORD_ALLOW),
        .disallow = take_filled(tag, WORD_DISALLOW),
        .origin = origin_of(self, tag),
    };
    bool keeps_clear = true;
    if (!require(tag, WORDS(WORD_FROM, WORD_TO, WORD_FROM_LANE, WORD_TO_LANE)) ||
        (link.signal && !require(tag, WORDS(WORD_LINK_INDEX))) ||
        !read_index(take_field(tag, WORD_FROM_LANE), &link.from_lane) ||
        !read_index(take_field(tag, WORD_TO_LANE), &link.to_lane) ||
        !read_signal_index(take_field(tag, WORD_LINK_INDEX), &link.signal_index) ||
        !read_flag(take_field(tag, WORD_KEEP_CLEAR), &keeps_clear) ||
        !read_number(take_field(tag, WORD_VISIBILITY), &link.visibility))
        return false;

    link.may_block = !keeps_clear;
    return built(self, traffic_add_connection(self->scenario, &link));
}

static bool begin_roundabout(reading *self, element *tag)
{
    clear_scratch(self);
    traffic_roundabout_spec roundabout = {.origin = origin_of(self, tag)};
    if (!split_attribute(self, tag, WORD_EDGES, &roundabout.edges))
        return false;
    if (roundabout.edges)
        return built(self, traffic_add_roundabout(self->scenario, &roundabout));

    omit(tag->omitted, tag->place, "<roundabout> without edges");
    return true;
}

/* ---- The file ---- */

static bool refuse_old_format(reading *self, element *tag)
{
    return rouse_refuse(self->problem, tag->place,
                        "<%s> belongs to networks from before SUMO 0.13; build the network again with netconvert",
                        tag->spelled);
}

static bool begin_network(reading *self, element *tag)
{
    return tag->name == WORD_NET ||
           rouse_refuse(self->problem, tag->place,
                        "a network begins with <net>, and this file with <%.100s>; give one that netconvert has built",
                        tag->spelled);
}

static const xml_rule only_params[] = {{.name = WORD_PARAM}, {0}};

static const xml_rule edge_content[] = {
    {WORD_LANE, begin_lane, .children = only_params,
     .idle = WORDS(WORD_INDEX, WORD_END_OFFSET, WORD_CUSTOM_SHAPE, WORD_OUTLINE_SHAPE, WORD_TYPE, WORD_FRICTION)},
    {.name = WORD_PARAM},
    {0},
};

static const xml_rule junction_content[] = {{WORD_REQUEST, .begin = begin_request}, {.name = WORD_PARAM}, {0}};

const xml_rule edge_type_content[] = {
    {WORD_LANE_TYPE, .children = only_params, .idle = WORDS(WORD_ANY)},
    {.name = WORD_MESO},
    {.name = WORD_PARAM},
    {0},
};

static const xml_rule network_content[] = {
    {WORD_CONNECTION, begin_connection, .children = only_params,
     .idle = WORDS(WORD_PASS, WORD_UNCONTROLLED, WORD_CONT_POS, WORD_SPEED, WORD_LENGTH, WORD_SHAPE, WORD_TYPE,
                   WORD_CHANGE_LEFT, WORD_CHANGE_RIGHT)},
    {WORD_EDGE, begin_edge, end_edge, edge_content,
     .idle = WORDS(WORD_PRIORITY, WORD_TYPE, WORD_SHAPE, WORD_SPREAD_TYPE, WORD_LENGTH, WORD_DISTANCE,
                   WORD_CROSSING_EDGES, WORD_ROUTING_TYPE)},
    {WORD_JUNCTION, begin_junction, end_junction, junction_content,
     .idle = WORDS(WORD_INT_LANES, WORD_SHAPE, WORD_Z, WORD_RADIUS, WORD_CUSTOM_SHAPE, WORD_RIGHT_OF_WAY, WORD_FRINGE,
                   WORD_ROUNDABOUT)},
    {WORD_TL_LOGIC, begin_signal, end_signal, .children = signal_content},
    {WORD_ROUNDABOUT, begin_roundabout, .idle = WORDS(WORD_NODES)},
    {WORD_TYPE, .children = edge_type_content, .idle = WORDS(WORD_ANY)},
    {WORD_SUCC, .begin = refuse_old_format},
    {.name = WORD_LOCATION},
    {.name = WORD_PROHIBITION},
    {.name = WORD_TAZ},
    {.name = WORD_PARAM},
    {0},
};

const xml_rule network_file = {WORD_ANY, begin_network, .children = network_content, .idle = WORDS(WORD_ANY)};
