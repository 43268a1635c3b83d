#include "base/table_file.h"
#include "tests/base/scratch.h"

#include <stdio.h>

TestSuite(table_file, .init = scratch_enter, .fini = scratch_leave);

static const table_column columns[] = {
    {.names = (const char *const[]){"order", "заказ", NULL}},
    {.names = (const char *const[]){"width", "ширина", NULL}, .is_number = true},
    {.names = (const char *const[]){"remark", NULL}, .is_optional = true},
    {0},
};

/* The rows as `order|width|remark/`, or the message. */
static const char *read_as(const char *text, const char *encoding)
{
    static char shown[2048];
    rouse_problem problem = {0};
    table_file table;
    write_file("t.csv", text);
    bool is_read = table_file_read(&table, "t.csv", encoding, columns, &problem);
    size_t used = (size_t)snprintf(shown, sizeof shown, "%s", problem.message);
    for (size_t i = 0; is_read && i < table.row_count; i++) {
        const rouse_field *row = table_file_row(&table, i);
        used += (size_t)snprintf(shown + used, sizeof shown - used, "%s|%s|%s/", row[0].text, row[1].text, row[2].text);
    }
    table_file_release(&table);
    return shown;
}

static void expect_rows(const char *text, const char *rows)
{
    const char *shown = read_as(text, NULL);
    cr_expect(strcmp(shown, rows) == 0, "%s\ngives %s", text, shown);
}

static void expect_refusal(const char *text, const char *place, const char *words)
{
    const char *shown = read_as(text, NULL);
    expect_contains(shown, place);
    expect_contains(shown, words);
}

Test(table_file, every_way_of_saving_gives_the_same_rows)
{
    static const char *const forms[] = {
        "order,width\nA,1.5\nB,20\n",
        "order,width\rA,1.5\rB,20",
        "\xEF\xBB\xBForder,width\r\nA,1.5\r\nB,20\r\n",
        "order;width\nA;1,5\nB;20\n",
        "order\twidth\nA\t1,5\nB\t20\n",
        "sep=|\r\norder|width\r\nA|1.5\r\nB|20\r\n",
        "\"order\",\"width\"\n\"A\",\"1,5\"\n\"B\",\"20\"\n",
        "\n,,\norder,width,,\n\nA,1.5,,\n , \nB,20,,\n,,\n",
        "Orders, by width, 2024\nPrinted;12.03.2024\n\norder;width\nA;1,5\nB;20\n",
        "WIDTH (m) , Customer , Order no.\n1.5 , \"Smith, J\" , A\n20 ,, B\n",
        "\tШИРИНА, м\tЗаказ\n\t1,5\tA\n\t20\tB\n",
        "order date,order,width\n1 May,A,1.5\n2 May,B,20\n",
        "A,1.5\nB,20\n",
        "Orders;;\nA;1,5\nB;20\n",
    };
    for (size_t i = 0; i < sizeof forms / sizeof *forms; i++)
        expect_rows(forms[i], "A|1.5|/B|20|/");
}

Test(table_file, a_named_encoding_is_followed)
{
    const char *text = "\xE7\xE0\xEA\xE0\xE7;width\n\xDF;2\n";
    cr_expect_str_eq(read_as(text, "cp1251"), "Я|2|/");
    expect_refusal(text, "t.csv:1:1:", "--encoding");
}

Test(table_file, text_keeps_its_commas_quotes_and_lines)
{
    expect_rows("order;width;remark\n1,5;2;\"a \"\"b\"\";\nc\"\n", "1,5|2|a \"b\";\nc/");
}

Test(table_file, formatted_numbers_are_respelt)
{
    expect_rows("order;width\nA;1 234,5\nB;\u22122\u00A0000\nC;1.234,5\nD;1,234\n",
                "A|1234.5|/B|-2000|/C|1234.5|/D|1.234|/");
    expect_rows("order,width\nA,\"1,234.5\"\nB,\"1,234,567\"\nC,1.234\n", "A|1234.5|/B|1234567|/C|1.234|/");
}

Test(table_file, a_mark_that_may_divide_thousands_is_refused)
{
    expect_refusal("order,width\nA,\"1,234\"\n", "t.csv:2:3:", "decimals or thousands");
    expect_refusal("order\twidth\nA\t1,234\n", "t.csv:2:3:", "decimals or thousands");
    expect_refusal("order;width\nA;1.234\nB;0,5\n", "t.csv:2:3:", "decimals or thousands");
    expect_refusal("order;width\nA;0.5\nB;1,234\n", "t.csv:3:3:", "decimals or thousands");
}

Test(table_file, a_row_of_the_wrong_length_is_refused)
{
    expect_refusal("order,width\nA,1,5\n", "t.csv:2:5:", "decimals with a point");
    expect_refusal("order,width\nA,1\nB\n", "t.csv:3:1:", "no width");
    expect_refusal("order,width\n,1\n", "t.csv:2:1:", "no order");
}

Test(table_file, a_header_that_is_not_understood_is_no_title)
{
    expect_refusal("breadth,order\n1,2\n", "t.csv:1:1:", "no column width; head the columns order, width, remark");
    expect_refusal("order,width,Width\nA,1,2\n", "t.csv:1:13:", "rename one");
}

Test(table_file, a_bad_quote_is_refused_where_its_cell_begins)
{
    expect_refusal("order,width\nA,\"1\nB,2\n", "t.csv:2:3:", "never closed");
    expect_refusal("order,width\n12\" roll,1\n", "t.csv:2:1:", "double");
}

Test(table_file, cells_know_their_line_and_their_column_in_characters)
{
    rouse_problem problem = {0};
    table_file table;
    write_file("t.csv", "sep=;\r\nTitle\r\n\r\norder;Width (ММ)\r\n\"two\r\nlines\";1\r\nЯя;  2\r\n");
    cr_assert(table_file_read(&table, "t.csv", NULL, columns, &problem), "%s", problem.message);
    cr_assert_eq(table.row_count, 2);
    const rouse_field *first = table_file_row(&table, 0);
    const rouse_field *second = table_file_row(&table, 1);
    cr_expect(first[0].place.line == 5 && first[0].place.column == 1);
    cr_expect(first[1].place.line == 6 && first[1].place.column == 8);
    cr_expect(second[1].place.line == 7 && second[1].place.column == 6);
    cr_expect(table_file_heading_has(&table, 1, (const char *const[]){"мм", NULL}));
    cr_expect_not(table_file_heading_has(&table, 1, (const char *const[]){"м", NULL}));
    table_file_release(&table);
}
