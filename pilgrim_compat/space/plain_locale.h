/* A model may call setlocale(). Between these two calls, numbers have a decimal point and text is UTF-8 even so. */
#ifndef PILGRIM_PLAIN_LOCALE_H
#define PILGRIM_PLAIN_LOCALE_H

#include <locale.h>

/* Returns what plain_locale_leave() takes. */
static inline locale_t plain_locale_enter(void)
{
    return uselocale(newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0));
}

static inline void plain_locale_leave(locale_t before)
{
    locale_t plain = uselocale(before);
    if (plain != before)
        freelocale(plain);
}

#endif
