#include "tests/pilgrim_compat/results/sample.h"

TestSuite(report, .init = sample_begin);

static const char *report_of(report_layout layout)
{
    static char text[16384];
    FILE *file = fmemopen(text, sizeof text, "w");
    cr_assert(file && pilgrim_results_report(&findings, &layout, file) && fclose(file) == 0);
    return text;
}

static int count_of(const char *text, const char *part)
{
    int count = 0;
    for (text = strstr(text, part); text; text = strstr(text + 1, part))
        count++;
    return count;
}

Test(report, has_eleven_aligned_columns_and_then_the_balances)
{
    cr_expect_str_eq(report_of((report_layout){REPORT_ENGLISH, 1, 60, true}),
                     "Model: Bank   Time: 1500.00   Sheet: 1\n"
                     "\n"
                     "No.  Name             Type    Point  Load/path  M[t]  C²[t]  Count  Channels  Left  State\n"
                     "------------------------------------------------------------------------------------------\n"
                     "  1  Source           ag          -          -  1.25   0.50   1200         -     0  open\n"
                     "  2  Очередь в кассу  queue       -          -  0.35   0.50   1200         -     3  open\n"
                     "  3  窓口             serv        -      80.5%  2.00   0.50   1197         2     2  closed\n"
                     "  4  Account          send        -          -     -      -      0         -     0  open\n"
                     "  5  Stock            attach      -          -  1.00   0.50      4         -     0  open\n"
                     "  6  Flight           proc       12      50.50  7.00   0.50      1         1     0  open\n"
                     "\n"
                     "Accounts\n"
                     "No.  Name          Received  Paid        Balance  Deficit\n"
                     "---------------------------------------------------------\n"
                     "  4  Account  1000000000.01  0.00  1000000000.01     0.00\n"
                     "\n"
                     "Resources\n"
                     "No.  Name   Issued  Balance  Deficit\n"
                     "------------------------------------\n"
                     "  5  Stock       6        1        2\n");
}

Test(report, precision_rounds_times_but_not_money)
{
    findings.precision = 0;
    const char *text = report_of((report_layout){0});
    expect_contains(text, "Time: 1500 ");
    expect_contains(text, " 1   0.50   1200");
    expect_contains(text, "1000000000.01");
    findings.precision = 6;
    expect_contains(report_of((report_layout){0}), "0.345600  0.500000");
}

Test(report, is_written_in_russian)
{
    const char *text = report_of((report_layout){REPORT_RUSSIAN, 1, 60, false});
    expect_contains(text, "Модель: Bank   Время: 1500.00   Лист: 1\n");
    expect_contains(text, "№  Наименование     Тип     Точка");
    expect_contains(text, "2  закрыт\n");
    expect_contains(text, "Сальдо");
}

/* Four lines head a sheet, so eight leave room for four nodes; each table of balances then needs a sheet. */
Test(report, sheets_are_numbered_from_the_first_page_and_never_too_long)
{
    const char *text = report_of((report_layout){REPORT_ENGLISH, 7, 8, true});
    expect_contains(text, "Sheet: 7\n");
    expect_contains(text, "Sheet: 10\n");
    cr_expect_eq(count_of(text, "\n\fModel: Bank"), 3);
    cr_expect_eq(count_of(text, "Channels"), 2);
    cr_expect_eq(count_of(text, "\n") - count_of(strchr(text, '\f'), "\n"), 8);

    text = report_of((report_layout){REPORT_ENGLISH, 7, 8, false});
    cr_expect_eq(count_of(text, "Sheet:"), 4);
    cr_expect_null(strchr(text, '\f'));
}

Test(report, a_sheet_too_short_gets_one_row_and_one_of_no_length_gets_all)
{
    cr_expect_eq(count_of(report_of((report_layout){REPORT_ENGLISH, 1, 1, true}), "Sheet:"), SAMPLE_NODES + 2);
    cr_expect_eq(count_of(report_of((report_layout){REPORT_ENGLISH, 1, 0, true}), "Sheet:"), 1);
}
