/* "Did you mean": the known word that is closest to one that is not. */
#ifndef BASE_SPELLING_H
#define BASE_SPELLING_H

#include <stddef.h>

#define SPELLING_LISTED 20

/* Begin with {.word = ...}, offer every known word, then ask for the advice. Words are borrowed. */
typedef struct spelling {
    const char *word;
    const char *closest;
    int distance;
    const char *known[SPELLING_LISTED];
    size_t known_count;
    char advice[640];
} spelling;

void spelling_offer(spelling *search, const char *known);

/* `known` ends with NULL. */
void spelling_offer_all(spelling *search, const char *const *known);

/* "did you mean 'x'?" if a word is close, else "use a, b or c" if there are few, else `otherwise`. */
const char *spelling_advice(spelling *search, const char *otherwise);

#endif
