/* The few items with the highest scores, for a summary. */
#ifndef BASE_RANKING_H
#define BASE_RANKING_H

#include <stdint.h>

#define MOST_RANKED 10

typedef struct ranked {
    int item;
    double score;
    double tiebreak; /* decides between equal scores; full equals stay in the order of entering */
} ranked;

/* Begins as zero. */
typedef struct ranking {
    ranked rows[MOST_RANKED + 1]; /* highest first; the last is for the one that drops out */
    int count;
    uint64_t candidates;
} ranking;

void ranking_enter(ranking *top, ranked entry);

#endif
