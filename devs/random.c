/* The generator is xoroshiro128++ (Blackman and Vigna), seeded by SplitMix64. */
#include "devs/hash.h"

#include <math.h>
#include <rouse/random.h>

devs_random devs_random_from(uint64_t key)
{
    /* Scrambling is one-to-one, so the two words are never both zero. */
    return (devs_random){{hash_scramble(key), hash_scramble(key + HASH_GOLDEN)}};
}

devs_random devs_random_child(const devs_random *parent, uint64_t n)
{
    return devs_random_from(hash_number(hash_number(parent->state[0], parent->state[1]), n));
}

uint64_t devs_random_bits(devs_random *stream)
{
    uint64_t low = stream->state[0];
    uint64_t high = stream->state[1];
    uint64_t bits = hash_rotate(low + high, 17) + low;

    high ^= low;
    stream->state[0] = hash_rotate(low, 49) ^ high ^ high << 21;
    stream->state[1] = hash_rotate(high, 28);
    return bits;
}

double devs_uniform(devs_random *stream)
{
    /* The odd multiples of 2^-53: exact as doubles, and neither 0 nor 1. */
    return (double)(int64_t)(devs_random_bits(stream) >> 11 | 1) * 0x1p-53;
}

double devs_exponential(devs_random *stream, double mean)
{
    return -mean * log(devs_uniform(stream));
}
