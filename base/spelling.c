#include "base/spelling.h"

#include "base/text.h"

#include <string.h>

/* Longer words are neither compared nor listed. */
#define LONGEST_WORD 64

typedef struct letters {
    uint32_t code[LONGEST_WORD];
    int count;
} letters;

static bool take_letters(const char *text, letters *word)
{
    for (word->count = 0; *text && word->count < LONGEST_WORD; word->count++) {
        uint32_t code = text_next(&text);
        word->code[word->count] = code >= 'A' && code <= 'Z' ? code - 'A' + 'a' : code;
    }
    return *text == '\0';
}

static int least(int a, int b)
{
    return a < b ? a : b;
}

/* The fewest letters to add, drop, change or swap with a neighbour. */
static int edit_distance(const letters *a, const letters *b)
{
    int cost[LONGEST_WORD + 1][LONGEST_WORD + 1];
    for (int i = 0; i <= a->count; i++) {
        for (int j = 0; j <= b->count; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            int changed = cost[i - 1][j - 1] + (a->code[i - 1] != b->code[j - 1]);
            cost[i][j] = least(changed, least(cost[i - 1][j], cost[i][j - 1]) + 1);
            if (i > 1 && j > 1 && a->code[i - 1] == b->code[j - 2] && a->code[i - 2] == b->code[j - 1])
                cost[i][j] = least(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    }
    return cost[a->count][b->count];
}

/* As `acceleration` begins with `accel`. */
static bool one_begins_the_other(const letters *a, const letters *b)
{
    int shared = least(a->count, b->count);
    return shared >= 4 && memcmp(a->code, b->code, (size_t)shared * sizeof *a->code) == 0;
}

void spelling_offer(spelling *search, const char *known)
{
    for (size_t i = 0; search->known_count <= SPELLING_LISTED && i < search->known_count; i++)
        if (strcmp(search->known[i], known) == 0)
            return;
    if (search->known_count < SPELLING_LISTED)
        search->known[search->known_count] = known;
    search->known_count++;

    letters typed;
    letters offered;
    if (!take_letters(search->word, &typed) || !take_letters(known, &offered))
        return;

    int distance = edit_distance(&typed, &offered);
    bool close = distance <= (typed.count + 1) / 3 || one_begins_the_other(&typed, &offered);
    if (close && (!search->closest || distance < search->distance)) {
        search->closest = known;
        search->distance = distance;
    }
}

void spelling_offer_all(spelling *search, const char *const *known)
{
    for (; *known; known++)
        spelling_offer(search, *known);
}

static bool list_known(spelling *search)
{
    if (search->known_count == 0 || search->known_count > SPELLING_LISTED)
        return false;

    size_t used = 0;
    for (size_t i = 0; i < search->known_count && used < sizeof search->advice; i++) {
        const char *joint = i + 1 < search->known_count ? ", " : " or ";
        used += (size_t)snprintf(search->advice + used, sizeof search->advice - used, "%s%s", i == 0 ? "use " : joint,
                                 search->known[i]);
    }
    return used < sizeof search->advice;
}

const char *spelling_advice(spelling *search, const char *otherwise)
{
    if (!search->closest)
        return list_known(search) ? search->advice : otherwise;

    snprintf(search->advice, sizeof search->advice, "did you mean '%s'?", search->closest);
    return search->advice;
}
