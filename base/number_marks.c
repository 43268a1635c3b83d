#include "base/number_marks.h"

#include "base/text.h"

#include <string.h>

static bool begins_with_three_digits(const char *text)
{
    return text_skip_digits(text) == text + 3;
}

void number_close_up(char *text)
{
    static const char *const gaps[] = {" ", "\u00A0", "\u202F", "'", "\u2019", NULL};
    static const char *const minuses[] = {"\u2212", "\u2013", NULL};
    const char *next = text;
    char *kept = text;
    if (text_skip_any(&next, minuses))
        *kept++ = '-';
    while (*next) {
        const char *rest = next;
        if (kept > text && text_is_digit(kept[-1]) && text_skip_any(&rest, gaps) && begins_with_three_digits(rest))
            next = rest;
        *kept++ = *next++;
    }
    *kept = '\0';
}

number_marks number_marks_of(const char *text)
{
    const char *start = text + strspn(text, "+-");
    const char *at = text_skip_digits(start);
    char first = *at;
    if (first != '.' && first != ',')
        return (number_marks){0};

    int groups = 0;
    if (at > start && at <= start + 3 && *start != '0') {
        for (; *at == first && begins_with_three_digits(at + 1); at += 4)
            groups++;
    }
    if (groups == 0)
        return *text_skip_digits(at + 1) == first ? (number_marks){0} : (number_marks){.decimal = first};
    if (*at == (first == '.' ? ',' : '.'))
        return (number_marks){.decimal = *at, .grouping = first};
    return groups > 1 ? (number_marks){.grouping = first} : (number_marks){.doubtful = first};
}

void number_respell(char *text, number_marks found)
{
    char *kept = text;
    for (; *text; text++) {
        if (*text != found.grouping)
            *kept++ = *text == found.decimal ? '.' : *text;
    }
    *kept = '\0';
}
