#include "library/traffic/sumo/values.h"

#include "base/spelling.h"
#include "base/text.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* A double holds this many digits, and their power of ten, exactly. Their quotient is then rounded correctly. */
#define EXACT_DIGITS 15

static const char *gather_digits(const char *text, uint64_t *digits)
{
    for (; text_is_digit(*text); text++)
        *digits = *digits * 10 + (uint64_t)(*text - '0');
    return text;
}

bool scan_number(const char **text, double *value)
{
    static const double powers[EXACT_DIGITS + 1] = {1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                                    1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
    const char *start = *text;
    const char *whole = start + (*start == '-' || *start == '+');
    uint64_t digits = 0;
    const char *point = gather_digits(whole, &digits);
    const char *fraction = point + (*point == '.');
    const char *end = gather_digits(fraction, &digits);
    ptrdiff_t count = (point - whole) + (end - fraction);
    if (count == 0)
        return false;

    if (count <= EXACT_DIGITS && *end != 'e' && *end != 'E') {
        double size = (double)(int64_t)digits / powers[end - fraction];
        *value = *start == '-' ? -size : size;
        *text = end;
        return true;
    }

    char *rest;
    *value = strtod(start, &rest);
    *text = rest;
    return isfinite(*value);
}

static const char *past_spaces(const char *text)
{
    while (*text == ' ')
        text++;
    return text;
}

static bool scan_spaced_number(const char **text, double *value)
{
    *text = past_spaces(*text);
    if (!scan_number(text, value))
        return false;
    *text = past_spaces(*text);
    return true;
}

bool parse_number(const char *text, double *value)
{
    return scan_spaced_number(&text, value) && *text == '\0';
}

int parse_call(const char *text, const char *name, double *arguments, int most)
{
    text = past_spaces(text);
    if (strncmp(text, name, strlen(name)) != 0)
        return 0;

    text = past_spaces(text + strlen(name));
    int count = 0;
    for (; count < most && *text == (count == 0 ? '(' : ','); count++) {
        text++;
        if (!scan_spaced_number(&text, &arguments[count]))
            return 0;
    }
    return *text == ')' && *past_spaces(text + 1) == '\0' ? count : 0;
}

bool parse_normal(const char *text, normal_arguments *spread)
{
    double given[] = {0, 0, -INFINITY, INFINITY};
    if (parse_call(text, "normc", given, 4) < 2 && parse_call(text, "norm", given, 2) < 2)
        return false;
    *spread = (normal_arguments){given[0], given[1], given[2], given[3]};
    return true;
}

bool parse_time(const char *text, double *seconds)
{
    static const double units[] = {1, 60, 3600, 86400};
    double parts[4];
    int count = 0;
    do {
        if (count == 4 || !scan_spaced_number(&text, &parts[count]) || (count > 0 && parts[count] < 0))
            return false;
        count++;
    } while (*text++ == ':');
    if (text[-1] != '\0' || count == 2)
        return false;

    double total = 0;
    for (int i = 0; i < count; i++)
        total += fabs(parts[i]) * units[count - 1 - i];
    *seconds = copysign(total, parts[0]);
    return isfinite(total);
}

static bool refuse_number(const rouse_field *field, const char *needed)
{
    const char *comma = strchr(field->text, ',');
    if (comma && text_is_digit(comma[1]))
        return rouse_refuse_field(field, "write a decimal point, and no comma");
    return rouse_refuse_field(field, "%s", needed);
}

bool read_number(rouse_field field, double *value)
{
    return !field.text || parse_number(field.text, value) ||
           refuse_number(&field, "a number without a unit is needed, such as 13.9");
}

bool read_positive(rouse_field field, double *value)
{
    return read_number(field, value) &&
           (!field.text || *value > 0 || rouse_refuse_field(&field, "a number above 0 is needed"));
}

bool read_time(rouse_field field, double *seconds)
{
    return !field.text || parse_time(field.text, seconds) ||
           refuse_number(&field, "a time is needed, in seconds or as hours:minutes:seconds, such as 90 or 7:30:00");
}

bool read_index(rouse_field field, int *value)
{
    double number;
    if (!field.text)
        return true;
    if (!parse_number(field.text, &number) || number < 0 || number > INT_MAX || number != (int)number)
        return rouse_refuse_field(&field, "a whole number from 0 to the limit of %d is needed", INT_MAX);

    *value = (int)number;
    return true;
}

static bool parse_flag(const char *text, bool *value)
{
    static const char *const spellings[] = {"0", "1", "false", "true", "no", "yes", "off", "on", "f", "t", "-", "x"};
    for (size_t i = 0; i < sizeof spellings / sizeof *spellings; i++) {
        if (strcasecmp(text, spellings[i]) == 0) {
            *value = i % 2 == 1;
            return true;
        }
    }
    return false;
}

bool read_flag(rouse_field field, bool *value)
{
    return !field.text || parse_flag(field.text, value) || rouse_refuse_field(&field, "write true or false");
}

bool means_the_same(const char *text, const char *other)
{
    double numbers[2];
    bool flags[2];
    if (parse_time(text, &numbers[0]) && parse_time(other, &numbers[1]))
        return numbers[0] == numbers[1];
    if (parse_flag(text, &flags[0]) && parse_flag(other, &flags[1]))
        return flags[0] == flags[1];
    return strcmp(text, other) == 0;
}

int position_in(const char *const *known, const char *text)
{
    for (int i = 0; known[i]; i++)
        if (known[i][0] == text[0] && strcmp(known[i], text) == 0)
            return i;
    return -1;
}

bool refuse_keyword(const rouse_field *field, const char *const *known, const char *needed)
{
    spelling search = {.word = field->text};
    spelling_offer_all(&search, known);
    return rouse_refuse_field(field, "%s; %s", needed, spelling_advice(&search, "see SUMO's documentation"));
}
