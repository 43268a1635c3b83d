#include "model/trace_csv.h"

#include "base/csv_cell.h"

#include <inttypes.h>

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

static void write_piece(void *file, const rouse_piece *piece)
{
    write_time(file, piece->time, TICKS_PER_SECOND);
    csv_add_text(file, piece->subject, piece->number);
    csv_add_text(file, piece->place ? piece->place : "", 0);
    fprintf(file, ",%d,%d", piece->line, piece->lines);
    csv_add_number(file, piece->length);
    csv_add_number(file, piece->position);
    csv_add_number(file, piece->speed);
    csv_add_number(file, piece->accel);
    putc('\n', file);
}

rouse_tracer trace_csv_begin(FILE *file, const char *subject, const char *place)
{
    fprintf(file, "time,%s,%s,line,lines,length,position,speed,accel\n", subject, place);
    return (rouse_tracer){.piece = write_piece, .data = file};
}

static void write_visit(void *data, const rouse_piece *piece)
{
    const visit_log *log = data;
    write_time(log->file, piece->time, log->ticks_per_unit);
    fprintf(log->file, ",%" PRIu64 ",", piece->number);
    if (piece->place)
        fprintf(log->file, "%d", piece->line);
    csv_add_text(log->file, piece->place ? piece->place : "", 0);
    putc('\n', log->file);
}

rouse_tracer trace_csv_begin_visits(visit_log *log, const char *subject, const char *place)
{
    fprintf(log->file, "time,%s,%s,name\n", subject, place);
    return (rouse_tracer){.piece = write_visit, .data = log};
}
