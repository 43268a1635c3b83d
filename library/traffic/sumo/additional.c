#include "library/traffic/sumo/additional.h"

#include "library/traffic/sumo/network.h"
#include "library/traffic/sumo/paths.h"
#include "library/traffic/sumo/roadside.h"
#include "library/traffic/sumo/routes.h"
#include "library/traffic/sumo/signals.h"
#include "library/traffic/sumo/types.h"
#include "library/traffic/sumo/vehicles.h"

static bool begin_include(reading *self, element *tag)
{
    if (!require(tag, WORDS(WORD_HREF)))
        return false;

    rouse_field href = take_field(tag, WORD_HREF);
    const char *path = resolve_path(self, &href);
    return path && read_input(self, path, tag->place, &additional_file);
}

/* An element that only holds others, as <routes> does in an additional file, may have any name. */
static bool begin_group(reading *self, element *tag)
{
    (void)self;
    tag->is_skipped = !is_bare(tag);
    if (tag->is_skipped)
        omit(tag->omitted, tag->place, "<%.60s>", tag->spelled);
    return true;
}

static bool begin_additional(reading *self, element *tag)
{
    if (tag->name == WORD_NET)
        return rouse_refuse(self->problem, tag->place, "this is a network; name it as the net-file");
    return !tag->values[WORD_ID] || begin_group(self, tag);
}

static const xml_rule only_flows[] = {{WORD_FLOW, begin_flow, end_flow, vehicle_content, .idle = idle_in_vehicle}, {0}};
static const xml_rule only_types[] = {{WORD_V_TYPE, begin_type, end_type, type_content, .idle = idle_in_type}, {0}};
static const xml_rule roadside_content[] = {{.name = WORD_ACCESS}, {.name = WORD_PARAM}, {0}};

/* These matter only to the display, or to persons, containers or batteries. */
static const word idle_in_place[] = {WORD_LINES,
                                     WORD_PERSON_CAPACITY,
                                     WORD_CONTAINER_CAPACITY,
                                     WORD_WIDTH,
                                     WORD_LENGTH,
                                     WORD_ANGLE,
                                     WORD_POWER,
                                     WORD_EFFICIENCY,
                                     WORD_CHARGE_IN_TRANSIT,
                                     WORD_CHARGE_DELAY,
                                     WORD_PARKING_LENGTH,
                                     WORD_TOTAL_POWER,
                                     WORD_CHARGE_TYPE,
                                     WORD_NONE};

static const xml_rule additional_content[] = {
    {WORD_VEHICLE, begin_vehicle, end_vehicle, vehicle_content, .idle = idle_in_vehicle},
    {WORD_TRIP, begin_vehicle, end_vehicle, vehicle_content, .idle = idle_in_vehicle},
    {WORD_FLOW, begin_flow, end_flow, vehicle_content, .idle = idle_in_vehicle},
    {WORD_INTERVAL, begin_interval, end_interval, only_flows, .idle = WORDS(WORD_ID)},
    {WORD_ROUTE, begin_route, end_route, route_content, .idle = idle_in_route},
    {WORD_ROUTE_DISTRIBUTION, begin_route_distribution, end_route_distribution, route_distribution_content,
     .idle = WORDS(WORD_LAST)},
    {WORD_V_TYPE, begin_type, end_type, type_content, .idle = idle_in_type},
    {WORD_V_TYPE_DISTRIBUTION, begin_type_distribution, end_type_distribution, .children = only_types},
    {WORD_TL_LOGIC, begin_signal, end_signal, .children = signal_content},
    {WORD_INDUCTION_LOOP, begin_loop, .children = roadside_content},
    {WORD_E1_DETECTOR, begin_loop, .children = roadside_content},
    {WORD_BUS_STOP, begin_place, .children = roadside_content, .idle = idle_in_place},
    {WORD_TRAIN_STOP, begin_place, .children = roadside_content, .idle = idle_in_place},
    {WORD_CONTAINER_STOP, begin_place, .children = roadside_content, .idle = idle_in_place},
    {WORD_PARKING_AREA, begin_place, .children = roadside_content, .idle = idle_in_place},
    {WORD_CHARGING_STATION, begin_place, .children = roadside_content, .idle = idle_in_place},
    {WORD_INCLUDE, .begin = begin_include},
    {WORD_TYPE, .children = edge_type_content, .idle = WORDS(WORD_ANY)},
    {.name = WORD_POLY},
    {.name = WORD_POI},
    {.name = WORD_LOCATION},
    {.name = WORD_TAZ},
    {.name = WORD_PARAM},
    {WORD_ANY, begin_group, .children = additional_content, .idle = WORDS(WORD_VERSION)},
    {0},
};

const xml_rule additional_file = {WORD_ANY, begin_additional, .children = additional_content,
                                  .idle = WORDS(WORD_VERSION)};
