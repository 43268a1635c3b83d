#include "model/trace_csv.h"

#include <inttypes.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#define TICKS_PER_SECOND 1000000000
#define MOST_DECIMALS 18

static void write_time(FILE *file, port_time time, int64_t ticks_per_unit)
{
    char decimals[MOST_DECIMALS + 1] = "";
    int64_t rest = time % ticks_per_unit;
    for (int i = 0; rest != 0 && i < MOST_DECIMALS; i++) {
        decimals[i] = (char)('0' + rest * 10 / ticks_per_unit);
        rest = rest * 10 % ticks_per_unit;
    }
    fprintf(file, "%" PRId64 "%s%s", time / ticks_per_unit, *decimals ? "." : "", decimals);
}

static bool looks_like_formula(const char *text)
{
    char first = text[strspn(text, " ")];
    return first != '\0' && strchr("=+-@\t\r\n", first);
}

/* A semicolon or a tab is quoted too, because some spreadsheets split at them. */
static void write_name(FILE *file, const char *name, uint64_t number)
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
static void write_number(FILE *file, double value)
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

static void write_piece(void *file, const rouse_piece *piece)
{
    write_time(file, piece->time, TICKS_PER_SECOND);
    write_name(file, piece->subject, piece->number);
    write_name(file, piece->place ? piece->place : "", 0);
    fprintf(file, ",%d,%d", piece->line, piece->lines);
    write_number(file, piece->length);
    write_number(file, piece->position);
    write_number(file, piece->speed);
    write_number(file, piece->accel);
    putc('\n', file);
}

rouse_tracer trace_csv_begin(FILE *file, const char *subject, const char *place)
{
    fprintf(file, "time,%s,%s,line,lines,length,position,speed,accel\n", subject, place);
    return (rouse_tracer){write_piece, file};
}

static void write_visit(void *data, const rouse_piece *piece)
{
    const visit_log *log = data;
    write_time(log->file, piece->time, log->ticks_per_unit);
    fprintf(log->file, ",%" PRIu64 ",", piece->number);
    if (piece->place)
        fprintf(log->file, "%d", piece->line);
    write_name(log->file, piece->place ? piece->place : "", 0);
    putc('\n', log->file);
}

rouse_tracer trace_csv_begin_visits(visit_log *log, const char *subject, const char *place)
{
    fprintf(log->file, "time,%s,%s,name\n", subject, place);
    return (rouse_tracer){write_visit, log};
}
