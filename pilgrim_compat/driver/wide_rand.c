#include "pilgrim_compat/driver/wide_rand.h"

#include <ctype.h>
#include <regex.h>
#include <string.h>

static const char wide_name[] = {'_', 'R', '3', '1'};

/* Not a member, and not a factor of a product, which 31 bits would overflow. */
#define GAP "[[:space:]]*"
static const char wide_call[] =
    "([^[:alnum:][:space:]_.:>*/]|[^-]>|[^:]:|[[:alnum:]_][[:space:]])" GAP "((std)?::)?"
    "(rand)" GAP "\\(" GAP "\\)" GAP "(%|/[ (]*(double|float)?[ ()]*(214748364[78]|0[xX](7[fF]{7}|80{7})|INT_MAX))";

enum {
    NAME_GROUP = 4
};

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

const char *with_wide_rand(const char *text, arena *memory)
{
    char *code = arena_copy_text(memory, text);
    char *result = arena_copy_text(memory, text);
    regex_t pattern;
    if (!code || !result || regcomp(&pattern, wide_call, REG_EXTENDED) != 0)
        return NULL;
    blank_prose(code);
    regmatch_t groups[NAME_GROUP + 1];
    for (size_t at = 0; regexec(&pattern, code + at, NAME_GROUP + 1, groups, 0) == 0;
         at += (size_t)groups[NAME_GROUP].rm_eo)
        memcpy(result + at + groups[NAME_GROUP].rm_so, wide_name, sizeof wide_name);
    regfree(&pattern);
    return result;
}
