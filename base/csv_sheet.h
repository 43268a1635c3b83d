/* CSV text as rows of trimmed cells, each with its place. Empty rows are left out. */
#ifndef BASE_CSV_SHEET_H
#define BASE_CSV_SHEET_H

#include "base/arena.h"

#include <stdbool.h>

typedef struct raw_cell {
    char *text;
    int line, column;
} raw_cell;

/* It ends with its last cell that is not empty. */
typedef struct raw_row {
    size_t first, count;
} raw_row;

typedef struct csv_sheet {
    char delimiter;
    raw_cell *cells;
    size_t cell_count, cell_capacity;
    raw_row *rows;
    size_t row_count, row_capacity;
    size_t row_start;
    int line, column; /* where the cell that is being read begins; line 0 between cells */
    bool has_bad_quote, no_memory;
    arena *memory;
} csv_sheet;

/* The texts of the cells are in `memory`. A failure shows in the sheet's flags. Release it in any case. */
csv_sheet csv_sheet_split(const char *text, char delimiter, size_t most_rows, arena *memory);
void csv_sheet_release(csv_sheet *self);

/* Blanks a first line `sep=;`, and returns the delimiter that it names, or 0. */
char csv_take_declared_delimiter(char *text);

#endif
