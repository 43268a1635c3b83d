#include "system/counts.h"

#include <math.h>

static const process_times no_times = {0, NAN, NAN, NAN, NAN};

port_counts system_count_port(const running_system *self, const port_plan *port, side which)
{
    const running_part *part = &self->parts[port->part];
    port_counts counts = {.ages = no_times};
    for (int at = 0; at < port->inner_count; at++) {
        port_counts inner = system_count_port(part->run.state, port->inner[at], which);
        counts.passed += inner.passed;
        counts.waiting += inner.waiting;
        counts.ages = process_times_merge(counts.ages, inner.ages);
    }
    if (!part->boundary || !port->carries_entities)
        return counts;
    if (which == INPUTS)
        return (port_counts){process_input_count(part->boundary, port->position), 0, no_times};
    process_times ages = process_output_ages(part->boundary, port->position);
    return (port_counts){ages.count, process_output_waiting(part->boundary, port->position), ages};
}

/* Whether this coupling is all that the port has, also in the systems round it and within it. */
static bool is_exclusive(const running_system *self, const port_plan *port, int depth)
{
    const system_plan *plan = self->plan;
    bool is_alone = port->couplings <= (plan->depth == depth ? 1 : 0);
    for (int at = 0; plan->depth == depth && depth > 0 && at < plan->structure.coupling_count; at++) {
        const coupling_plan *each = &plan->ends[at];
        is_alone &= !(each->from == port && !each->to) && !(each->to == port && !each->from);
    }
    for (int at = 0; at < port->inner_count; at++)
        is_alone &= is_exclusive(self->parts[port->part].run.state, port->inner[at], depth);
    return is_alone;
}

bool system_count_coupling(const running_system *self, const coupling_plan *coupling, uint64_t *passed)
{
    bool by_output = is_exclusive(self, coupling->from, self->plan->depth);
    *passed = system_count_port(self, by_output ? coupling->from : coupling->to, by_output ? OUTPUTS : INPUTS).passed;
    return coupling->from->carries_entities && (by_output || is_exclusive(self, coupling->to, self->plan->depth));
}

typedef struct sums {
    int depth; /* a port is `coupled` if that is done in a system this deep, or deeper */
    uint64_t all[SIDE_COUNT], coupled[SIDE_COUNT];
    process_boundary_totals within;
    process_times lead_times;
} sums;

static void add_ports(sums *sum, const running_system *system, const port_list *ports, side which)
{
    for (const port_plan *port = ports->plans; port < ports->plans + ports->count; port++) {
        port_counts counts = system_count_port(system, port, which);
        sum->all[which] += counts.passed;
        if (port->coupled_depth >= sum->depth)
            sum->coupled[which] += counts.passed;
        else
            sum->lead_times = process_times_merge(sum->lead_times, counts.ages);
    }
}

static void add_part(sums *sum, const running_system *system, int part)
{
    const part_plan *plan = &system->plan->plans[part];
    for (int at = 0; plan->inner && at < plan->inner->structure.part_count; at++)
        add_part(sum, system->parts[part].run.state, at);
    if (!system->parts[part].boundary)
        return;

    process_boundary_totals own = process_boundary_count(system->parts[part].boundary);
    sum->within.made += own.made;
    sum->within.dropped += own.dropped;
    sum->within.inside += own.inside;
    add_ports(sum, system, &plan->ports[INPUTS], INPUTS);
    add_ports(sum, system, &plan->ports[OUTPUTS], OUTPUTS);
}

/* A coupled port of an inner system may also lead outside, and so count more than has passed between its parts. */
static system_totals totals_of(const sums *sum)
{
    uint64_t between = sum->coupled[INPUTS] < sum->coupled[OUTPUTS] ? sum->coupled[INPUTS] : sum->coupled[OUTPUTS];
    system_totals totals = {.created = sum->all[INPUTS] + sum->within.made - between,
                            .delivered = sum->all[OUTPUTS] - between,
                            .lost = sum->within.dropped,
                            .in_system = sum->within.inside,
                            .lead_times = sum->lead_times};
    if (sum->depth == 0) { /* a run that is stopped in mid-instant may have an entity whose receipt is on its way */
        totals.created -= sum->coupled[INPUTS] - between;
        totals.in_system -= sum->coupled[INPUTS] - between;
    }
    return totals;
}

system_totals system_count(const running_system *self)
{
    sums sum = {.depth = self->plan->depth, .lead_times = no_times};
    for (int at = 0; at < self->plan->structure.part_count; at++)
        add_part(&sum, self, at);
    return totals_of(&sum);
}

system_totals system_count_part(const running_system *self, int part)
{
    sums sum = {.depth = self->plan->depth + 1, .lead_times = no_times};
    add_part(&sum, self, part);
    return totals_of(&sum);
}
