#include "study/statistics.h"

#include <math.h>
#include <rouse/model.h>

#define CONFIDENCE 0.95

/* From here on, the expansion in 1/n is exact to eight digits. */
#define MANY_DEGREES 100

void sample_add(sample *self, double value)
{
    if (isnan(value))
        return;
    double step = value - self->mean;
    self->count++;
    self->mean += step / (double)self->count;
    self->squares += step * (value - self->mean);
    self->least = self->count == 1 ? value : fmin(self->least, value);
    self->most = self->count == 1 ? value : fmax(self->most, value);
}

/* The share of Student's distribution within sqrt(n) tan(angle) of 0: Abramowitz and Stegun 26.7.3 and 26.7.4. */
static double share_within(double angle, int degrees)
{
    double cosine = cos(angle);
    double term = degrees % 2 ? cosine : 1;
    double sum = 0;
    for (int power = degrees % 2; power <= degrees - 2; power += 2) {
        sum += term;
        term *= cosine * cosine * (power + 1) / (power + 2);
    }
    return degrees % 2 ? (angle + sin(angle) * sum) * 2 / M_PI : sin(angle) * sum;
}

static double quantile_by_bisection(int degrees)
{
    double low = 0;
    double high = M_PI / 2;
    for (int step = 0; step < 52; step++)
        *(share_within((low + high) / 2, degrees) < CONFIDENCE ? &low : &high) = (low + high) / 2;
    return sqrt(degrees) * tan(low);
}

/* Abramowitz and Stegun 26.7.5. */
static double quantile_by_expansion(double degrees)
{
    const double z = NORMAL_QUANTILE;
    const double square = z * z;
    double first = z * (square + 1) / 4;
    double second = z * ((5 * square + 16) * square + 3) / 96;
    double third = z * (((3 * square + 19) * square + 17) * square - 15) / 384;
    return z + (first + (second + third / degrees) / degrees) / degrees;
}

double student_quantile(uint64_t degrees_of_freedom)
{
    static _Thread_local double known[MANY_DEGREES];
    if (degrees_of_freedom >= MANY_DEGREES)
        return quantile_by_expansion((double)degrees_of_freedom);
    if (known[degrees_of_freedom] == 0)
        known[degrees_of_freedom] = quantile_by_bisection((int)degrees_of_freedom);
    return known[degrees_of_freedom];
}

static double deviation_of(const sample *self)
{
    return self->count < 2 ? NAN : sqrt(self->squares / (double)(self->count - 1));
}

double sample_half_width(const sample *self)
{
    return self->count < 2 ? NAN : student_quantile(self->count - 1) * deviation_of(self) / sqrt((double)self->count);
}

json_t *interval_json(double middle, double half_width)
{
    return json_pack("[o, o]", rouse_json_number(middle - half_width), rouse_json_number(middle + half_width));
}

json_t *sample_json(const sample *self)
{
    return json_pack("{s:o, s:o, s:o, s:o, s:o, s:I}", "mean", rouse_json_number(self->mean), "interval",
                     interval_json(self->mean, sample_half_width(self)), "deviation",
                     rouse_json_number(deviation_of(self)), "min", rouse_json_number(self->least), "max",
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
