/* A summary as reports read it, and the ways to add to it that only our own kinds use. */
#ifndef MODEL_SUMMARY_H
#define MODEL_SUMMARY_H

#include "base/arena.h"

#include <rouse/summary.h>

typedef enum block_kind {
    BLOCK_FIGURES, /* its cells are label, value, label, value, ... */
    BLOCK_TABLE,   /* its first row holds the headings */
    BLOCK_NOTES    /* one cell a note */
} block_kind;

typedef struct summary_cell {
    const char *text; /* printable UTF-8 */
    bool numeric;     /* of a heading: its column is */
} summary_cell;

typedef struct summary_block {
    block_kind kind;
    const char *title; /* of a table */
    size_t columns;
    size_t first_cell, cell_count;
} summary_block;

/* The zero value is an empty summary. */
struct rouse_summary {
    summary_block *blocks;
    size_t block_count, block_capacity;
    summary_cell *cells;
    size_t cell_count, cell_capacity;
    arena memory;
    bool no_memory;
};

void summary_begin_block(rouse_summary *summary, block_kind kind, const char *title, size_t columns);

/* `text` is in the summary's memory, or NULL if that ran short. */
void summary_append_cell(rouse_summary *summary, char *text, bool numeric);

/* As rouse_add_table(), for a table that has `shown` of `all` rows. Its title says so, unless that is all. */
void summary_add_ranking(rouse_summary *summary, const char *name, uint64_t shown, uint64_t all,
                         const rouse_column *columns);

/* A figure, unless the count is 0. */
void summary_add_count_if_any(rouse_summary *summary, const char *label, uint64_t count);

void summary_release(rouse_summary *summary);

#endif
