/* Small operations on UTF-8 text, none of which depends on the locale. */
#ifndef BASE_TEXT_H
#define BASE_TEXT_H

#include "base/arena.h"

#include <rouse/devs.h>
#include <stdarg.h>

#define TEXT_INVALID UINT32_C(0xFFFFFFFF)

/* Decodes one character and steps over it. A byte that begins none gives TEXT_INVALID. */
uint32_t text_next(const char **text);

/* The number of characters from `start` up to `end`. */
int text_characters(const char *start, const char *end);

/* Replaces broken bytes, and the characters that steer a terminal, with '?'. */
void text_make_printable(char *text);

static inline bool text_is_digit(char character)
{
    return character >= '0' && character <= '9';
}

static inline bool text_is_space(char character)
{
    return character == ' ' || character == '\t' || character == '\n' || character == '\r';
}

const char *text_skip_spaces(const char *text);
const char *text_skip_digits(const char *text);

/* If `*text` begins with one of `words`, which ends with NULL, steps over the first such. */
bool text_skip_any(const char **text, const char *const *words);

/* Where the first of `separators` begins in `text`, or its end. `*rest` is what follows the separator, or NULL. */
const char *text_split(const char *text, const char *const *separators, const char **rest);

/* These return NULL if memory is short. */
char *text_trimmed(arena *memory, const char *start, const char *end);
char *text_format(arena *memory, const char *format, ...) DEVS_PRINTF(2, 3);
char *text_format_list(arena *memory, const char *format, va_list values) DEVS_PRINTF(2, 0);

#endif
