/* One CSV row for each run. The columns are not known until the last run, so the rows wait in a temporary file. */
#ifndef STUDY_ROWS_H
#define STUDY_ROWS_H

#include "study/metrics.h"

/* The zero value writes nothing. */
typedef struct run_rows {
    FILE *file, *waiting;
} run_rows;

/* The columns that tell variants apart. */
typedef struct row_labels {
    const char *const *headings;
    size_t count;
    const char *const *cells; /* by variant, and then by heading */
} row_labels;

/* `file` may be NULL. */
bool rows_open(run_rows *self, FILE *file, rouse_problem *problem);
bool rows_add(run_rows *self, metric_list *metrics, const run_record *record);

/* A failure to write stays in the error flag of the file. */
bool rows_write(run_rows *self, const metric_list *metrics, const row_labels *labels);

void rows_close(run_rows *self);

#endif
