#include "system/results.h"

#include "model/json_building.h"
#include "system/counts.h"
#include "system/excerpt.h"
#include "system/jam.h"

#include <math.h>
#include <string.h>

#define SECONDS_AN_HOUR 3600
#define LONGEST_PORT_TEXT 512
#define PORTS_SHOWN 6

static const char *const side_keys[] = {"inputs", "outputs"};

typedef struct port_text {
    char text[LONGEST_PORT_TEXT];
} port_text;

static port_text text_of_port(const system_plan *plan, rouse_port port)
{
    port_text written;
    bool is_own = port.part == ROUSE_WHOLE;
    snprintf(written.text, sizeof written.text, "%s%s%s", is_own ? "" : plan->parts[port.part].name, is_own ? "" : ".",
             port.name);
    return written;
}

static json_t *json_of_port(const system_plan *plan, rouse_port port)
{
    return json_sprintf("%s.%s", plan->parts[port.part].name, port.name);
}

static json_t *json_of_coupling(const system_plan *plan, int at)
{
    const rouse_coupling *names = &plan->structure.couplings[at];
    return with(with(json_object(), "from", json_of_port(plan, names->from)), "to", json_of_port(plan, names->to));
}

static bool joins_parts(const system_plan *plan, int coupling)
{
    return plan->ends[coupling].from && plan->ends[coupling].to;
}

static void note_renamed_outputs(const system_plan *plan, rouse_summary *summary)
{
    if (plan->renamed_output)
        rouse_add_note(summary, "Where several parts name one output, each has its own, such as %s.",
                       plan->renamed_output);
}

/* ---- Checking ---- */

static json_t *names_of_ports(const port_list *ports)
{
    json_t *names = json_array();
    for (int at = 0; at < ports->count; at++)
        names = with(names, NULL, json_string(ports->plans[at].name));
    return names;
}

static void add_port_cell(rouse_summary *summary, const port_list *ports)
{
    char text[LONGEST_PORT_TEXT] = "";
    int count = 0;
    for (const port_plan *port = ports->plans; port < ports->plans + ports->count; port++) {
        size_t used = strlen(text);
        if (port->carries_entities && count++ < PORTS_SHOWN)
            snprintf(text + used, sizeof text - used, "%s%s", used ? ", " : "", port->name);
    }
    if (count > PORTS_SHOWN)
        rouse_add_cell(summary, "%s and %d more", text, count - PORTS_SHOWN);
    else
        rouse_add_cell(summary, "%s", text);
}

static json_t *describe_couplings(const system_plan *plan, rouse_summary *summary)
{
    json_t *couplings = json_array();
    if (plan->structure.coupling_count > 0)
        rouse_add_table(summary, "Couplings", (const rouse_column[]){{"From", false}, {"To", false}, {0}});
    for (int at = 0; at < plan->structure.coupling_count; at++) {
        rouse_add_cell(summary, "%s", text_of_port(plan, plan->structure.couplings[at].from).text);
        rouse_add_cell(summary, "%s", text_of_port(plan, plan->structure.couplings[at].to).text);
        if (joins_parts(plan, at))
            couplings = with(couplings, NULL, json_of_coupling(plan, at));
    }
    return couplings;
}

static json_t *describe_part(const system_plan *plan, int at, rouse_summary *summary)
{
    const rouse_part *part = &plan->parts[at];
    rouse_summary own = {0};
    json_t *facts = with(json_object(), "kind", json_string(part->kind->name));
    for (side which = INPUTS; which < SIDE_COUNT; which++)
        facts = with(facts, side_keys[which], names_of_ports(&plan->plans[at].ports[which]));
    facts = with_number(facts, "unit", part->unit);
    facts = with(facts, "facts", part->kind->describe ? part->kind->describe(&part->model, &own) : json_object());
    excerpt_add(summary, part, &own, plan->plans[at].inner);
    return facts;
}

json_t *system_describe(const rouse_model *model, rouse_summary *summary)
{
    const system_plan *plan = model->description;
    if (plan->depth == 0 && model->begin != 0)
        rouse_add_figure(summary, "Begins at", "%s", rouse_duration(model->begin).text);
    rouse_add_table(summary, "Parts",
                    (const rouse_column[]){
                        {"Part", false}, {"Kind", false}, {"File", false}, {"Inputs", false}, {"Outputs", false}, {0}});
    for (int at = 0; at < plan->structure.part_count; at++) {
        rouse_add_cell(summary, "%s", plan->parts[at].name);
        rouse_add_cell(summary, "%s", plan->parts[at].kind->name);
        rouse_add_cell(summary, "%s", plan->parts[at].path);
        add_port_cell(summary, &plan->plans[at].ports[INPUTS]);
        add_port_cell(summary, &plan->plans[at].ports[OUTPUTS]);
    }
    json_t *couplings = describe_couplings(plan, summary);
    note_renamed_outputs(plan, summary);
    json_t *parts = json_object();
    for (int at = 0; at < plan->structure.part_count; at++)
        parts = with(parts, plan->parts[at].name, describe_part(plan, at, summary));
    return with(with(with_number(json_object(), "begin", model->begin), "couplings", couplings), "parts", parts);
}

/* ---- A run ---- */

typedef struct measurement {
    running_system *system;
    double hours;
    rouse_summary *summary;
} measurement;

static double per_hour(const measurement *self, uint64_t count)
{
    return self->hours > 0 ? (double)count / self->hours : 0;
}

static json_t *measure_whole(const measurement *self, uint64_t waiting)
{
    system_totals totals = system_count(self->system);
    process_times lead = totals.lead_times;
    rouse_add_figure(self->summary, "Throughput", "%.1f an hour", per_hour(self, totals.delivered));
    if (lead.count > 0)
        rouse_add_figure(self->summary, "Lead time", "mean %s, shortest %s, longest %s", rouse_duration(lead.mean).text,
                         rouse_duration(lead.min).text, rouse_duration(lead.max).text);
    rouse_add_figure(self->summary, "Created", "%s", rouse_count(totals.created).text);
    rouse_add_figure(self->summary, "Delivered", "%s", rouse_count(totals.delivered).text);
    rouse_add_figure(self->summary, "In the system", "%s", rouse_count(totals.in_system).text);
    summary_add_count_if_any(self->summary, "Waiting at sources", waiting);
    summary_add_count_if_any(self->summary, "Lost or absorbed", totals.lost);

    json_t *results = with_count(json_object(), "created", totals.created);
    results = with_count(results, "delivered", totals.delivered);
    results = with_count(results, "in_system", totals.in_system);
    results = with_count(results, "waiting", waiting);
    results = with_count(results, "lost", totals.lost);
    results = with_number(results, "throughput_per_hour", per_hour(self, totals.delivered));
    json_t *lead_time = with_number(with_number(json_object(), "mean", lead.mean), "min", lead.min);
    return with(results, "lead_time", with_number(lead_time, "max", lead.max));
}

static void summarise_parts(const measurement *self)
{
    const system_plan *plan = self->system->plan;
    rouse_add_table(
        self->summary, "Parts",
        (const rouse_column[]){
            {"Part", false}, {"Kind", false}, {"In", true}, {"Out", true}, {"Lost", true}, {"Inside", true}, {0}});
    for (int at = 0; at < plan->structure.part_count; at++) {
        system_totals totals = system_count_part(self->system, at);
        rouse_add_cell(self->summary, "%s", plan->parts[at].name);
        rouse_add_cell(self->summary, "%s", plan->parts[at].kind->name);
        rouse_add_cell(self->summary, "%s", rouse_count(totals.created).text);
        rouse_add_cell(self->summary, "%s", rouse_count(totals.delivered).text);
        rouse_add_cell(self->summary, "%s", rouse_count(totals.lost).text);
        rouse_add_cell(self->summary, "%s", rouse_count(totals.in_system).text);
    }
}

static json_t *measure_coupling(const measurement *self, int at)
{
    const system_plan *plan = self->system->plan;
    uint64_t passed;
    bool is_known = system_count_coupling(self->system, &plan->ends[at], &passed);
    port_counts output = system_count_port(self->system, plan->ends[at].from, OUTPUTS);
    rouse_add_cell(self->summary, "%s", text_of_port(plan, plan->structure.couplings[at].from).text);
    rouse_add_cell(self->summary, "%s", text_of_port(plan, plan->structure.couplings[at].to).text);
    rouse_add_cell(self->summary, "%s", is_known ? rouse_count(passed).text : "");
    if (is_known)
        rouse_add_cell(self->summary, "%.1f", per_hour(self, passed));
    else
        rouse_add_cell(self->summary, "%s", "");
    rouse_add_cell(self->summary, "%s", output.ages.count > 0 ? rouse_duration(output.ages.mean).text : "");
    rouse_add_cell(self->summary, "%s", rouse_count(output.waiting).text);
    return with(json_of_coupling(plan, at), "count", is_known ? json_integer((json_int_t)passed) : json_null());
}

static json_t *measure_couplings(const measurement *self)
{
    const system_plan *plan = self->system->plan;
    json_t *couplings = json_array();
    if (plan->structure.coupling_count > 0 && joins_parts(plan, 0))
        rouse_add_table(self->summary, "Flow between parts",
                        (const rouse_column[]){{"From", false},
                                               {"To", false},
                                               {"Passed", true},
                                               {"An hour", true},
                                               {"Mean age", true},
                                               {"Waiting", true},
                                               {0}});
    for (int at = 0; at < plan->structure.coupling_count; at++)
        if (joins_parts(plan, at))
            couplings = with(couplings, NULL, measure_coupling(self, at));
    return couplings;
}

static json_t *measure_side(const running_system *system, const port_list *ports, side which)
{
    json_t *all = json_object();
    for (const port_plan *port = ports->plans; port < ports->plans + ports->count; port++) {
        port_counts counts = system_count_port(system, port, which);
        if (!port->carries_entities || port->coupled_depth == NOT_COUPLED)
            continue;
        json_t *figures = with_count(json_object(), "count", counts.passed);
        if (which == OUTPUTS)
            figures = with_number(with_count(figures, "waiting", counts.waiting), "mean_age", counts.ages.mean);
        all = with(all, port->name, figures);
    }
    return all;
}

static json_t *measure_ports(const running_system *system)
{
    const system_plan *plan = system->plan;
    json_t *parts = json_object();
    for (int at = 0; at < plan->structure.part_count; at++) {
        json_t *sides = json_object();
        for (side which = INPUTS; which < SIDE_COUNT; which++)
            sides = with(sides, side_keys[which], measure_side(system, &plan->plans[at].ports[which], which));
        parts = with(parts, plan->parts[at].name, sides);
    }
    return parts;
}

/* The tables of a network of nodes are its main figures, and those of a part that has stopped tell why. */
static json_t *measure_parts(const measurement *self)
{
    const system_plan *plan = self->system->plan;
    json_t *parts = json_object();
    for (int at = 0; at < plan->structure.part_count; at++) {
        const rouse_part *part = &plan->parts[at];
        bool is_whole = plan->plans[at].inner || part->kind->traces_visits || system_part_stop(self->system, at);
        rouse_summary own = {0};
        json_t *results = part->kind->measure ? part->kind->measure(&self->system->parts[at].run, &own) : json_object();
        parts = with(parts, part->name, results);
        const rouse_tracer *tracer = self->system->parts[at].run.tracer;
        if (tracer && tracer->measured)
            tracer->measured(tracer->data, &own);
        excerpt_add(self->summary, part, &own, is_whole);
    }
    return parts;
}

/* Appends the full name of the first leaf that has stopped, and returns its status; or NULL. */
static const char *find_stop(const running_system *system, char *name, size_t size)
{
    for (int at = 0; at < system->plan->structure.part_count; at++) {
        const char *status = system_part_stop(system, at);
        if (!status)
            continue;
        size_t used = strlen(name);
        snprintf(name + used, size - used, "%s%s", used ? "." : "", system->plan->parts[at].name);
        return system->plan->plans[at].inner ? find_stop(system->parts[at].run.state, name, size) : status;
    }
    return NULL;
}

json_t *system_measure(rouse_run *run, rouse_summary *summary)
{
    running_system *system = run->state;
    double now = devs_units(run->sim, devs_clock(run->sim));
    measurement self = {system, (now - system->measured_from) / SECONDS_AN_HOUR, summary};
    char stopped[2048] = "";
    const char *status = find_stop(system, stopped, sizeof stopped);
    if (status && system->plan->depth == 0)
        rouse_add_note(summary, "The %s is in the part '%s'.", status, stopped);
    if (system->plan->depth == 0 && run->model->begin != 0)
        rouse_add_figure(summary, "Began at", "%s", rouse_duration(run->model->begin).text);

    const process_jam *jam = system_jam(run);
    json_t *jammed = jam ? system_report_jam(run, jam, summary) : NULL;
    json_t *results = measure_whole(&self, system_count_waiting(run));
    if (jam)
        results = with(results, "jam", jammed);
    if (status)
        results = with(results, "stopped_part", json_string(stopped));
    summarise_parts(&self);
    results = with(results, "couplings", measure_couplings(&self));
    results = with(results, "ports", measure_ports(system));
    if (run->outputs)
        note_renamed_outputs(system->plan, summary);
    return with(results, "parts", measure_parts(&self));
}
