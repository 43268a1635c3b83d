#include "report/text_report.h"

#include <criterion/criterion.h>

static void expect_report(rouse_summary *summary, const char *expected)
{
    char text[2048] = "";
    FILE *file = fmemopen(text, sizeof text, "w");
    report_summary(file, summary);
    fclose(file);
    cr_expect_str_eq(text, expected);
    summary_release(summary);
}

static void add_row(rouse_summary *summary, const char *name, int loads)
{
    rouse_add_cell(summary, "%s", name);
    rouse_add_cell(summary, "%d", loads);
}

Test(text_report, columns_line_up_for_wide_and_combining_characters)
{
    rouse_summary summary = {0};
    rouse_add_table(&summary, "Busiest", (const rouse_column[]){{"Name", false}, {"Loads", true}, {0}});
    add_row(&summary, "склад1", 5);
    add_row(&summary, "倉庫", 120);
    add_row(&summary, "e\xCC\x81", 7);
    expect_report(&summary, "\nBusiest\n"
                            "  Name    Loads\n"
                            "  склад1      5\n"
                            "  倉庫      120\n"
                            "  e\xCC\x81           7\n");
}

Test(text_report, figures_form_one_block_and_names_stay_text)
{
    rouse_summary summary = {0};
    rouse_add_figure(&summary, "Created", "%d", 12);
    rouse_add_figure(&summary, "At", "%s", "\033[2Ja\nb");
    rouse_add_note(&summary, "Mind %s.", "\athis");
    expect_report(&summary, "\n  Created  12\n  At       ?[2Ja?b\n\nNote: Mind ?this.\n");
}

Test(text_report, a_long_note_wraps_between_words)
{
    rouse_summary summary = {0};
    char expected[256];
    rouse_add_note(&summary, "%060d %030d %010d", 1, 2, 3);
    snprintf(expected, sizeof expected, "\nNote: %060d %030d\n      %010d\n", 1, 2, 3);
    expect_report(&summary, expected);
}

Test(text_report, counts_and_durations_read_as_people_say_them)
{
    cr_expect_str_eq(rouse_count(999).text, "999");
    cr_expect_str_eq(rouse_count(1234567).text, "1,234,567");
    cr_expect_str_eq(rouse_duration(21.5).text, "21.5 s");
    cr_expect_str_eq(rouse_duration(3599.7).text, "1 h");
    cr_expect_str_eq(rouse_duration(5415).text, "1 h 30 min 15 s");
}
