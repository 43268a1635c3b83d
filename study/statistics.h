/* Means with their 95% intervals, as a study shows them. */
#ifndef STUDY_STATISTICS_H
#define STUDY_STATISTICS_H

#include "base/statistics.h"

#include <jansson.h>
#include <rouse/summary.h>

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
