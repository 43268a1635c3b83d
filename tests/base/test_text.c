#include "base/spelling.h"
#include "base/text.h"
#include "base/text_file.h"
#include "tests/base/scratch.h"

#include <stdlib.h>
#include <unistd.h>

TestSuite(text, .init = scratch_enter, .fini = scratch_leave);

static void expect_advice(const char *word, const char *advice)
{
    spelling search = {.word = word};
    spelling_offer_all(&search, (const char *const[]){"length", "lines", "accel", "склад", NULL});
    cr_expect_str_eq(spelling_advice(&search, ""), advice);
}

Test(text, a_near_miss_gets_the_word_and_a_far_one_the_list)
{
    expect_advice("lenght", "did you mean 'length'?");
    expect_advice("LINES", "did you mean 'lines'?");
    expect_advice("acceleration", "did you mean 'accel'?");
    expect_advice("скалд", "did you mean 'склад'?");
    expect_advice("colour", "use length, lines, accel or склад");
}

Test(text, printable_text_cannot_steer_a_terminal)
{
    char text[] = "a\033[2J\n\xC2\x9B|\xFF|\xC0\x80|\xED\xA0\x80|Склад 倉|\xD0";
    text_make_printable(text);
    cr_expect_str_eq(text, "a?[2J?\?|?|?\?|?\?\?|Склад 倉|?");
}

Test(text, the_first_problem_stands)
{
    rouse_problem problem = {0};
    rouse_refuse(&problem, (rouse_place){"a.yaml", 2, 5}, "%s", "first");
    rouse_fail_no_memory(&problem);
    cr_expect_eq(problem.blame, ROUSE_BAD_INPUT);
    cr_expect_str_eq(problem.message, "a.yaml:2:5: first");
}

static void expect_text(const char *bytes, size_t size, const char *encoding)
{
    rouse_problem problem = {0};
    write_bytes("file", bytes, size);
    char *text = text_file_read("file", encoding, &problem);
    cr_expect_str_eq(text ? text : problem.message, "aЖ");
    free(text);
}

Test(text, a_file_is_read_in_its_encoding_and_a_byte_order_mark_overrules_that)
{
    expect_text("a\xD0\x96", 3, NULL);
    expect_text("a\xC6", 2, "cp1251");
    expect_text("\xEF\xBB\xBF\x61\xD0\x96", 6, "cp1251");
    expect_text("\xFF\xFE\x61\x00\x16\x04", 6, NULL);
    expect_text("\xFE\xFF\x00\x61\x04\x16", 6, NULL);
}

static void expect_unreadable(const char *path, const char *encoding, const char *cause)
{
    rouse_problem problem = {0};
    cr_expect_null(text_file_read(path, encoding, &problem));
    cr_expect_eq(problem.blame, ROUSE_BAD_INPUT);
    expect_contains(problem.message, cause);
}

Test(text, a_file_that_cannot_be_read_is_refused_at_the_place)
{
    write_file("file", "one\r\nЖЖ\xC6");
    expect_unreadable("file", NULL, "file:2:3: this is not UTF-8 text");
    expect_unreadable("file", "klingon", "'klingon' is not known");
    write_bytes("file", "a\0b\0", 4);
    expect_unreadable("file", NULL, "file:1:2: ");
    expect_unreadable("absent", NULL, "absent: cannot read it");
    expect_unreadable(".", NULL, "directory");
    cr_assert(truncate("file", ((off_t)TEXT_FILE_MOST_MEGABYTES << 20) + 1) == 0);
    expect_unreadable("file", NULL, "limit of 64 MB");
}
