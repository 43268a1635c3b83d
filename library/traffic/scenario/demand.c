#include "library/traffic/scenario/demand.h"

#include "library/traffic/scenario/carrying.h"

#include <math.h>
#include <stdlib.h>

#define DEFAULT_FLOW_DURATION (24 * 3600.0)
#define SHORTEST_PERIOD 1e-3
#define MOST_VEHICLES_OF_A_FLOW 1e15

/* A count that only rounding has put above a whole number is that number. */
static double rounded_up(double count)
{
    return ceil(count * (1 - 1e-12));
}

static bool find_plan(traffic_scenario *scenario, const traffic_vehicle_spec *spec, bool is_flow, bool is_needed,
                      const trip_plan **plan)
{
    return scenario->draft->settings.original ? carrying_plan(scenario, spec, is_flow, is_needed, plan)
                                              : demand_plan(scenario, spec, is_needed, plan);
}

/* ---- Vehicles ---- */

/* The scale is met by every run of vehicles from the first on, to within one. */
static int count_copies(traffic_scenario *scenario)
{
    double scale = scenario->draft->settings.scale;
    double before = (double)scenario->draft->demand->unscaled_count++;
    return (int)(rounded_up((before + 1) * scale) - rounded_up(before * scale));
}

bool traffic_add_vehicle(traffic_scenario *scenario, const traffic_vehicle_spec *spec)
{
    if (!scenario_begin_named(scenario, "vehicle", spec->id, spec->origin) || !traffic_close_network(scenario) ||
        !scenario_check_time(scenario, "depart", spec->depart))
        return false;

    demand_draft *demand = scenario->draft->demand;
    const traffic_settings *settings = &scenario->draft->settings;
    int copies = spec->depart >= settings->begin && spec->depart < settings->end ? count_copies(scenario) : 0;
    departure added = {.time = spec->depart, .id = id_table_add(scenario, &demand->vehicle_ids, spec->id)};
    if (!added.id || !find_plan(scenario, spec, false, copies > 0, &added.plan))
        return false;

    for (int copy = 0; added.plan && copy < copies; copy++) {
        if (copy > 0)
            added.id = scenario_format(scenario, "%s.%d", spec->id, copy);
        if (!added.id || !APPEND(scenario, demand->departures, added))
            return false;
    }
    return true;
}

/* ---- Flows ---- */

static bool check_rate(traffic_scenario *scenario, const char *name, double value, double least, double most)
{
    return value == 0 || scenario_check(scenario, name, value, least, most, "");
}

static bool check_flow(traffic_scenario *scenario, const traffic_flow_spec *spec)
{
    int rates = (spec->period != 0) + (spec->per_hour != 0) + (spec->probability != 0) + (spec->rate != 0);
    if (rates > 1)
        return scenario_refuse(scenario, "it has more than one of period, vehsPerHour and probability; keep one");
    if (rates == 0 && !spec->has_number)
        return scenario_refuse(scenario, "it does not say how many vehicles it has; give it a number, a period, "
                                         "vehsPerHour or a probability");

    double rarest = 1 / TRAFFIC_MOST_SECONDS;
    return (!spec->has_begin || scenario_check_time(scenario, "begin", spec->begin)) &&
           (!spec->has_end || scenario_check_time(scenario, "end", spec->end)) &&
           scenario_check(scenario, "number", (double)spec->number, 0, MOST_VEHICLES_OF_A_FLOW, "") &&
           check_rate(scenario, "period", spec->period, SHORTEST_PERIOD, TRAFFIC_MOST_SECONDS) &&
           check_rate(scenario, "vehsPerHour", spec->per_hour, 3600 * rarest, 3600 / SHORTEST_PERIOD) &&
           check_rate(scenario, "probability", spec->probability, rarest, 1) &&
           check_rate(scenario, "its rate", spec->rate, rarest, 1 / SHORTEST_PERIOD);
}

/* 0 if it has only a number. */
static double given_period(const traffic_flow_spec *spec)
{
    if (spec->per_hour > 0)
        return 3600 / spec->per_hour;
    if (spec->probability > 0)
        return 1 / spec->probability;
    return spec->rate > 0 ? 1 / spec->rate : spec->period;
}

static double end_of(const traffic_settings *settings, const traffic_flow_spec *spec, double begin)
{
    if (spec->has_end)
        return spec->end;
    if (spec->has_number && given_period(spec) > 0)
        return INFINITY;
    return settings->has_end ? settings->end : begin + DEFAULT_FLOW_DURATION;
}

/* Scaling up rounds each flow by itself, as SUMO does. Scaling down carries the remainder on to the next flow, since
 * many small ones would otherwise all stay or all vanish. */
static uint64_t scale_number(traffic_scenario *scenario, uint64_t number)
{
    demand_draft *demand = scenario->draft->demand;
    double scale = scenario->draft->settings.scale;
    demand->numbered += (double)number;
    double scaled =
        scale < 1 ? round(demand->numbered * scale) - demand->scaled_numbered : round((double)number * scale);
    demand->scaled_numbered += scaled;
    return (uint64_t)scaled;
}

static flow schedule(traffic_scenario *scenario, const traffic_flow_spec *spec)
{
    const traffic_settings *settings = &scenario->draft->settings;
    flow timed = {.kind = FLOW_PERIODIC, .begin = spec->has_begin ? spec->begin : settings->begin, .limit = UINT64_MAX};
    timed.end = end_of(settings, spec, timed.begin);
    timed.period = given_period(spec);
    if (spec->has_number)
        timed.limit = scale_number(scenario, spec->number);

    if (timed.period > 0) {
        timed.period /= settings->scale;
    } else if (timed.limit > 0) {
        timed.period = fmax(timed.end - timed.begin, SHORTEST_PERIOD) / (double)timed.limit;
        timed.end = fmax(timed.end, timed.begin + SHORTEST_PERIOD);
    }
    timed.end = fmin(timed.end, settings->end);

    /* A chance that the scale has raised above 1 keeps its mean. */
    if (spec->probability > 0 || spec->rate > 0)
        timed.kind = spec->probability > 0 && timed.period >= 1 ? FLOW_CHANCE : FLOW_POISSON;
    return timed;
}

/* Counting them here keeps rounding from adding one more vehicle just before the end. */
static void limit_to_span(flow *timed)
{
    double count = rounded_up((timed->end - timed->begin) / timed->period);
    if (timed->kind == FLOW_PERIODIC && count < (double)timed->limit)
        timed->limit = (uint64_t)count;
}

/* A flow without vehicles of its own is kept for its ports. If it could not be driven it is left out, as no mistake. */
static bool plan_idle_flow(traffic_scenario *scenario, const traffic_vehicle_spec *spec, const trip_plan **plan)
{
    scenario_draft *draft = scenario->draft;
    size_t broken_count = draft->demand->broken_count;
    if (!draft->settings.original && !demand_plan(scenario, spec, true, plan))
        draft->failed = draft->error.no_memory;
    draft->demand->broken_count = broken_count;
    return !draft->failed;
}

bool traffic_add_flow(traffic_scenario *scenario, const traffic_flow_spec *spec)
{
    const traffic_vehicle_spec *vehicle = &spec->vehicle;
    if (!scenario_begin_named(scenario, "flow", vehicle->id, vehicle->origin) || !traffic_close_network(scenario) ||
        !check_flow(scenario, spec))
        return false;
    if (spec->has_begin && spec->has_end && spec->end < spec->begin)
        return scenario_refuse(scenario, "it ends at %.10g s, before it begins at %.10g s; give a later end", spec->end,
                               spec->begin);

    demand_draft *demand = scenario->draft->demand;
    const traffic_settings *settings = &scenario->draft->settings;
    flow added = settings->scale > 0 ? schedule(scenario, spec) : (flow){0};
    bool is_needed = added.limit > 0 && added.end > fmax(added.begin, settings->begin);
    added.id = id_table_add(scenario, &demand->flow_ids, vehicle->id);
    if (!added.id || !find_plan(scenario, vehicle, true, is_needed, &added.plan))
        return false;
    if (!is_needed && !plan_idle_flow(scenario, vehicle, &added.plan))
        return false;
    if (!added.plan)
        return true;

    if (is_needed)
        limit_to_span(&added);
    else
        added.limit = 0;
    return APPEND(scenario, demand->flows, added);
}

size_t traffic_broken_route_count(const traffic_scenario *scenario)
{
    return scenario->draft->demand->broken_count;
}

/* ---- Finishing ---- */

static size_t end_of_run(const departure *all, size_t start, size_t count)
{
    size_t end = start < count ? start + 1 : count;
    while (end < count && all[end].time >= all[end - 1].time)
        end++;
    return end;
}

static void merge(const departure *from, size_t start, size_t middle, size_t end, departure *to)
{
    size_t left = start;
    size_t right = middle;
    for (size_t i = start; i < end; i++)
        to[i] = from[right == end || (left < middle && from[left].time <= from[right].time) ? left++ : right++];
}

/* Unlike qsort(), merging keeps ties in their order. It is also quick here, since each file is one sorted run. */
static bool sort_departures(traffic_scenario *scenario)
{
    demand_draft *demand = scenario->draft->demand;
    size_t count = demand->departures.count;
    while (end_of_run(demand->departures.items, 0, count) < count) {
        departure *from = demand->departures.items;
        departure *to = calloc(count, sizeof *to);
        if (!to)
            return scenario_no_memory(scenario);

        for (size_t start = 0; start < count;) {
            size_t middle = end_of_run(from, start, count);
            size_t end = end_of_run(from, middle, count);
            merge(from, start, middle, end, to);
            start = end;
        }
        free(from);
        demand->departures.items = to;
        demand->departures.capacity = count;
    }
    return true;
}

bool demand_finish(traffic_scenario *scenario)
{
    if (!sort_departures(scenario))
        return false;

    const demand_draft *demand = scenario->draft->demand;
    scenario->departures = demand->departures.items;
    scenario->departure_count = demand->departures.count;
    scenario->flows = demand->flows.items;
    scenario->flow_count = demand->flows.count;
    return true;
}

void demand_release_drafts(demand_draft *demand)
{
    id_table_release(&demand->vehicle_ids);
    id_table_release(&demand->flow_ids);
    memo_release(&demand->plans);
}

void demand_release(demand_draft *demand)
{
    demand_release_drafts(demand);
    free(demand->departures.items);
    free(demand->flows.items);
    free(demand->waypoints.items);
    free(demand->key.items);
}
