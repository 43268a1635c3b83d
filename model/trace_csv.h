/* Motion pieces as CSV, one row each, exact enough to replay. */
#ifndef MODEL_TRACE_CSV_H
#define MODEL_TRACE_CSV_H

#include <rouse/trace.h>
#include <stdio.h>

/* Writes the header, with those headings for the subject and its place, and returns a tracer that writes the rows.
 * A failure stays in the error flag of `file`. */
rouse_tracer trace_csv_begin(FILE *file, const char *subject, const char *place);

#endif
