/* Summaries as plain text, for a terminal or a log. */
#ifndef REPORT_TEXT_REPORT_H
#define REPORT_TEXT_REPORT_H

#include "model/run.h"

/* `name` is the model's file, or what stands for it. A failure stays in the error flag of `file`. */
void report_check(FILE *file, const char *name, const rouse_kind *kind, const outcome *result);
void report_run(FILE *file, const char *name, const rouse_kind *kind, uint64_t seed, const outcome *result);

/* `heading` says what was run. */
void report_inquiry(FILE *file, const char *name, const char *heading, const outcome *result);

/* One line that says how and when the run ended. */
void report_ending(FILE *file, const char *name, const rouse_kind *kind, const outcome *result);

/* The blocks alone, each after an empty line. */
void report_summary(FILE *file, const rouse_summary *summary);

#endif
