/* Means with their 95% intervals. */
#ifndef STUDY_STATISTICS_H
#define STUDY_STATISTICS_H

#include <jansson.h>
#include <rouse/summary.h>

/* The z that a share of 0.975 lies below. */
#define NORMAL_QUANTILE 1.959963984540054

/* The zero value has no observations. */
typedef struct sample {
    uint64_t count;
    double mean, squares; /* the second is of the differences from the first */
    double least, most;
} sample;

/* NAN is no observation. */
void sample_add(sample *self, double value);

/* Of Student's interval; NAN for fewer than two observations. */
double sample_half_width(const sample *self);

/* The t that a share of 0.975 lies below. */
double student_quantile(uint64_t degrees_of_freedom);

/* `[low, high]`, with nulls if there is none. */
json_t *interval_json(double middle, double half_width);

/* `{mean, interval, deviation, min, max, runs}`. */
json_t *sample_json(const sample *self);

/* `value`, rounded as finely as two digits of the half width, or to six digits if that is 0 or NAN. */
rouse_phrase number_within(double value, double half_width);

/* `12.34 ± 0.56`; the mean alone if there is no spread, and `-` if there is no mean. */
rouse_phrase sample_phrase(const sample *self);

/* `1 run`, `2,000 runs`. */
rouse_phrase runs_phrase(uint64_t count);

#endif
