#include "model/summary.h"
#include "tests/pilgrim_compat/results/sample.h"

TestSuite(summary, .init = sample_begin);

/* Every cell and note, each followed by a bar. */
static const char *summary_text(void)
{
    static char text[16384];
    rouse_summary summary = {0};
    pilgrim_results_summary(&findings, &summary);
    size_t used = 0;
    for (size_t i = 0; i < summary.cell_count; i++)
        used += (size_t)snprintf(text + used, sizeof text - used, "%s|", summary.cells[i].text);
    summary_release(&summary);
    return text;
}

Test(summary, shows_nodes_accounts_resources_and_travel)
{
    const char *text = summary_text();
    expect_contains(text, "1,200 created, 1,195 destroyed, 5 in the model");
    expect_contains(text, "|3|窓口|serv|1,197|2|0.50|0|80.5%|2|");
    expect_contains(text, "|4|Account|send|0|-|-|0|-|0|");
    expect_contains(text, "Received|Paid|Left|Short|4|Account|1000000000.01|0.00|1000000000.01|0.00|");
    expect_contains(text, "Issued|Left|Short|5|Stock|6|1|2|");
    expect_contains(text, "|6|Flight|50.5|");
}

Test(summary, a_sound_run_has_no_notes_and_no_waits)
{
    findings.waits = &(node_wait){2, 3, WAITS_FOR_ROOM, 3, false};
    findings.wait_count = 1;
    findings.series = &(watched_series){.kind = SERIES_DELAY, .node = 2};
    findings.series_count = 1;
    const char *text = summary_text();
    cr_expect(!strstr(text, ".|") && !strstr(text, "Wait for"), "%s", text);
}

Test(summary, a_jam_says_who_waits_for_whom)
{
    findings.waits = (const node_wait[]){{2, 3, WAITS_FOR_ROOM, 3, true}, {4, 0, WAITS_FOR_MONEY, 1, true}};
    findings.wait_count = 2;
    expect_contains(summary_text(), "in a circle");

    findings.ending = ENDING_JAM;
    const char *text = summary_text();
    expect_contains(text, "|2|Очередь в кассу|3|room in 3 '窓口', which is full|4|Account|1|money in the account");
    expect_contains(text, "none has moved since time 42.5.");
}

Test(summary, notes_a_blocked_generator)
{
    nodes[SOURCE].blocked = 0.125;
    expect_contains(summary_text(), "Generator 1 'Source' was blocked for 12.5% of the time");
}

Test(summary, notes_nodes_that_were_never_entered)
{
    nodes[STOCK].entries = nodes[FLIGHT].entries = 0;
    expect_contains(summary_text(), "No transact entered nodes 5 'Stock', 6 'Flight'.");
}

Test(summary, notes_a_line_that_grows_but_not_one_that_is_only_long)
{
    nodes[LINE].left = 400;
    nodes[LINE].mean_present = 200;
    expect_contains(summary_text(), "node 2 'Очередь в кассу' seems to grow without end");
    nodes[LINE].mean_present = 390;
    cr_expect_null(strstr(summary_text(), "grow"));
}

Test(summary, notes_a_watched_node_that_is_missing_or_of_the_wrong_type)
{
    findings.series = (const watched_series[]){{.kind = SERIES_DELAY, .node = 9}, {.kind = SERIES_FLOW, .node = 5}};
    findings.series_count = 2;
    const char *text = summary_text();
    expect_contains(text, "delay of node 9, but has no such node");
    expect_contains(text, "flow of node 5 'Stock', which has none. Name a term");
}

Test(summary, notes_a_run_that_interrupt_ended)
{
    findings.ending = ENDING_BY_MODEL;
    findings.time = 20;
    expect_contains(summary_text(), "interrupt() ended the run at time 20 of 1500");
}
