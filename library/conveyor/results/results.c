#include "library/conveyor/results/results.h"

#include "model/json_building.h"

#include <math.h>

json_t *results_of_layout(const conveyor_layout *layout, rouse_summary *summary)
{
    uint64_t counts[KIND_EYE + 1] = {0};
    uint64_t taps = 0;
    uint64_t stores = 0;
    double length = 0;
    for (int i = 0; i < layout->equipment_count; i++) {
        const equipment_plan *plan = &layout->equipment[i];
        counts[plan->kind]++;
        taps += tap_of(plan) != NULL;
        length += plan->kind == KIND_SORTER ? (double)plan->sorter.length / MICROMETRES_PER_METRE : 0;
        if (is_conveyor(plan) && !(plan->interlock && plan->interlock->is_reverse)) {
            stores += plan->conveyor.store;
            length += (double)plan->conveyor.length / MICROMETRES_PER_METRE;
        }
    }

    const struct {
        const char *key, *label;
        uint64_t count;
    } figures[] = {{"load_types", "Load types", (uint64_t)layout->load_type_count},
                   {"sources", "Sources", counts[KIND_SOURCE]},
                   {"belts", "Belts", counts[KIND_BELT]},
                   {"rollers", "Rollers", counts[KIND_ROLLER]},
                   {"stores", "Stores among them", stores},
                   {"sorters", "Sorters", counts[KIND_SORTER]},
                   {"taps", "Inducts, diverts and scanners", taps},
                   {"photo_eyes", "Photo-eyes", counts[KIND_EYE]},
                   {"stations", "Stations", counts[KIND_STATION] - taps},
                   {"sinks", "Sinks", counts[KIND_SINK]},
                   {"links", "Links", (uint64_t)layout->link_count}};

    json_t *facts = json_object();
    for (size_t i = 0; i < sizeof figures / sizeof *figures; i++) {
        facts = with_count(facts, figures[i].key, figures[i].count);
        if (figures[i].count > 0)
            rouse_add_figure(summary, figures[i].label, "%s", rouse_count(figures[i].count).text);
    }
    rouse_add_figure(summary, "Conveyor length", "%.10g m", length);
    return with_number(facts, "conveyor_length", length);
}

const char *missed_key(const equipment_plan *plan)
{
    if (plan->kind == KIND_SORTER || plan->kind == KIND_EYE)
        return plan->kind == KIND_EYE ? "trips" : "overflowed";
    if (!tap_of(plan) || tap_of(plan)->kind == CONVEYOR_INDUCT)
        return NULL;
    return tap_of(plan)->kind == CONVEYOR_DIVERT ? "missed" : "no_reads";
}

static json_t *usage_of(const measurement *run, int equipment)
{
    const equipment_plan *plan = &run->layout->equipment[equipment];
    conveyor_usage usage = conveyor_plant_usage(run->plant, equipment);
    json_t *figures = with(json_object(), "kind", json_string(equipment_kind_name(plan)));
    figures = with_count(figures, "entered", usage.entered);
    figures = with_count(figures, "left", usage.left);
    figures = with_number(figures, "throughput_per_hour", per_hour(run, loads_passed(plan, &usage)));
    if (missed_key(plan))
        figures = with_count(figures, missed_key(plan), usage.missed);
    if (plan->kind == KIND_EYE)
        return with_number(with_number(figures, "occupancy", usage.occupancy), "time_tripped", usage.time_blocked);
    if (missed_key(plan) && tap_of(plan))
        return figures;
    if (plan->kind == KIND_SOURCE)
        figures = with_count(figures, "waiting", usage.waiting);
    if (works_on_loads(plan))
        figures = with_count(figures, "unused", is_unused(&usage));
    figures = with_number(figures, "mean_loads", usage.mean_loads);
    figures = with_number(figures, "occupancy", usage.occupancy);
    figures = with_number(figures, "time_moving", usage.time_moving);
    figures = with_number(figures, "time_setup", usage.time_setup);
    figures = with_number(figures, "time_down", usage.time_down);
    if (plan->downtime || usage.time_down > 0)
        figures = with_number(figures, "down_off_shift", usage.down_off_shift);
    figures = with_number(figures, "time_blocked", usage.time_blocked);
    figures = with_number(figures, "time_storing", usage.time_storing);
    figures = with_number(figures, "time_starved", usage.time_starved);
    return is_conveyor(plan) || plan->kind == KIND_SORTER ? with_count(figures, "motor_starts", usage.motor_starts)
                                                          : figures;
}

static json_t *equipment_of(const measurement *run)
{
    json_t *equipment = json_object();
    for (int i = 0; equipment && i < run->layout->equipment_count; i++)
        equipment = with(equipment, run->layout->equipment[i].id, usage_of(run, i));
    return equipment;
}

json_t *results_of_jam(const conveyor_layout *layout, const conveyor_jam *jam)
{
    static const char *const reasons[] = {[CONVEYOR_WAITS_FOR_SPACE] = "space",
                                          [CONVEYOR_IS_TIED] = "tied",
                                          [CONVEYOR_WAITS_FOR_CALL] = "call",
                                          [CONVEYOR_WAITS_FOR_EYE] = "eye"};
    json_t *cycle = json_array();
    json_t *waits = json_array();
    for (int i = 0; i < jam->length; i++) {
        const conveyor_wait *wait = &jam->cycle[i];
        const char *at = layout->equipment[wait->at].id;
        cycle = with(cycle, NULL, json_string(at));
        waits = with(waits, NULL,
                     json_pack("{s:I, s:s, s:s, s:s, s:s}", "load", (json_int_t)wait->load, "load_type",
                               layout->load_types[wait->load_type].name, "at", at, "waits_for",
                               layout->equipment[wait->waits_for].id, "reason", reasons[wait->reason]));
    }
    return with(with(with_number(json_object(), "time", jam->time), "cycle", cycle), "waits", waits);
}

static json_t *lead_time_of(const conveyor_totals *totals)
{
    bool known = totals->timed > 0;
    json_t *lead_time = with_number(json_object(), "mean", known ? totals->lead_time_mean : NAN);
    lead_time = with_number(lead_time, "min", known ? totals->lead_time_min : NAN);
    return with_number(lead_time, "max", known ? totals->lead_time_max : NAN);
}

json_t *results_of_run(const measurement *run)
{
    conveyor_totals totals = conveyor_plant_totals(run->plant);
    const conveyor_jam *jam = conveyor_plant_jam(run->plant);
    json_t *results = with_count(json_object(), "created", totals.created);
    results = with_count(results, "delivered", totals.delivered);
    results = with_count(results, "in_system", totals.in_system);
    results = with_count(results, "stored", totals.stored);
    results = with_count(results, "waiting", totals.waiting);
    results = with_count(results, "lost", totals.lost);
    results = with_count(results, "transfers", totals.transfers);
    results = with_number(results, "throughput_per_hour", per_hour(run, totals.delivered));
    results = with(results, "lead_time", lead_time_of(&totals));
    if (jam)
        results = with(results, "jam", results_of_jam(run->layout, jam));
    return with(results, "equipment", equipment_of(run));
}
