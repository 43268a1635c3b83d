/* The seeds of a property test: from 1 to `usual`, unless ROUSE_SEEDS is N or FIRST..LAST. */
#ifndef TESTS_SEEDS_H
#define TESTS_SEEDS_H

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

typedef struct seed_range {
    unsigned long first, last;
} seed_range;

static inline seed_range chosen_seeds(unsigned long usual)
{
    const char *text = getenv("ROUSE_SEEDS");
    if (!text)
        return (seed_range){1, usual};
    char *end;
    seed_range seeds = {.first = strtoul(text, &end, 10)};
    seeds.last = strncmp(end, "..", 2) == 0 ? strtoul(end + 2, &end, 10) : seeds.first;
    cr_assert(end != text && *end == '\0' && seeds.first <= seeds.last, "ROUSE_SEEDS is N or FIRST..LAST");
    return seeds;
}

#endif
