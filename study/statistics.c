#include "study/statistics.h"

#include <math.h>
#include <rouse/model.h>

json_t *interval_json(double middle, double half_width)
{
    return json_pack("[o, o]", rouse_json_number(middle - half_width), rouse_json_number(middle + half_width));
}

json_t *sample_json(const sample *self)
{
    return json_pack("{s:o, s:o, s:o, s:o, s:o, s:I}", "mean", rouse_json_number(self->mean), "interval",
                     interval_json(self->mean, sample_half_width(self)), "deviation",
                     rouse_json_number(sample_deviation(self)), "min", rouse_json_number(self->least), "max",
                     rouse_json_number(self->most), "runs", (json_int_t)self->count);
}

rouse_phrase number_within(double value, double half_width)
{
    rouse_phrase phrase;
    double decimals = 1 - floor(log10(half_width));
    if (half_width > 0 && fabs(value) < 0.5 * pow(10, -fmax(decimals, 0)))
        value = 0; /* and not -0.00 */
    if (half_width > 0 && decimals <= 9 && fabs(value) < 1e15)
        snprintf(phrase.text, sizeof phrase.text, "%.*f", decimals > 0 ? (int)decimals : 0, value);
    else
        snprintf(phrase.text, sizeof phrase.text, fabs(value) >= 1e6 && fabs(value) < 1e15 ? "%.0f" : "%.6g", value);
    return phrase;
}

rouse_phrase sample_phrase(const sample *self)
{
    if (self->count == 0)
        return (rouse_phrase){"-"};
    double half_width = sample_half_width(self);
    rouse_phrase mean = number_within(self->mean, half_width);
    if (!(half_width > 1e-9 * fabs(self->mean)))
        return mean;
    rouse_phrase phrase;
    snprintf(phrase.text, sizeof phrase.text, "%.28s ± %.28s", mean.text, number_within(half_width, half_width).text);
    return phrase;
}

rouse_phrase runs_phrase(uint64_t count)
{
    rouse_phrase phrase;
    snprintf(phrase.text, sizeof phrase.text, "%.30s %s", rouse_count(count).text, count == 1 ? "run" : "runs");
    return phrase;
}
