#include "model/trace_csv.h"

#include "base/csv_cell.h"
#include "base/text.h"

#include <inttypes.h>
#include <rouse/model.h>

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

static void write_motion(FILE *file, const rouse_piece *piece)
{
    csv_add_text(file, piece->subject, piece->number);
    csv_add_text(file, piece->place ? piece->place : "", 0);
    fprintf(file, ",%d,%d", piece->line, piece->lines);
    csv_add_number(file, piece->length);
    csv_add_number(file, piece->position);
    csv_add_number(file, piece->speed);
    csv_add_number(file, piece->accel);
    putc('\n', file);
}

static void write_piece(void *file, const rouse_piece *piece)
{
    write_time(file, piece->time, TICKS_PER_SECOND);
    write_motion(file, piece);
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

/* ---- Parts ---- */

typedef struct traced_part {
    part_log *log;
    const char *path;
    bool has_visits;
    rouse_tracer tracer;
} traced_part;

/* A visit has the number of its node as its line, and no motion. */
static void write_row_of_part(void *data, const rouse_piece *piece)
{
    const traced_part *part = data;
    FILE *file = part->log->file;
    write_time(file, piece->time, TICKS_PER_SECOND);
    csv_add_text(file, part->path, 0);
    if (!part->has_visits) {
        write_motion(file, piece);
        return;
    }
    fprintf(file, ",%" PRIu64, piece->number);
    csv_add_text(file, piece->place ? piece->place : "", 0);
    putc(',', file);
    if (piece->place)
        fprintf(file, "%d", piece->line);
    fputs(",,,,,\n", file);
}

static const rouse_tracer *inner_part(void *data, const char *name, const rouse_kind *kind);

static const rouse_tracer *add_part(part_log *log, const char *path, const rouse_kind *kind)
{
    traced_part *part = path ? arena_take(log->memory, 1, sizeof *part) : NULL;
    log->no_memory |= !part;
    if (!part)
        return NULL;
    *part =
        (traced_part){log, path, kind->traces_visits, {.piece = write_row_of_part, .data = part, .part = inner_part}};
    return &part->tracer;
}

static const rouse_tracer *inner_part(void *data, const char *name, const rouse_kind *kind)
{
    const traced_part *whole = data;
    return add_part(whole->log, text_format(whole->log->memory, "%s.%s", whole->path, name), kind);
}

static const rouse_tracer *outer_part(void *data, const char *name, const rouse_kind *kind)
{
    return add_part(data, name, kind);
}

rouse_tracer trace_csv_begin_parts(part_log *log)
{
    fputs("time,part,subject,place,line,lines,length,position,speed,accel\n", log->file);
    return (rouse_tracer){.data = log, .part = outer_part};
}
