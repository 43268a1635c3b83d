/* What a model has to tell a person: figures, tables and notes, in the order of adding. Reports lay them out.
 *
 * Text is copied, and made printable. If memory runs short the run fails, so no call needs a check.
 */
#ifndef ROUSE_SUMMARY_H
#define ROUSE_SUMMARY_H

#include <rouse/devs.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

typedef struct rouse_summary rouse_summary;

typedef struct rouse_column {
    const char *heading;
    bool numeric; /* set flush right */
} rouse_column;

/* Figures that follow each other form one block. */
void rouse_add_figure(rouse_summary *summary, const char *label, const char *format, ...) DEVS_PRINTF(3, 4);

/* Begins a table, which rouse_add_cell() then fills row by row. `columns` ends with a zero entry. */
void rouse_add_table(rouse_summary *summary, const char *title, const rouse_column *columns);
void rouse_add_cell(rouse_summary *summary, const char *format, ...) DEVS_PRINTF(2, 3);

/* A sentence that qualifies the results. Notes are also written to the JSON. */
void rouse_add_note(rouse_summary *summary, const char *format, ...) DEVS_PRINTF(2, 3);

typedef struct rouse_phrase {
    char text[64];
} rouse_phrase;

/* `12,345`, and `21.5 s` or `1 h 30 min`. Use them in place: rouse_add_cell(summary, "%s", rouse_count(n).text). */
rouse_phrase rouse_count(uint64_t count);
rouse_phrase rouse_duration(double seconds);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
#endif
