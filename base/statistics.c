#include "base/statistics.h"

#include "base/tally.h"

#include <math.h>

/* The z that a share of 0.975 lies below. */
#define NORMAL_QUANTILE 1.959963984540054
#define CONFIDENCE 0.95

/* From here on, the expansion in 1/n is exact to eight digits. */
#define MANY_DEGREES 100

void sample_add(sample *self, double value)
{
    if (isnan(value))
        return;
    tally_add(&self->sums, value);
    self->count = self->sums.count;
    self->mean = tally_mean(&self->sums);
    self->least = self->count == 1 || value < self->least ? value : self->least;
    self->most = self->count == 1 || value > self->most ? value : self->most;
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

double sample_deviation(const sample *self)
{
    return tally_deviation(&self->sums);
}

double sample_half_width(const sample *self)
{
    return self->count < 2 ? NAN
                           : student_quantile(self->count - 1) * sample_deviation(self) / sqrt((double)self->count);
}

share_interval wilson_interval(uint64_t hits, uint64_t trials)
{
    if (trials == 0)
        return (share_interval){0, 1};
    double share = (double)hits / (double)trials;
    double weight = NORMAL_QUANTILE * NORMAL_QUANTILE / (double)trials;
    double middle = (share + weight / 2) / (1 + weight);
    double half_width = sqrt(weight * (share * (1 - share) + weight / 4)) / (1 + weight);
    return (share_interval){hits == 0 ? 0 : middle - half_width, hits == trials ? 1 : middle + half_width};
}
