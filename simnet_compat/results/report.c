/* The standard report: queues, facilities, variables, and a count for each node. */
#include "simnet_compat/results/results.h"

#include <stdlib.h>
#include <string.h>

#define MOST_ROWS 200
#define MOST_COLUMNS 9

typedef struct column {
    const char *heading, *key;
} column;

static void add_number(rouse_summary *summary, const json_t *value)
{
    double number = json_number_value(value);
    if (json_is_string(value) || !json_is_number(value))
        rouse_add_cell(summary, "%s", json_is_string(value) ? json_string_value(value) : "-");
    else if (number == floor(number) && number >= 0 && number < 1e15)
        rouse_add_cell(summary, "%s", rouse_count((uint64_t)number).text);
    else
        rouse_add_cell(summary,
                       fabs(number) < 0.01 || fabs(number) >= 1e15 ? "%.3g"
                       : fabs(number) < 1000                       ? "%.3f"
                                                                   : "%.1f",
                       number);
}

/* A row for each member that has the key `needed`. `columns` begins with that of the names, and ends with a zero entry.
 */
static void add_table(rouse_summary *summary, const char *title, const json_t *members, const char *needed,
                      const column *columns)
{
    rouse_column headings[MOST_COLUMNS + 1] = {{0}};
    for (int at = 0; columns[at].heading; at++)
        headings[at] = (rouse_column){columns[at].heading, at > 0 && strcmp(columns[at].key, "type") != 0};
    int rows = 0;
    for (void *at = json_object_iter((json_t *)members); at; at = json_object_iter_next((json_t *)members, at)) {
        const json_t *figures = json_object_iter_value(at);
        if (!json_object_get(figures, needed) || ++rows > MOST_ROWS)
            continue;
        if (rows == 1)
            rouse_add_table(summary, title, headings);
        rouse_add_cell(summary, "%s", json_object_iter_key(at));
        for (const column *each = columns + 1; each->heading; each++)
            add_number(summary, json_object_get(figures, each->key));
    }
    if (rows > MOST_ROWS)
        rouse_add_note(summary, "%s: the first %d of %d are shown; --json has all.", title, MOST_ROWS, rows);
}

static void add_tables(const json_t *results, rouse_summary *summary)
{
    const json_t *nodes = json_object_get(results, "nodes");
    const json_t *variables = json_object_get(results, "variables");
    add_table(summary, "Queues", nodes, "mean_wait",
              (const column[]){{"Queue", ""},
                               {"Capacity", "capacity"},
                               {"Mean length", "mean_length"},
                               {"Greatest", "most"},
                               {"Last", "residing"},
                               {"Mean wait", "mean_wait"},
                               {"Of those who waited", "mean_wait_of_waiting"},
                               {"Their share", "share_waiting"},
                               {0}});
    add_table(summary, "Facilities", nodes, "servers",
              (const column[]){{"Facility", ""},
                               {"Servers", "servers"},
                               {"Mean busy", "mean_busy"},
                               {"Greatest", "most"},
                               {"Last", "residing"},
                               {"Mean blocked", "mean_blocked"},
                               {"A blockage", "mean_blocked_time"},
                               {"An idle time", "mean_idle_time"},
                               {0}});
    add_table(summary, "Variables", variables, "mean",
              (const column[]){{"Variable", ""},
                               {"Observations", "count"},
                               {"Mean", "mean"},
                               {"Deviation", "deviation"},
                               {"Least", "min"},
                               {"Greatest", "max"},
                               {"Last", "last"},
                               {0}});
    add_table(summary, "At the end of the run", variables, "value",
              (const column[]){{"Variable", ""}, {"Value", "value"}, {0}});
    add_table(summary, "Transactions", nodes, "in",
              (const column[]){{"Node", ""},
                               {"Kind", "type"},
                               {"In", "in"},
                               {"Out", "out"},
                               {"Residing", "residing"},
                               {"Destroyed", "destroyed"},
                               {0}});
}

static void note_destroyed(const network_plan *plan, const json_t *results, rouse_summary *summary)
{
    const int most_notes = 5;
    int notes = 0;
    for (const node_plan *each = plan->nodes; each < plan->nodes + plan->node_count && notes < most_notes; each++) {
        const json_t *figures = json_object_get(json_object_get(results, "nodes"), each->name);
        double destroyed = json_number_value(json_object_get(figures, "destroyed"));
        notes += destroyed > 0;
        if (destroyed > 0)
            rouse_add_note(
                summary, "%s destroyed %.15g transactions that had nowhere to go; %s.", each->name, destroyed,
                each->branch_count > 0 ? "a queue after it would keep them" : "give it goto-TERM if that is meant");
    }
}

static void note_jam(const network *run, rouse_summary *summary)
{
    const node *first = run->jammed;
    rouse_add_table(summary, "The jam: who waits for whom",
                    (const rouse_column[]){{"Full node", false}, {"Waits for", false}, {0}});
    const node *each = first;
    do {
        rouse_add_cell(summary, "%s", each->plan->name);
        each = each->awaited;
        rouse_add_cell(summary, "%s", each->plan->name);
    } while (each != first);
}

void simnet_report(const network *runs, const json_t *results, rouse_summary *summary)
{
    const network_plan *plan = runs->plan;
    const network *jammed = runs;
    while (jammed < runs + plan->runs && !jammed->jammed)
        jammed++;
    if (jammed < runs + plan->runs)
        note_jam(jammed, summary);
    if (plan->project && *plan->project)
        rouse_add_figure(summary, "Project", "%s", plan->project);
    rouse_add_figure(summary, "Observed", "%.10g units of time, from %.10g",
                     json_number_value(json_object_get(results, "observed_time")),
                     simnet_units(runs, runs->began - runs->born));
    add_tables(results, summary);
    note_destroyed(plan, results, summary);
    if (plan->transient > 0 && runs->began == runs->born)
        rouse_add_note(summary, "The run ended within its transient period, so the figures count from the start.");
    if (runs->began > runs->born)
        rouse_add_note(summary, "In and Out count from time %.10g. What resided in a node then is not in its In.",
                       simnet_units(runs, runs->began - runs->born));
    if (plan->runs > 1)
        rouse_add_note(summary, "Each figure is the mean of %d runs. --json has each run, and `study` gives intervals.",
                       plan->runs);
    simnet_note_plan(plan, summary);
}

void simnet_note_plan(const network_plan *plan, rouse_summary *summary)
{
    bool *is_entered = calloc((size_t)plan->node_count + (size_t)plan->variable_count, sizeof *is_entered);
    if (!is_entered)
        return;
    bool *is_recorded = is_entered + plan->node_count;
    for (const node_plan *each = plan->nodes; each < plan->nodes + plan->node_count; each++) {
        for (const branch_plan *way = each->branches; way < each->branches + each->branch_count; way++) {
            is_entered[way->to == TERM ? each - plan->nodes : way->to] |= way->to != TERM;
            for (int at = 0; at < way->recorded.count; at++)
                is_recorded[way->recorded.nodes[at]] = true;
        }
    }
    int left = 10;
    for (int at = 0; at < plan->node_count; at++)
        if (!is_entered[at] && plan->nodes[at].kind != NODE_SOURCE && plan->nodes[at].initial == 0 && left-- > 0)
            rouse_add_note(summary, "Nothing leads to %s.", plan->nodes[at].name);
    for (int at = 0; at < plan->variable_count; at++)
        if (!is_recorded[at] && plan->variables[at].kind == VARIABLE_OBSERVED && left-- > 0)
            rouse_add_note(summary, "No branch records %s; name it in the fourth field of one.",
                           plan->variables[at].name);
    for (int at = 0; at < plan->scalar_count; at++)
        if (!plan->scalars[at].is_given && left-- > 0)
            rouse_add_note(summary, "%s is never given a value, so it is 0; correct the name, or use --set.",
                           plan->scalars[at].name);
    free(is_entered);
}
