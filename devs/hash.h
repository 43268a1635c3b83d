/* Hashes that give the same value on every machine: they key the random streams. */
#ifndef ROUSE_DEVS_HASH_H
#define ROUSE_DEVS_HASH_H

#include <stdint.h>

#define HASH_GOLDEN UINT64_C(0x9e3779b97f4a7c15)

static inline uint64_t hash_rotate(uint64_t bits, int by)
{
    return bits << by | bits >> (64 - by);
}

/* The SplitMix64 step (Steele, Lea and Flood): one-to-one, and every bit affects every other. */
static inline uint64_t hash_scramble(uint64_t bits)
{
    bits += HASH_GOLDEN;
    bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb);
    return bits ^ bits >> 31;
}

static inline uint64_t hash_number(uint64_t hash, uint64_t number)
{
    return hash_scramble(hash_scramble(hash) ^ number);
}

/* FNV-1a, continued from `hash`. Scrambling at the end keeps ("ab", "c") apart from ("a", "bc"). */
static inline uint64_t hash_text(uint64_t hash, const char *text)
{
    for (; text && *text; text++)
        hash = (hash ^ (unsigned char)*text) * UINT64_C(0x100000001b3);
    return hash_scramble(hash);
}

#endif
