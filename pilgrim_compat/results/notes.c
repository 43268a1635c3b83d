#include "pilgrim_compat/results/notes.h"

#include "pilgrim_compat/results/lookup.h"

#include <math.h>
#include <stdio.h>

#define MOST_NOTES_OF_A_KIND 5
#define MOST_LISTED 10
#define LONGEST_NAME_LISTED 160

static bool has_wait_for_good(const pilgrim_findings *findings, const node_figures *node)
{
    for (size_t i = 0; i < findings->wait_count; i++) {
        if (findings->waits[i].is_for_good && (!node || findings->waits[i].node == node->number))
            return true;
    }
    return false;
}

static void note_ending(const pilgrim_findings *findings, rouse_summary *summary)
{
    if (findings->ending == ENDING_BY_MODEL)
        rouse_add_note(summary, "interrupt() ended the run at time %s of %s; the figures are those so far.",
                       figure_short(findings->time).text, figure_short(findings->horizon).text);
    if (findings->ending == ENDING_JAM)
        rouse_add_note(summary, "Every transact is blocked for good: none has moved since time %s.",
                       figure_short(findings->last_move).text);
    else if (has_wait_for_good(findings, NULL))
        rouse_add_note(summary, "Full nodes wait for each other in a circle, so the transacts in it and behind it "
                                "cannot move. A queue in the circle would give them room.");
}

static void note_blocked_generators(const pilgrim_findings *findings, rouse_summary *summary)
{
    int noted = 0;
    for (size_t i = 0; i < findings->node_count && noted < MOST_NOTES_OF_A_KIND; i++) {
        const node_figures *node = &findings->nodes[i];
        if (node->type != PILGRIM_AG || !(node->blocked > 0))
            continue;
        noted++;
        rouse_add_note(summary,
                       "Generator %d '%s' was blocked for %s%% of the time, and made no transacts meanwhile. If "
                       "arrivals should go on, put a queue after it.",
                       node->number, node->name, figure_short(100 * node->blocked).text);
    }
}

static bool is_line(pilgrim_type type)
{
    return type == PILGRIM_QUEUE || type == PILGRIM_DYNAM || type == PILGRIM_ATTACH || type == PILGRIM_SEND;
}

/* A line that grows steadily ends twice as long as its mean. One that is served as fast as it fills wanders by about
 * the root of its entries. */
static bool keeps_growing(const node_figures *node)
{
    double left = (double)node->left;
    return is_line(node->type) && node->entries > 0 && left > 1.5 * node->mean_present &&
           left > 4 * sqrt((double)node->entries);
}

static void note_growing_lines(const pilgrim_findings *findings, rouse_summary *summary)
{
    int noted = 0;
    for (size_t i = 0; i < findings->node_count && noted < MOST_NOTES_OF_A_KIND; i++) {
        const node_figures *node = &findings->nodes[i];
        if (!keeps_growing(node) || has_wait_for_good(findings, node))
            continue;
        noted++;
        rouse_add_note(summary,
                       "The line in node %d '%s' seems to grow without end: of %s entries, %s are still waiting. More "
                       "come than can go on, so its mean time depends on the length of the run.",
                       node->number, node->name, rouse_count(node->entries).text, rouse_count(node->left).text);
    }
}

static void note_slips(const pilgrim_findings *findings, rouse_summary *summary)
{
    int noted = 0;
    for (size_t i = 0; i < findings->node_count && noted < MOST_NOTES_OF_A_KIND; i++) {
        const node_figures *node = &findings->nodes[i];
        bool is_instant = (node->type == PILGRIM_SERV || node->type == PILGRIM_PROC) && node->mean_time == 0;
        bool is_used_up = node->type == PILGRIM_ATTACH && node->defic > 0 && keeps_growing(node);
        noted += is_instant || is_used_up;
        if (is_instant)
            rouse_add_note(
                summary,
                "Every service in node %d '%s' took no time. In C, 1/2 is 0, so write such a fraction as 1.0/2.",
                node->number, node->name);
        if (is_used_up)
            rouse_add_note(summary, "Node %d '%s' has run out of units. They come back only by detach() or supply().",
                           node->number, node->name);
    }
}

/* An account may only ever receive. */
static bool is_unused(const node_figures *node)
{
    return node->type != PILGRIM_AG && node->entries == 0 && node->left == 0 && !(node->received > 0);
}

static void note_unused_nodes(const pilgrim_findings *findings, rouse_summary *summary)
{
    char list[MOST_LISTED * (LONGEST_NAME_LISTED + 24)];
    size_t used = 0;
    size_t count = 0;
    for (size_t i = 0; i < findings->node_count; i++) {
        const node_figures *node = &findings->nodes[i];
        if (is_unused(node) && count++ < MOST_LISTED)
            used += (size_t)snprintf(list + used, sizeof list - used, "%s%d '%.*s'", used ? ", " : "", node->number,
                                     LONGEST_NAME_LISTED, node->name);
    }
    if (count > MOST_LISTED)
        rouse_add_note(summary, "No transact entered nodes %s and %zu more.", list, count - MOST_LISTED);
    else if (count > 0)
        rouse_add_note(summary, "No transact entered node%s %s.", count > 1 ? "s" : "", list);
}

static bool can_give(const node_figures *node, series_kind kind)
{
    switch (kind) {
    case SERIES_DELAY:
        return is_line(node->type);
    case SERIES_FLOW:
        return node->type == PILGRIM_TERM;
    case SERIES_PATH:
        return node->type == PILGRIM_PROC && (node->entries == 0 || !isnan(node->path));
    default:
        return node->type == PILGRIM_SEND || node->type == PILGRIM_ATTACH;
    }
}

static void note_series(const pilgrim_findings *findings, const watched_series *series, rouse_summary *summary)
{
    static const struct {
        const char *subject, *source;
    } kinds[] = {[SERIES_DELAY] = {"delay", "a queue, dynam, attach or send"},
                 [SERIES_FLOW] = {"flow", "a term"},
                 [SERIES_PATH] = {"path", "a proc that travels"},
                 [SERIES_BALANCE] = {"balance", "a send or an attach"}};
    const char *subject = kinds[series->kind].subject;
    const char *source = kinds[series->kind].source;
    const node_figures *node = findings_node(findings, series->node);
    if (!node)
        rouse_add_note(summary, "The model watches the %s of node %d, but has no such node. Name %s, or none.", subject,
                       series->node, source);
    else if (!can_give(node, series->kind))
        rouse_add_note(summary, "The model watches the %s of node %d '%s', which has none. Name %s, or none.", subject,
                       node->number, node->name, source);
    else if (series->is_cut_off)
        rouse_add_note(summary, "Only the first %s points of the path of node %d '%s' are kept.",
                       rouse_count(series->count).text, node->number, node->name);
}

void notes_add(const pilgrim_findings *findings, rouse_summary *summary)
{
    note_ending(findings, summary);
    note_blocked_generators(findings, summary);

    /* A run that was cut short says little of where transacts would have gone. */
    if (findings->ending == ENDING_HORIZON || findings->ending == ENDING_BY_MODEL) {
        note_growing_lines(findings, summary);
        note_slips(findings, summary);
        note_unused_nodes(findings, summary);
    }
    for (size_t i = 0; i < findings->series_count; i++)
        note_series(findings, &findings->series[i], summary);
}
