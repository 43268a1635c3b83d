#include "base/csv_cell.h"

#include <inttypes.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

static bool looks_like_formula(const char *text)
{
    char first = text[strspn(text, " ")];
    return first != '\0' && strchr("=+-@\t\r\n", first);
}

/* A semicolon or a tab is quoted too, because some spreadsheets split at them. */
void csv_add_text(FILE *file, const char *name, uint64_t number)
{
    bool quoted = strpbrk(name, ",\"\r\n;\t") != NULL;
    fputs(quoted ? ",\"" : ",", file);
    if (looks_like_formula(name))
        putc('\'', file);
    for (; *name; name++) {
        if (*name == '"')
            putc('"', file);
        putc(*name, file);
    }
    if (number != 0)
        fprintf(file, "#%" PRIu64, number);
    if (quoted)
        putc('"', file);
}

/* Fifteen digits if they read back as the same double, so that 0.3 stays 0.3. */
void csv_add_number(FILE *file, double value)
{
    if (value == 0) {
        fputs(",0", file);
        return;
    }

    char text[32];
    snprintf(text, sizeof text, "%.15g", value);
    if (strtod(text, NULL) != value)
        snprintf(text, sizeof text, "%.17g", value);
    putc(',', file);
    fputs(text, file);
}
