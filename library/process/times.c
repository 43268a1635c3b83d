#include "library/process/times.h"

void durations_add(durations *self, double duration)
{
    bool is_first = self->all.count == 0;
    self->min = is_first || duration < self->min ? duration : self->min;
    self->max = is_first || duration > self->max ? duration : self->max;
    tally_add(&self->all, duration);
}

process_times durations_summary(const durations *self)
{
    if (self->all.count == 0)
        return (process_times){0, NAN, NAN, NAN, NAN};
    return (process_times){self->all.count, tally_mean(&self->all), tally_deviation(&self->all), self->min, self->max};
}

static double squares_about(process_times times, double mean)
{
    double count = (double)times.count;
    double own = times.count > 1 ? times.deviation * times.deviation * (count - 1) : 0;
    return own + count * (times.mean - mean) * (times.mean - mean);
}

process_times process_times_merge(process_times a, process_times b)
{
    if (a.count == 0 || b.count == 0)
        return a.count > 0 ? a : b.count > 0 ? b : durations_summary(&(durations){0});
    double count = (double)(a.count + b.count);
    double mean = a.mean + (b.mean - a.mean) * (double)b.count / count;
    double deviation = sqrt((squares_about(a, mean) + squares_about(b, mean)) / (count - 1));
    return (process_times){a.count + b.count, mean, deviation, fmin(a.min, b.min), fmax(a.max, b.max)};
}
