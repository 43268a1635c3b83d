#include "base/csv_sheet.h"

#include "base/array.h"
#include "base/text.h"

#include <csv.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static void end_cell(void *bytes, size_t size, void *data)
{
    csv_sheet *self = data;
    const char *start = size > 0 ? bytes : "";
    char *text = text_trimmed(self->memory, start, start + size);
    if (ARRAY_RESERVE(self->cells, self->cell_capacity, self->cell_count + 1) && text)
        self->cells[self->cell_count++] = (raw_cell){text, self->line, self->column};
    else
        self->no_memory = true;
    self->line = 0;
}

static void end_row(int terminator, void *data)
{
    (void)terminator;
    csv_sheet *self = data;
    self->line = 0;
    while (self->cell_count > self->row_start && !*self->cells[self->cell_count - 1].text)
        self->cell_count--;
    if (self->cell_count == self->row_start)
        return;

    bool has_room = ARRAY_RESERVE(self->rows, self->row_capacity, self->row_count + 1);
    self->no_memory |= !has_room;
    if (!has_room)
        return;
    self->rows[self->row_count++] = (raw_row){self->row_start, self->cell_count - self->row_start};
    self->row_start = self->cell_count;
}

/* libcsv tells no places, so it is fed a byte at a time. */
csv_sheet csv_sheet_split(const char *text, char delimiter, size_t most_rows, arena *memory)
{
    csv_sheet self = {.delimiter = delimiter, .memory = memory};
    struct csv_parser parser;
    csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI | CSV_REPALL_NL);
    csv_set_delim(&parser, (unsigned char)delimiter);
    int line = 1;
    int column = 0;
    for (; *text && self.row_count < most_rows && !self.no_memory; text++) {
        column += text_characters(text, text + 1);
        if (self.line == 0 && *text != ' ') {
            self.line = line;
            self.column = column;
        }
        if (csv_parse(&parser, text, 1, end_cell, end_row, &self) != 1)
            break;
        if (*text == '\n' || (*text == '\r' && text[1] != '\n')) {
            line++;
            column = 0;
        }
    }
    if (!*text && self.line == 0) {
        self.line = line;
        self.column = column + 1;
    }
    if (!*text)
        csv_fini(&parser, end_cell, end_row, &self);
    self.has_bad_quote = csv_error(&parser) == CSV_EPARSE;
    self.no_memory |= csv_error(&parser) > CSV_EPARSE;
    csv_free(&parser);
    return self;
}

void csv_sheet_release(csv_sheet *self)
{
    free(self->cells);
    free(self->rows);
}

char csv_take_declared_delimiter(char *text)
{
    const char *word = text + (*text == '"');
    if (strncasecmp(word, "sep=", 4) != 0 || !word[4] || word[4] == '\r' || word[4] == '\n')
        return 0;
    char delimiter = word[4];
    memset(text, ' ', strcspn(text, "\r\n"));
    return delimiter;
}
