/* Means and shares with their 95% intervals. */
#ifndef BASE_STATISTICS_H
#define BASE_STATISTICS_H

#include <stdint.h>

/* The sums behind every mean and variance; base/tally.h works on them. They are of differences from the first value, so
 * that equal values have no variance at all. */
struct tally {
    uint64_t count;
    double first, sum, squares;
};

/* A tally with its extremes, and its figures ready to read. The zero value has no observations, and its figures are 0.
 */
typedef struct sample {
    uint64_t count;
    double mean, least, most;
    struct tally sums;
} sample;

/* NAN is no observation. */
void sample_add(sample *self, double value);

/* Both are NAN for fewer than two observations. */
double sample_deviation(const sample *self);
double sample_half_width(const sample *self); /* of Student's interval */

/* The t that a share of 0.975 lies below. */
double student_quantile(uint64_t degrees_of_freedom);

typedef struct share_interval {
    double low, high;
} share_interval;

/* Wilson's score interval of a probability. */
share_interval wilson_interval(uint64_t hits, uint64_t trials);

#endif
