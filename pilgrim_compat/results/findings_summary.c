#include "base/unicode_locale.h"
#include "pilgrim_compat/results/lookup.h"
#include "pilgrim_compat/results/notes.h"
#include "pilgrim_compat/results/results.h"

#include <math.h>

#define MOST_ROWS 100

static void add_totals(const pilgrim_findings *findings, rouse_summary *summary)
{
    if (findings->name && *findings->name)
        rouse_add_figure(summary, "Model", "%s", findings->name);
    rouse_add_figure(summary, "Transacts", "%s created, %s destroyed, %s in the model",
                     rouse_count(findings->created).text, rouse_count(findings->destroyed).text,
                     rouse_count(findings_in_system(findings)).text);
}

static void add_identity(const node_figures *node, rouse_summary *summary)
{
    rouse_add_cell(summary, "%d", node->number);
    rouse_add_cell(summary, "%s", node->name);
}

static void add_share(double share, rouse_summary *summary)
{
    rouse_add_cell(summary, "%s%s", figure_fixed(100 * share, 1).text, isnan(share) ? "" : "%");
}

static void add_nodes(const pilgrim_findings *findings, rouse_summary *summary)
{
    static const rouse_column columns[] = {
        {"Node", true}, {"Name", false},        {"Type", false}, {"Count", true}, {"Mean time", true},
        {"C²", true},   {"Mean present", true}, {"Load", true},  {"Left", true},  {0}};
    if (findings->node_count == 0)
        return;
    rouse_add_table(summary, "Nodes", columns);
    for (size_t i = 0; i < findings->node_count && i < MOST_ROWS; i++) {
        const node_figures *node = &findings->nodes[i];
        add_identity(node, summary);
        rouse_add_cell(summary, "%s", node->type == PILGRIM_UNTYPED ? "-" : pilgrim_type_name(node->type));
        rouse_add_cell(summary, "%s", rouse_count(node->count).text);
        rouse_add_cell(summary, "%s", figure_short(node->mean_time).text);
        rouse_add_cell(summary, "%s", figure_fixed(node->cv2, 2).text);
        rouse_add_cell(summary, "%s", figure_short(node->mean_present).text);
        add_share(node->load, summary);
        rouse_add_cell(summary, "%s", rouse_count(node->left).text);
    }
}

static void add_account(const node_figures *node, rouse_summary *summary)
{
    const double sums[] = {node->received, node->paid, node->saldo, node->defic};
    for (size_t i = 0; i < sizeof sums / sizeof *sums; i++)
        rouse_add_cell(summary, "%s", figure_fixed(sums[i], 2).text);
}

static void add_resource(const node_figures *node, rouse_summary *summary)
{
    const double units[] = {node->paid, node->saldo, node->defic};
    for (size_t i = 0; i < sizeof units / sizeof *units; i++)
        rouse_add_cell(summary, "%s", figure_fixed(units[i], 0).text);
}

static void add_traveller(const node_figures *node, rouse_summary *summary)
{
    rouse_add_cell(summary, "%s", figure_short(node->path).text);
    rouse_add_cell(summary, "%s", figure_fixed(node->preemptions, 0).text);
}

static bool is_account(const node_figures *node)
{
    return node->type == PILGRIM_SEND;
}

static bool is_resource(const node_figures *node)
{
    return node->type == PILGRIM_ATTACH;
}

static bool is_traveller(const node_figures *node)
{
    return !isnan(node->path);
}

/* A table of the nodes that have figures of their own. */
typedef struct special_table {
    const char *title;
    rouse_column columns[7];
    bool (*includes)(const node_figures *node);
    void (*add_figures)(const node_figures *node, rouse_summary *summary);
} special_table;

static const special_table special_tables[] = {
    {"Accounts",
     {{"Node", true}, {"Name", false}, {"Received", true}, {"Paid", true}, {"Left", true}, {"Short", true}},
     is_account,
     add_account},
    {"Resources",
     {{"Node", true}, {"Name", false}, {"Issued", true}, {"Left", true}, {"Short", true}},
     is_resource,
     add_resource},
    {"Travel", {{"Node", true}, {"Name", false}, {"Path", true}, {"Turned round", true}}, is_traveller, add_traveller},
};

static void add_special(const pilgrim_findings *findings, const special_table *table, rouse_summary *summary)
{
    size_t rows = 0;
    for (size_t i = 0; i < findings->node_count && rows < MOST_ROWS; i++) {
        const node_figures *node = &findings->nodes[i];
        if (!table->includes(node))
            continue;
        if (rows++ == 0)
            rouse_add_table(summary, table->title, table->columns);
        add_identity(node, summary);
        table->add_figures(node, summary);
    }
}

static const char *name_of(const pilgrim_findings *findings, int number)
{
    const node_figures *node = findings_node(findings, number);
    return node ? node->name : "";
}

static void add_wait(const pilgrim_findings *findings, const node_wait *wait, rouse_summary *summary)
{
    static const struct {
        const char *before, *after; /* the target */
    } words[] = {[WAITS_FOR_ROOM] = {"room in", ", which is full"},
                 [WAITS_FOR_KEY] = {"rels() to open key", ""},
                 [WAITS_FOR_ABSORBER] = {"a transact of the absorbing family to enter", ""},
                 [WAITS_FOR_FAMILY] = {"the rest of the transacts that it is to absorb", ""},
                 [WAITS_FOR_UNITS] = {"units of the resource, which has too few left", ""},
                 [WAITS_FOR_MONEY] = {"money in the account, which has too little left", ""},
                 [WAITS_FOR_ACTIV] = {"activ() to resume the process", ""}};
    rouse_add_cell(summary, "%d", wait->node);
    rouse_add_cell(summary, "%s", name_of(findings, wait->node));
    rouse_add_cell(summary, "%s", rouse_count(wait->transacts).text);
    if (wait->target == 0)
        rouse_add_cell(summary, "%s", words[wait->reason].before);
    else
        rouse_add_cell(summary, "%s %d '%s'%s", words[wait->reason].before, wait->target,
                       name_of(findings, wait->target), words[wait->reason].after);
}

/* Returns how many waits are for good. */
static size_t add_waits(const pilgrim_findings *findings, rouse_summary *summary)
{
    static const rouse_column columns[] = {
        {"Node", true}, {"Name", false}, {"Transacts", true}, {"Wait for", false}, {0}};
    size_t count = 0;
    for (size_t i = 0; i < findings->wait_count; i++) {
        if (!findings->waits[i].is_for_good)
            continue;
        if (count == 0)
            rouse_add_table(summary, "Who waits for whom", columns);
        if (count++ < MOST_ROWS)
            add_wait(findings, &findings->waits[i], summary);
    }
    return count;
}

void pilgrim_results_summary(const pilgrim_findings *findings, rouse_summary *summary)
{
    locale_t before = unicode_enter();
    add_totals(findings, summary);
    add_nodes(findings, summary);
    for (size_t i = 0; i < sizeof special_tables / sizeof *special_tables; i++)
        add_special(findings, &special_tables[i], summary);
    size_t waits = add_waits(findings, summary);
    if (findings->node_count > MOST_ROWS || waits > MOST_ROWS)
        rouse_add_note(summary, "A table here shows at most %d rows; the JSON has all of them.", MOST_ROWS);
    notes_add(findings, summary);
    unicode_leave(before);
}
