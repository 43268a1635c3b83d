#include "pilgrim_compat/driver/short_rand.h"

#include "base/problem.h"

#include <ctype.h>
#include <regex.h>
#include <stdlib.h>
#include <string.h>

/* The size of an array is no sign. */
static const char signs[] = "[^[:alnum:]_.[](3276[78]|0x7fff|0x8000)[^[:xdigit:]]"
                            "|RAND_MAX *\\+ *1[^.0-9]"
                            "|rand *\\( *\\) *\\* *([0-9]+[^.0-9]|[a-z_(])"
                            "|[^[:alnum:]_.][0-9]+ *\\* *(std::)?rand *\\(";

/* Of the comment or quoted text that begins at `at`, or 0. An apostrophe after a digit parts thousands. */
static size_t length_of_prose(const char *text, const char *at)
{
    if (at[0] == '/' && at[1] == '/')
        return strcspn(at, "\r\n");
    if (at[0] == '/' && at[1] == '*') {
        const char *end = strstr(at + 2, "*/");
        return end ? (size_t)(end + 2 - at) : strlen(at);
    }
    if (*at != '"' && (*at != '\'' || (at > text && isdigit((unsigned char)at[-1]))))
        return 0;
    size_t length = 1;
    while (at[length] && at[length] != *at && at[length] != '\n')
        length += at[length] == '\\' && at[length + 1] ? 2 : 1;
    return length + (at[length] == *at);
}

static void blank_prose(char *text)
{
    for (char *at = text; *at;) {
        size_t length = length_of_prose(text, at);
        memset(at, ' ', length);
        at += length > 0 ? length : 1;
    }
}

static bool shows_sign(const regex_t *pattern, const char *text, rouse_problem *problem)
{
    char *code = strdup(text);
    if (!code)
        return rouse_fail_no_memory(problem);
    blank_prose(code);
    bool shows = regexec(pattern, code, 0, NULL, 0) == 0;
    free(code);
    return shows;
}

bool relies_on_short_rand(const sources *all, rouse_problem *problem)
{
    regex_t pattern;
    if (regcomp(&pattern, signs, REG_EXTENDED | REG_ICASE | REG_NOSUB) != 0)
        return rouse_fail_no_memory(problem);
    bool relies = false;
    for (size_t i = 0; i < all->count && !relies; i++)
        relies = shows_sign(&pattern, all->items[i].text, problem);
    regfree(&pattern);
    return relies;
}
