/* Running figures: of observations, and of a count over time. */
#ifndef BASE_TALLY_H
#define BASE_TALLY_H

#include "base/statistics.h"

#include <math.h>
#include <rouse/ports.h>

typedef struct tally tally;

static inline void tally_add(tally *self, double value)
{
    if (self->count++ == 0)
        self->first = value;
    self->sum += value - self->first;
    self->squares += (value - self->first) * (value - self->first);
}

/* Undoes the last tally_add(), if there has been one. */
static inline void tally_take_back(tally *self, double value)
{
    if (self->count == 0)
        return;
    self->count--;
    self->sum -= value - self->first;
    self->squares -= (value - self->first) * (value - self->first);
}

static inline double tally_mean(const tally *self)
{
    return self->count > 0 ? self->first + self->sum / (double)self->count : NAN;
}

/* The variance over the square of the mean; 0 if all values are 0. */
static inline double tally_cv2(const tally *self)
{
    double mean = tally_mean(self);
    double shift = mean - self->first;
    return mean == 0 ? 0 : fmax(self->squares / (double)self->count - shift * shift, 0) / (mean * mean);
}

/* Of the sample; NAN for fewer than two values. */
static inline double tally_deviation(const tally *self)
{
    double count = (double)self->count;
    return count > 1 ? sqrt(fmax(self->squares - self->sum * self->sum / count, 0) / (count - 1)) : NAN;
}

typedef struct level {
    int64_t value;
    port_time since;
    double area; /* value times ticks, up to `since` */
} level;

static inline double level_area(const level *self, port_time now)
{
    return self->area + (double)self->value * (double)(now - self->since);
}

static inline void level_add(level *self, int64_t change, port_time now)
{
    self->area = level_area(self, now);
    self->since = now;
    self->value += change;
}

#endif
