#include "library/traffic/sumo/routes.h"

#include "library/traffic/sumo/distributions.h"
#include "library/traffic/sumo/roadside.h"

#include <math.h>
#include <string.h>

/* What SUMO's routers and outputs note about a route or a stop. */
const word idle_in_route[] = {WORD_COST,   WORD_SAVINGS,          WORD_EXIT_TIMES,        WORD_ROUTE_LENGTH,
                              WORD_REASON, WORD_REPLACED_ON_EDGE, WORD_REPLACED_ON_INDEX, WORD_REPLACED_AT_TIME,
                              WORD_NONE};
const word idle_in_stop[] = {WORD_ACT_TYPE, WORD_TRIP_ID, WORD_LINE, WORD_ARRIVAL, WORD_STARTED, WORD_ENDED, WORD_NONE};

/* ---- Stops ---- */

static bool read_stop_place(reading *self, element *tag, traffic_stop_spec *stop)
{
    for (const place_word *kind = place_words; kind->name && !stop->place; kind++) {
        stop->place_kind = kind->kind;
        if (!copy_attribute(self, tag, kind->name, &stop->place))
            return false;
    }

    stop->has_start = tag->values[WORD_START_POS] != NULL;
    stop->has_end = tag->values[WORD_END_POS] != NULL;
    return copy_attribute(self, tag, WORD_LANE, &stop->lane) && copy_attribute(self, tag, WORD_EDGE, &stop->edge) &&
           read_number(take_field(tag, WORD_START_POS), &stop->start) &&
           read_number(take_field(tag, WORD_END_POS), &stop->end) &&
           read_flag(take_field(tag, WORD_FRIENDLY_POS), &stop->friendly_position);
}

static bool read_duration(rouse_field field, traffic_stop_spec *stop)
{
    if (!field.text || !strchr(field.text, '('))
        return read_time(field, &stop->duration);

    normal_arguments spread;
    if (!parse_normal(field.text, &spread))
        return rouse_refuse_field(&field, "write a time, norm(mean,deviation) or normc(mean,deviation,min,max)");
    stop->duration = spread.mean;
    stop->duration_deviation = spread.max == 0 ? 0 : spread.deviation;
    stop->duration_min = fmax(spread.min, 0);
    stop->duration_max = fmin(spread.max, TRAFFIC_MOST_SECONDS);
    return true;
}

/* SUMO writes -1 for a time that is not given. */
static bool read_stop_times(element *tag, traffic_stop_spec *stop)
{
    stop->until = -1;
    if (!read_duration(take_field(tag, WORD_DURATION), stop) || !read_time(take_field(tag, WORD_UNTIL), &stop->until))
        return false;

    stop->has_until = stop->until != -1;
    if (stop->duration == -1)
        stop->duration = 0;
    return true;
}

static void omit_unless(element *tag, word attribute, const char *neutral)
{
    const char *value = take(tag, attribute);
    if (value && *value && !means_the_same(value, neutral))
        omit_value(tag, attribute);
}

static bool read_parking(element *tag, traffic_stop_spec *stop)
{
    rouse_field parking = take_field(tag, WORD_PARKING);
    if (!parking.text || strcmp(parking.text, "opportunistic") != 0)
        return read_flag(parking, &stop->parks);

    omit_value(tag, WORD_PARKING);
    return true;
}

/* Outside a vehicle, a route is a timetable that counts from each departure. */
bool begin_stop(reading *self, element *tag)
{
    double passing_speed = 0;
    if (!read_number(take_field(tag, WORD_SPEED), &passing_speed))
        return false;
    if (passing_speed > 0) {
        omit(tag->omitted, tag->place, "<stop speed> (the waypoint is left out)");
        tag->is_skipped = true;
        return true;
    }

    traffic_stop_spec *stop = add_item(self, &self->stops, sizeof *stop);
    if (!stop)
        return false;

    *stop = (traffic_stop_spec){.until_from_departure = !self->flow.vehicle.id, .origin = origin_of(self, tag)};
    self->model->counts.stops++;
    omit_unless(tag, WORD_TRIGGERED, "false");
    omit_unless(tag, WORD_CONTAINER_TRIGGERED, "false");
    omit_unless(tag, WORD_INDEX, "end");
    return read_stop_place(self, tag, stop) && read_stop_times(tag, stop) && read_parking(tag, stop);
}

const xml_rule stop_content[] = {{.name = WORD_PARAM}, {0}};

/* ---- Routes ---- */

/* An id for what a vehicle or a distribution holds. SUMO allows no space in an id, so no file has the same. */
static const char *inner_id(reading *self, const char *holder, size_t number)
{
    size_t size = strlen(holder) + sizeof " (18446744073709551615)";
    char *id = take_scratch(self, size);
    if (id)
        snprintf(id, size, "%s (%zu)", holder, number);
    return id;
}

static bool begin_definition(reading *self, element *tag, const char **id)
{
    const traffic_vehicle_spec *vehicle = &self->flow.vehicle;
    if (!vehicle->id && !self->distribution.id) {
        clear_scratch(self);
        self->stops.count = 0;
        return require(tag, WORDS(WORD_ID)) && copy_attribute(self, tag, WORD_ID, id);
    }
    if (vehicle->id && (vehicle->route || vehicle->edges))
        return rouse_refuse(self->problem, tag->place, "'%.100s' already has a route; keep one", vehicle->id);
    return copy_attribute(self, tag, WORD_ID, id);
}

static bool read_route_share(reading *self, element *tag)
{
    traffic_route_spec *route = &self->route;
    double weight = OWN_WEIGHT;
    tag->is_skipped = tag->values[WORD_REF_ID] != NULL;
    if (tag->is_skipped && !copy_attribute(self, tag, WORD_REF_ID, &route->id))
        return false;
    if (!tag->is_skipped && (!route->id || self->flow.vehicle.id))
        route->id = inner_id(self, self->distribution.id, self->shares.count + 1);
    return route->id && read_weight(tag, &weight) && add_share(self, route->id, weight);
}

bool begin_route(reading *self, element *tag)
{
    traffic_route_spec *route = &self->route;
    *route = (traffic_route_spec){.origin = origin_of(self, tag)};
    if (!begin_definition(self, tag, &route->id) || (self->distribution.id && !read_route_share(self, tag)))
        return false;
    if (tag->is_skipped)
        return true;

    take(tag, WORD_PROBABILITY);
    self->first_route_stop = self->stops.count;
    return require(tag, WORDS(WORD_EDGES)) && split_attribute(self, tag, WORD_EDGES, &route->edges) &&
           read_index(take_field(tag, WORD_REPEAT), &route->repeat) &&
           read_time(take_field(tag, WORD_CYCLE_TIME), &route->cycle_time);
}

/* The stops in a vehicle's own route are the vehicle's, so that they are not repeated with it. */
bool end_route(reading *self)
{
    traffic_route_spec *route = &self->route;
    traffic_vehicle_spec *vehicle = &self->flow.vehicle;
    if (vehicle->id && !self->distribution.id) {
        if (route->repeat == 0) {
            vehicle->edges = route->edges;
            return true;
        }
        route->id = vehicle->route = inner_id(self, vehicle->id, self->model->counts.routes + 1);
        self->first_route_stop = self->stops.count;
    }

    route->stop_count = (int)(self->stops.count - self->first_route_stop);
    route->stops = route->stop_count ? (traffic_stop_spec *)self->stops.items + self->first_route_stop : NULL;
    self->stops.count = self->first_route_stop;
    self->model->counts.routes++;
    return route->id && built(self, traffic_add_route(self->scenario, route));
}

const xml_rule route_content[] = {
    {WORD_STOP, begin_stop, .children = stop_content, .idle = idle_in_stop},
    {.name = WORD_PARAM},
    {0},
};

bool begin_route_distribution(reading *self, element *tag)
{
    const char *id = NULL;
    if (!begin_definition(self, tag, &id))
        return false;
    if (self->flow.vehicle.id)
        id = inner_id(self, self->flow.vehicle.id, self->model->counts.routes + 1);
    return id && open_distribution(self, tag, id, WORD_ROUTES);
}

bool end_route_distribution(reading *self)
{
    if (self->flow.vehicle.id)
        self->flow.vehicle.route = self->distribution.id;
    return close_distribution(self, traffic_add_route_distribution);
}

const xml_rule route_distribution_content[] = {
    {WORD_ROUTE, begin_route, end_route, route_content, .idle = idle_in_route},
    {0},
};
