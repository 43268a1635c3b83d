/* A table of named columns, from a CSV file as a spreadsheet saves it or a person types it.
 *
 * Commas, semicolons or tabs divide the cells, and a first line `sep=;` may say which. Empty rows are passed over, and
 * so is whatever stands above the header. The header names the columns in any order and letter case, and may name
 * others, which are ignored. Without a header the columns come in the order in which they are asked for.
 */
#ifndef BASE_TABLE_FILE_H
#define BASE_TABLE_FILE_H

#include "base/arena.h"

#include <rouse/input.h>

typedef struct table_column {
    const char *const *names; /* in lower case, ending with NULL. A heading begins with one; messages use the first */
    bool is_number;           /* its cells are respelt with a decimal point, and nothing between their thousands */
    bool is_optional;         /* it may be missing, and its cells empty. Such columns come last */
    bool has_thousands;       /* 1.200 may be meant as 1200, even if only the delimiter hints at decimal commas */
    const char *const *other_names; /* that head it if no heading has one of `names`; or NULL */
    bool is_whole;                  /* a number with a fraction is refused as it is written */
} table_column;

/* The zero value is an empty table. */
typedef struct table_file {
    size_t row_count, column_count;
    rouse_field *headings; /* by column; the text is "" if there is none */
    rouse_field *cells;
    const char *ignored; /* the headings of other columns, quoted and in one text; or NULL */
    arena memory;
} table_file;

/* `columns` ends with a zero entry, and `encoding` may be NULL for UTF-8. The cells point to `path`, `problem` and the
 * columns' names. Release the table whether this succeeds or not. */
bool table_file_read(table_file *table, const char *path, const char *encoding, const table_column *columns,
                     rouse_problem *problem);

void table_file_release(table_file *table);

/* The cells of a row, by column, without the spaces around them. */
const rouse_field *table_file_row(const table_file *table, size_t row);

/* Whether the column's heading holds one of `words`, which are in lower case and end with NULL. */
bool table_file_heading_has(const table_file *table, size_t column, const char *const *words);

#endif
