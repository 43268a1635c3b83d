#include "library/traffic/sumo/vehicles.h"

#include "library/traffic/sumo/reading.h"
#include "library/traffic/sumo/routes.h"
#include "library/traffic/sumo/types.h"

#include <string.h>

/* Districts count only where no edge is given, and lateral positions only with sublanes. */
const word idle_in_vehicle[] = {
    WORD_FROM_TAZ,       WORD_TO_TAZ,          WORD_LINE,    WORD_PERSON_NUMBER, WORD_CONTAINER_NUMBER,
    WORD_DEPART_POS_LAT, WORD_ARRIVAL_POS_LAT, WORD_ARRIVAL, WORD_ROUTE_LENGTH,  WORD_NONE};

/* ---- Departing and arriving ---- */

typedef struct choice_words {
    word attribute;
    const char *const *spellings;
    traffic_choice_kind kinds[8]; /* beside them; TRAFFIC_DEFAULT if that is not modelled */
} choice_words;

static const choice_words depart_lanes = {
    WORD_DEPART_LANE,
    KEYWORDS("best", "free", "random", "allowed", "first", "best_prob"),
    {TRAFFIC_BEST, TRAFFIC_FREE, TRAFFIC_RANDOM, TRAFFIC_ALLOWED, TRAFFIC_FIRST, TRAFFIC_BEST_PROB},
};
static const choice_words depart_positions = {
    WORD_DEPART_POS,
    KEYWORDS("base", "random", "free", "random_free", "last", "stop", "splitFront"),
    {TRAFFIC_BASE, TRAFFIC_RANDOM, TRAFFIC_FREE, TRAFFIC_RANDOM_FREE, TRAFFIC_LAST, TRAFFIC_STOP},
};
static const choice_words depart_speeds = {
    WORD_DEPART_SPEED,
    KEYWORDS("max", "random", "desired", "speedLimit", "last", "avg"),
    {TRAFFIC_MAX, TRAFFIC_RANDOM, TRAFFIC_DESIRED, TRAFFIC_SPEED_LIMIT, TRAFFIC_LAST, TRAFFIC_AVERAGE},
};
static const choice_words arrival_lanes = {
    WORD_ARRIVAL_LANE,
    KEYWORDS("current", "random", "first"),
    {TRAFFIC_CURRENT, TRAFFIC_RANDOM, TRAFFIC_FIRST},
};
static const choice_words arrival_positions = {
    WORD_ARRIVAL_POS,
    KEYWORDS("max", "random", "center"),
    {TRAFFIC_MAX, TRAFFIC_RANDOM, TRAFFIC_CENTER},
};
static const choice_words arrival_speeds = {WORD_ARRIVAL_SPEED, KEYWORDS("current"), {TRAFFIC_CURRENT}};

static bool read_choice_field(rouse_field field, const choice_words *words, traffic_choice *choice)
{
    if (!field.text)
        return true;
    if (parse_number(field.text, &choice->value)) {
        choice->kind = TRAFFIC_GIVEN;
        return true;
    }

    int position = position_in(words->spellings, field.text);
    if (position < 0)
        return refuse_keyword(&field, words->spellings, "a number or one of SUMO's words is needed");
    *choice = (traffic_choice){words->kinds[position], 0};
    return true;
}

static bool read_choice(element *tag, const choice_words *words, traffic_choice *choice)
{
    if (!tag->values[words->attribute])
        return true;
    if (!read_choice_field(take_field(tag, words->attribute), words, choice))
        return false;
    if (choice->kind == TRAFFIC_DEFAULT)
        omit_value(tag, words->attribute);
    return true;
}

static bool read_default(const rouse_field *option, const choice_words *words, traffic_choice *choice)
{
    return read_choice_field(*option, words, choice) &&
           (choice->value >= 0 || rouse_refuse_field(option, "0 or more is needed"));
}

bool read_depart_defaults(reading *self)
{
    return read_default(&self->options[OPTION_DEPART_LANE], &depart_lanes, &self->default_lane) &&
           read_default(&self->options[OPTION_DEPART_SPEED], &depart_speeds, &self->default_speed);
}

static bool read_choices(element *tag, traffic_vehicle_spec *vehicle)
{
    return read_choice(tag, &depart_lanes, &vehicle->depart_lane) &&
           read_choice(tag, &depart_positions, &vehicle->depart_position) &&
           read_choice(tag, &depart_speeds, &vehicle->depart_speed) &&
           read_choice(tag, &arrival_lanes, &vehicle->arrival_lane) &&
           read_choice(tag, &arrival_positions, &vehicle->arrival_position) &&
           read_choice(tag, &arrival_speeds, &vehicle->arrival_speed);
}

/* Skips a vehicle that waits for a person, a container or a train. */
static bool read_departure(reading *self, element *tag, word attribute, double *time)
{
    rouse_field field = take_field(tag, attribute);
    if (!field.text || parse_time(field.text, time))
        return true;

    *time = self->begin;
    if (position_in(KEYWORDS("begin", "now"), field.text) >= 0)
        return true;
    if (position_in(KEYWORDS("triggered", "containerTriggered", "split"), field.text) < 0)
        return read_time(field, time);

    omit(tag->omitted, tag->place, "<%s %s=\"%s\"> (left out)", tag->spelled, field.name, field.text);
    tag->is_skipped = true;
    return true;
}

/* ---- What vehicles and flows share ---- */

static word first_given(const element *tag, const word *attributes)
{
    while (*attributes && !tag->values[*attributes])
        attributes++;
    return *attributes;
}

/* The attribute that alone says where the vehicle begins or ends, if that is not modelled. */
static word unmodelled_end(const element *tag)
{
    const char *const *given = tag->values;
    word attribute = WORD_NONE;
    if (!given[WORD_FROM] && !given[WORD_FROM_JUNCTION])
        attribute = first_given(tag, WORDS(WORD_FROM_TAZ, WORD_FROM_XY, WORD_FROM_LON_LAT));
    if (!attribute && !given[WORD_TO] && !given[WORD_TO_JUNCTION])
        attribute = first_given(tag, WORDS(WORD_TO_TAZ, WORD_TO_XY, WORD_TO_LON_LAT));
    return attribute;
}

static bool read_way(reading *self, element *tag, traffic_vehicle_spec *vehicle)
{
    self->unmodelled_end = unmodelled_end(tag);
    return copy_attribute(self, tag, WORD_ROUTE, &vehicle->route) &&
           copy_attribute(self, tag, WORD_FROM, &vehicle->from) && copy_attribute(self, tag, WORD_TO, &vehicle->to) &&
           copy_attribute(self, tag, WORD_FROM_JUNCTION, &vehicle->from_junction) &&
           copy_attribute(self, tag, WORD_TO_JUNCTION, &vehicle->to_junction) &&
           split_attribute(self, tag, WORD_VIA, &vehicle->via);
}

static bool open_vehicle(reading *self, element *tag)
{
    clear_scratch(self);
    self->stops.count = 0;
    traffic_vehicle_spec *vehicle = &self->flow.vehicle;
    vehicle->origin = origin_of(self, tag);
    vehicle->depart_lane = self->default_lane;
    vehicle->depart_speed = self->default_speed;
    return require(tag, WORDS(WORD_ID)) && copy_attribute(self, tag, WORD_ID, &vehicle->id) &&
           copy_attribute(self, tag, WORD_TYPE, &vehicle->type) && prepare_type(self, vehicle->type) &&
           read_way(self, tag, vehicle) && read_choices(tag, vehicle) &&
           (!tag->values[WORD_SPEED_FACTOR] ||
            read_positive(take_field(tag, WORD_SPEED_FACTOR), &vehicle->speed_factor));
}

/* Completes the draft. False if it has to be left out, which is then listed. */
static bool complete_vehicle(reading *self, const char *element_name)
{
    traffic_vehicle_spec *vehicle = &self->flow.vehicle;
    vehicle->stops = self->stops.items;
    vehicle->stop_count = (int)self->stops.count;
    if (!self->unmodelled_end || vehicle->route || vehicle->edges)
        return true;

    omit(&self->model->omitted, place_of(self, vehicle->origin), "<%s %s> (left out)", element_name,
         word_spellings[self->unmodelled_end]);
    return false;
}

static bool close_vehicle(reading *self, bool is_accepted)
{
    self->flow.vehicle.id = NULL;
    return built(self, is_accepted);
}

const xml_rule vehicle_content[] = {
    {WORD_ROUTE, begin_route, end_route, route_content, .idle = idle_in_route},
    {WORD_STOP, begin_stop, .children = stop_content, .idle = idle_in_stop},
    {WORD_ROUTE_DISTRIBUTION, begin_route_distribution, end_route_distribution, route_distribution_content,
     .idle = WORDS(WORD_LAST)},
    {WORD_PARAM, .begin = begin_vehicle_param},
    {0},
};

/* ---- Vehicles ---- */

bool begin_vehicle(reading *self, element *tag)
{
    self->flow.vehicle = (traffic_vehicle_spec){0};
    return require(tag, WORDS(WORD_DEPART)) && read_departure(self, tag, WORD_DEPART, &self->flow.vehicle.depart) &&
           (tag->is_skipped || open_vehicle(self, tag));
}

bool end_vehicle(reading *self)
{
    const traffic_vehicle_spec *vehicle = &self->flow.vehicle;
    if (vehicle->route || vehicle->edges)
        self->model->counts.vehicles++;
    else
        self->model->counts.trips++;
    return close_vehicle(self, !complete_vehicle(self, "trip") || traffic_add_vehicle(self->scenario, vehicle));
}

/* ---- Flows ---- */

static bool read_span(reading *self, element *tag, traffic_flow_spec *flow)
{
    flow->has_begin |= tag->values[WORD_BEGIN] != NULL;
    flow->has_end |= tag->values[WORD_END] != NULL;
    return read_departure(self, tag, WORD_BEGIN, &flow->begin) && read_time(take_field(tag, WORD_END), &flow->end);
}

static bool read_period(rouse_field field, traffic_flow_spec *flow)
{
    if (!field.text)
        return true;
    if (parse_call(field.text, "exp", &flow->rate, 1) ? flow->rate > 0
                                                      : parse_time(field.text, &flow->period) && flow->period > 0)
        return true;
    return rouse_refuse_field(&field, "a time above 0 is needed, or vehicles a second as in exp(0.1)");
}

static bool read_rate(element *tag, traffic_flow_spec *flow)
{
    int number = 0;
    flow->has_number = tag->values[WORD_NUMBER] != NULL;
    word per_hour = tag->values[WORD_VEHS_PER_HOUR] ? WORD_VEHS_PER_HOUR : WORD_PER_HOUR;
    if (!read_index(take_field(tag, WORD_NUMBER), &number) || !read_period(take_field(tag, WORD_PERIOD), flow) ||
        !read_positive(take_field(tag, per_hour), &flow->per_hour) ||
        !read_positive(take_field(tag, WORD_PROBABILITY), &flow->probability))
        return false;

    flow->number = (uint64_t)number;
    return true;
}

bool begin_flow(reading *self, element *tag)
{
    self->flow = self->interval;
    return read_span(self, tag, &self->flow) &&
           (tag->is_skipped || (open_vehicle(self, tag) && read_rate(tag, &self->flow)));
}

bool end_flow(reading *self)
{
    self->model->counts.flows++;
    return close_vehicle(self, !complete_vehicle(self, "flow") || traffic_add_flow(self->scenario, &self->flow));
}

bool begin_interval(reading *self, element *tag)
{
    traffic_flow_spec span = {0};
    if (!read_span(self, tag, &span))
        return false;
    if (!tag->is_skipped)
        self->interval = span;
    return true;
}

bool end_interval(reading *self)
{
    self->interval = (traffic_flow_spec){0};
    return true;
}
