/* Each writes a comma and one more cell of a CSV row. */
#ifndef BASE_CSV_CELL_H
#define BASE_CSV_CELL_H

#include <stdint.h>
#include <stdio.h>

/* Text that a spreadsheet would run gets a leading apostrophe. A `number` other than 0 follows after a #. */
void csv_add_text(FILE *file, const char *name, uint64_t number);

/* It reads back as the same double. */
void csv_add_number(FILE *file, double value);

#endif
