/* Tables of aligned text, set on numbered sheets. Widths are right only in a UTF-8 locale. */
#ifndef PILGRIM_SHEETS_H
#define PILGRIM_SHEETS_H

#include "base/arena.h"
#include "pilgrim_compat/results/results.h"

#define GRID_MOST_COLUMNS 11

/* Begin with the first three members. The first row holds the headings. */
typedef struct grid {
    const char *title;      /* or NULL */
    const char *alignments; /* 'l' or 'r' for each column */
    arena *memory;
    const char **cells;
    size_t count, capacity;
    bool no_memory;
} grid;

/* Copies the text into the next cell. */
void grid_add(grid *table, const char *text);
void grid_release(grid *table);

/* Begin with the first four members. */
typedef struct sheets {
    FILE *file;
    const report_layout *layout;
    const char *header; /* the line that heads each sheet, up to its number */
    long long number;   /* of the next sheet */
    int lines;          /* on the current one */
} sheets;

/* A table that runs on to another sheet has its headings there again. However short the sheets, each gets a row. */
void sheets_print(sheets *pages, const grid *table);

#endif
