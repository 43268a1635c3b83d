/* Random streams. A stream is a small value; devs_stream() gives each model and purpose its own. */
#ifndef ROUSE_RANDOM_H
#define ROUSE_RANDOM_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

typedef struct devs_random {
    uint64_t state[2];
} devs_random;

/* A stream that depends on `key` alone. */
devs_random devs_random_from(uint64_t key);

/* The n-th stream derived from `parent`, which is left as it is. */
devs_random devs_random_child(const devs_random *parent, uint64_t n);

uint64_t devs_random_bits(devs_random *stream);

/* Uniform, strictly between 0 and 1. */
double devs_uniform(devs_random *stream);

/* By inversion, so that paired runs stay paired. */
double devs_exponential(devs_random *stream, double mean);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
#endif
