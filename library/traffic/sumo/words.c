#include "library/traffic/sumo/words.h"

#define SPELLING_OF(name, spelling) spelling,

const char *const word_spellings[WORD_COUNT] = {"", "", EACH_WORD(SPELLING_OF)};

bool words_index(name_map *index)
{
    for (int known = WORD_ANY + 1; known < WORD_COUNT; known++)
        if (!name_map_put(index, word_spellings[known], known))
            return false;
    return true;
}

word word_find(const name_map *index, const char *spelling)
{
    int found = name_map_find(index, spelling);
    return found < 0 ? WORD_NONE : (word)found;
}
