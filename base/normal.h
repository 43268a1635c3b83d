/* The standard normal distribution, and the one way to draw from it. */
#ifndef BASE_NORMAL_H
#define BASE_NORMAL_H

#include <rouse/random.h>

double normal_density(double z);
double normal_share_above(double z);

/* The z that `share` lies below. The share is above 0 and below 1. */
double normal_quantile(double share);

/* By inversion: it takes one number from the stream, so that paired runs stay paired. */
static inline double normal_draw(devs_random *stream)
{
    return normal_quantile(devs_uniform(stream));
}

#endif
