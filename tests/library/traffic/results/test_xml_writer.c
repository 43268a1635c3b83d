#include "library/traffic/results/xml_writer.h"

#include <criterion/criterion.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static xml_writer out;
static char *text;
static size_t size;

static void begin(void)
{
    xml_begin(&out, open_memstream(&text, &size));
}

static void end(void)
{
    fclose(out.file);
    free(text);
}

static const char *written(void)
{
    xml_flush(&out);
    fflush(out.file);
    return text;
}

TestSuite(xml_writer, .init = begin, .fini = end);

Test(xml_writer, markup_in_a_name_stays_text)
{
    xml_text(&out, "id", "<a b=\"c\">&amp;\t\r\n'é車");
    cr_expect_str_eq(written(), " id=\"&lt;a b=&quot;c&quot;&gt;&amp;amp;&#9;&#13;&#10;'é車\"");
}

Test(xml_writer, what_xml_cannot_hold_is_replaced)
{
    xml_text(&out, "id", "a\x01z\xFFz\xEF\xBF\xBFz\xC3");
    cr_expect_str_eq(written(), " id=\"a?z?z?z?\"");
}

Test(xml_writer, a_name_may_be_longer_than_the_buffer)
{
    static char name[3 * sizeof out.buffer + 1];
    memset(name, '<', sizeof name - 1);
    xml_text(&out, "id", name);
    cr_expect_eq(strlen(written()), strlen(" id=\"\"") + strlen(name) * strlen("&lt;"));
}

Test(xml_writer, numbers_read_as_printf_writes_them)
{
    for (int i = 0; i < 2000; i++) {
        double number = (i % 2 ? -1 : 1) * pow(1.012, i) / 99;
        char expected[64];
        snprintf(expected, sizeof expected, " x=\"%.2f\"", number);
        size_t before = strlen(written());
        xml_number(&out, "x", number);
        cr_assert_str_eq(written() + before, expected);
    }
}

Test(xml_writer, rounding_carries_and_leaves_no_negative_zero)
{
    xml_number(&out, "a", 99.996);
    xml_number(&out, "b", -1e-9);
    xml_count(&out, "c", 0);
    xml_count(&out, "d", UINT64_MAX);
    cr_expect_str_eq(written(), " a=\"100.00\" b=\"0.00\" c=\"0\" d=\"18446744073709551615\"");
}

Test(xml_writer, a_time_shows_milliseconds_only_if_it_has_any)
{
    xml_time(&out, "a", 57600.1);
    xml_time(&out, "b", 0.125);
    cr_expect_str_eq(written(), " a=\"57600.10\" b=\"0.125\"");
}
