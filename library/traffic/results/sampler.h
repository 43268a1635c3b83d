/* An atomic that looks at the traffic now and then, once everything else has settled at that instant. */
#ifndef TRAFFIC_SAMPLER_H
#define TRAFFIC_SAMPLER_H

#include <rouse/traffic_run.h>

/* Takes a sample, and returns when the next is due. */
typedef devs_time sample_taker(void *data, traffic_run *run, const devs_sim *sim);

/* The first sample is taken at once. `sim` keeps any error. */
void sampler_add(devs_sim *sim, traffic_run *run, sample_taker *take, void *data);

/* One period after `time`, or DEVS_NEVER. As in SUMO, a period is a whole number of milliseconds, and at least one. */
devs_time sampler_after(const devs_sim *sim, devs_time time, double period);

#endif
