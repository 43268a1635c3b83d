/* Motion pieces as CSV, one row each, exact enough to replay. */
#ifndef MODEL_TRACE_CSV_H
#define MODEL_TRACE_CSV_H

#include "base/arena.h"

#include <rouse/trace.h>
#include <stdbool.h>
#include <stdio.h>

/* Writes the header, with those headings for the subject and its place, and returns a tracer that writes the rows.
 * A failure stays in the error flag of `file`. */
rouse_tracer trace_csv_begin(FILE *file, const char *subject, const char *place);

typedef struct visit_log {
    FILE *file;
    int64_t ticks_per_unit; /* needed by the first piece */
} visit_log;

/* The same, for a kind that traces visits. `log` is borrowed. */
rouse_tracer trace_csv_begin_visits(visit_log *log, const char *subject, const char *place);

typedef struct part_log {
    FILE *file;
    arena *memory;  /* for the tracers of the parts */
    bool no_memory; /* so some part has no rows */
} part_log;

/* The same, for a model that has parts: each row names its part by its path. `log` is borrowed. */
rouse_tracer trace_csv_begin_parts(part_log *log);

#endif
