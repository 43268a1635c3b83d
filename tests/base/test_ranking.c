#include "base/ranking.h"

#include <criterion/criterion.h>

/* Items 0 to 24 score their remainder by 5, and the odd ones win ties. */
Test(ranking, keeps_the_highest_by_score_then_tiebreak_then_entry)
{
    static const int expected[MOST_RANKED] = {9, 19, 4, 14, 24, 3, 13, 23, 8, 18};
    ranking top = {0};
    for (int item = 0; item < 25; item++)
        ranking_enter(&top, (ranked){item, item % 5, item % 2});

    cr_assert_eq(top.count, MOST_RANKED);
    cr_expect_eq(top.candidates, 25);
    for (int rank = 0; rank < MOST_RANKED; rank++)
        cr_expect_eq(top.rows[rank].item, expected[rank]);
}
