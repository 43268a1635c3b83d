/* One HTML page that needs nothing else: the viewer, and the data that it shows. */
#ifndef REPORT_PAGE_H
#define REPORT_PAGE_H

#include "model/run.h"

/* What every page holds. `heading` says what was done, and `result` is NULL while that goes on. NULL if memory is
 * short. */
json_t *page_data(const char *name, const char *heading, const rouse_kind *kind, const outcome *result);

/* Any text as a new JSON string; bytes that are no UTF-8 become '?'. */
json_t *page_text(const char *text);

/* Takes over `data`. A failure stays in the error flag of `file`, unless it is one of memory. */
bool page_write(FILE *file, json_t *data);

#endif
