#include "base/clock_time.h"

#include "base/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define ANY_OF(...) ((const char *const[]){__VA_ARGS__, NULL})

/* What the AM or PM at `*text` adds to the hours, after stepping over it; -1 if neither is there. */
static int take_half_of_day(const char **text)
{
    text_skip_any(text, ANY_OF(" ", "\u00A0", "\u202F"));
    if (text_skip_any(text, ANY_OF("AM", "am", "a.m.", "A.M.")))
        return 0;
    return text_skip_any(text, ANY_OF("PM", "pm", "p.m.", "P.M.")) ? 12 : -1;
}

bool clock_time_is_meant(const char *text)
{
    const char *rest = text_skip_digits(text);
    return strchr(text, ':') || take_half_of_day(&rest) >= 0;
}

static bool take_sixtieths(const char **text, double *value)
{
    if (**text != ':' || text_skip_digits(*text + 1) != *text + 3)
        return false;
    *value = (double)strtol(*text + 1, NULL, 10);
    *text += 3;
    return true;
}

static double take_fraction(const char **text)
{
    if ((**text != '.' && **text != ',') || !text_is_digit((*text)[1]))
        return 0;
    double numerator = 0;
    double denominator = 1;
    for (++*text; text_is_digit(**text); ++*text) {
        if (denominator < 1e15) {
            numerator = 10 * numerator + (**text - '0');
            denominator *= 10;
        }
    }
    return numerator / denominator;
}

bool clock_time_read(const rouse_field *field, double *seconds)
{
    const char *text = text_skip_digits(field->text);
    bool has_hours = text > field->text;
    double hours = strtod(field->text, NULL);
    double minutes = 0;
    *seconds = 0;
    if (take_sixtieths(&text, &minutes) && take_sixtieths(&text, seconds))
        *seconds += take_fraction(&text);
    int half = take_half_of_day(&text);
    text_skip_any(&text, ANY_OF("Z", "+00:00", "UTC"));
    if (!has_hours || *text)
        return rouse_refuse_field(field,
                                  "write h:mm or h:mm:ss, with no time zone, or a time with its unit, as in 90 s");
    if (minutes >= 60 || *seconds >= 60)
        return rouse_refuse_field(field, "minutes and seconds are below 60; correct it, or write a time with its unit");
    if (half >= 0 && (hours < 1 || hours > 12))
        return rouse_refuse_field(field, "with AM or PM the hours run from 1 to 12; correct it");
    *seconds += 60 * minutes + 3600 * (half >= 0 ? fmod(hours, 12) + half : hours);
    return true;
}
