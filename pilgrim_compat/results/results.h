/* The findings of a Pilgrim run as JSON, as a summary, and as the report that modend() writes. */
#ifndef PILGRIM_RESULTS_H
#define PILGRIM_RESULTS_H

#include "pilgrim_compat/engine/findings.h"

#include <rouse/model.h>

typedef enum report_language {
    REPORT_ENGLISH,
    REPORT_RUSSIAN
} report_language;

typedef struct report_layout {
    report_language language;
    int first_page, page_lines;
    bool breaks_pages; /* with a form feed */
} report_layout;

/* A new object for `results`, or NULL if memory is short. */
json_t *pilgrim_results_json(const pilgrim_findings *findings);

void pilgrim_results_summary(const pilgrim_findings *findings, rouse_summary *summary);

/* UTF-8. A failure stays in the error flag of `file`, unless it is one of memory. */
bool pilgrim_results_report(const pilgrim_findings *findings, const report_layout *layout, FILE *file);

#endif
