#include "base/ranking.h"

#include <stdbool.h>

static bool is_above(ranked a, ranked b)
{
    return a.score != b.score ? a.score > b.score : a.tiebreak > b.tiebreak;
}

void ranking_enter(ranking *top, ranked entry)
{
    int rank = top->count;
    for (; rank > 0 && is_above(entry, top->rows[rank - 1]); rank--)
        top->rows[rank] = top->rows[rank - 1];
    top->rows[rank] = entry;
    top->count += top->count < MOST_RANKED;
    top->candidates++;
}
