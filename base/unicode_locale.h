/* Between these two calls the thread is in a UTF-8 locale, in which towlower() and wcwidth() know more than ASCII,
 * and numbers have a decimal point, whatever a model has given to setlocale(). */
#ifndef BASE_UNICODE_LOCALE_H
#define BASE_UNICODE_LOCALE_H

#include <locale.h>

/* Returns what unicode_leave() takes. Where there is no such locale, nothing changes. */
static inline locale_t unicode_enter(void)
{
    return uselocale(newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0));
}

static inline void unicode_leave(locale_t before)
{
    locale_t unicode = uselocale(before);
    if (unicode != before)
        freelocale(unicode);
}

#endif
