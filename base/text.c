#include "base/text.h"

#include <string.h>

static bool continues_character(char byte)
{
    return ((unsigned char)byte & 0xC0) == 0x80;
}

uint32_t text_next(const char **text)
{
    static const uint32_t lowest[] = {0, 0x80, 0x800, 0x10000};
    const char *at = *text;
    uint32_t code = (unsigned char)*at;
    *text = at + 1;
    if (code < 0x80)
        return code;
    if (code < 0xC0 || code >= 0xF8)
        return TEXT_INVALID;

    int following = 1 + (code >= 0xE0) + (code >= 0xF0);
    code &= 0x3FU >> following;
    for (int i = 1; i <= following; i++) {
        if (!continues_character(at[i]))
            return TEXT_INVALID;
        code = code << 6 | ((unsigned char)at[i] & 0x3FU);
    }
    if (code < lowest[following] || code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF))
        return TEXT_INVALID;

    *text += following;
    return code;
}

int text_characters(const char *start, const char *end)
{
    int count = 0;
    for (const char *at = start; at < end; at++)
        count += !continues_character(*at);
    return count;
}

static bool is_printable(uint32_t code)
{
    bool control = code < 0x20 || (code >= 0x7F && code < 0xA0);
    bool breaks_or_reorders = (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
    return !control && !breaks_or_reorders && code != TEXT_INVALID;
}

void text_make_printable(char *text)
{
    char *kept = text;
    for (const char *next = text; *next;) {
        const char *start = next;
        if (!is_printable(text_next(&next)))
            *kept++ = '?';
        else
            while (start < next)
                *kept++ = *start++;
    }
    *kept = '\0';
}

const char *text_skip_spaces(const char *text)
{
    while (text_is_space(*text))
        text++;
    return text;
}

const char *text_skip_digits(const char *text)
{
    while (text_is_digit(*text))
        text++;
    return text;
}

bool text_skip_any(const char **text, const char *const *words)
{
    for (; *words; words++) {
        if (**text == **words && strncmp(*text, *words, strlen(*words)) == 0) {
            *text += strlen(*words);
            return true;
        }
    }
    return false;
}

const char *text_split(const char *text, const char *const *separators, const char **rest)
{
    for (; *text; text++) {
        *rest = text;
        if (text_skip_any(rest, separators))
            return text;
    }
    *rest = NULL;
    return text;
}

char *text_trimmed(arena *memory, const char *start, const char *end)
{
    while (start < end && text_is_space(*start))
        start++;
    while (start < end && text_is_space(end[-1]))
        end--;

    size_t length = (size_t)(end - start);
    char *copy = arena_take(memory, length + 1, 1);
    if (copy)
        memcpy(copy, start, length);
    return copy;
}

char *text_format(arena *memory, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    char *text = text_format_list(memory, format, values);
    va_end(values);
    return text;
}

char *text_format_list(arena *memory, const char *format, va_list values)
{
    va_list trial;
    va_copy(trial, values);
    int length = vsnprintf(NULL, 0, format, trial);
    va_end(trial);

    char *text = length < 0 ? NULL : arena_take(memory, (size_t)length + 1, 1);
    if (text)
        vsnprintf(text, (size_t)length + 1, format, values);
    return text;
}
