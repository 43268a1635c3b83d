#include "base/table_file.h"

#include "base/csv_sheet.h"
#include "base/number_marks.h"
#include "base/text.h"
#include "base/text_file.h"
#include "base/unicode_locale.h"

#include <stdlib.h>
#include <string.h>
#include <wctype.h>

/* The header, or else the first row of data, is looked for among this many rows. */
#define OPENING_ROWS 100

#define MOST_IGNORED_NAMED 20
#define NOWHERE SIZE_MAX

/* ---- Headings ---- */

/* The end of the text does too. */
static bool divides_words(char character)
{
    return text_is_space(character) || strchr("_-,;.:/()[]", character);
}

/* Where `word` ends if `text` begins with it, whole and in any letter case; or NULL. */
static const char *after_word(const char *text, const char *word)
{
    while (*word) {
        if (towlower(text_next(&text)) != text_next(&word))
            return NULL;
    }
    return divides_words(*text) ? text : NULL;
}

typedef enum likeness {
    UNLIKE,
    BEGINS_ALIKE,
    SAME
} likeness;

static likeness likeness_of(const char *heading, const char *const *names)
{
    likeness best = UNLIKE;
    for (; *names && best != SAME; names++) {
        const char *end = after_word(heading, *names);
        if (end)
            best = *end ? BEGINS_ALIKE : SAME;
    }
    return best;
}

/* The length of the longest of the names that the heading begins with. */
static size_t named_length(const char *heading, const char *const *names)
{
    const char *furthest = heading;
    for (; *names; names++) {
        const char *end = after_word(heading, *names);
        furthest = end && end > furthest ? end : furthest;
    }
    return (size_t)(furthest - heading);
}

/* `start date (UTC)` heads the column `start date`, and not the column `start`. */
static bool heads_another(const char *heading, const char *const *names, const table_column *columns)
{
    while (columns->names && named_length(heading, columns->names) <= named_length(heading, names))
        columns++;
    return columns->names != NULL;
}

typedef struct heading_match {
    size_t cell, rival; /* the first two that are most alike, or NOWHERE */
} heading_match;

static heading_match match_names(const csv_sheet *self, raw_row row, const table_column *columns,
                                 const char *const *names)
{
    heading_match found = {NOWHERE, NOWHERE};
    likeness best = UNLIKE;
    for (size_t i = 0; i < row.count; i++) {
        const char *heading = self->cells[row.first + i].text;
        likeness own = likeness_of(heading, names);
        if (own == UNLIKE || own < best || heads_another(heading, names, columns))
            continue;
        if (own > best)
            found = (heading_match){i, NOWHERE};
        else if (found.rival == NOWHERE)
            found.rival = i;
        best = own;
    }
    return found;
}

static heading_match find_heading(const csv_sheet *self, raw_row row, const table_column *columns, size_t column)
{
    heading_match found = match_names(self, row, columns, columns[column].names);
    const char *const *others = columns[column].other_names;
    return found.cell == NOWHERE && others ? match_names(self, row, columns, others) : found;
}

static const table_column *first_unnamed(const csv_sheet *self, raw_row row, const table_column *columns)
{
    for (size_t column = 0; columns[column].names && !columns[column].is_optional; column++) {
        if (find_heading(self, row, columns, column).cell == NOWHERE)
            return &columns[column];
    }
    return NULL;
}

static size_t find_header(const csv_sheet *self, const table_column *columns)
{
    for (size_t row = 0; row < self->row_count && row < OPENING_ROWS; row++) {
        if (!first_unnamed(self, self->rows[row], columns))
            return row;
    }
    return NOWHERE;
}

static bool begins_with_number(const char *text)
{
    return text_is_digit(text[strspn(text, "+-.")]);
}

static bool holds_number(const csv_sheet *self, raw_row row)
{
    for (size_t i = 0; i < row.count; i++) {
        if (begins_with_number(self->cells[row.first + i].text))
            return true;
    }
    return false;
}

/* 2 for a header, 1 for a row of several cells with a number, and 0 for neither. */
static int sense_of(const csv_sheet *self, const table_column *columns)
{
    if (find_header(self, columns) != NOWHERE)
        return 2;
    for (size_t row = 0; row < self->row_count; row++) {
        if (self->rows[row].count > 1 && holds_number(self, self->rows[row]))
            return 1;
    }
    return 0;
}

/* ---- From rows to the table ---- */

typedef struct reading {
    table_file *table;
    const table_column *columns;
    const char *path;
    rouse_problem *problem;
    csv_sheet sheet;
    size_t *positions; /* by column: its cell in a row, or NOWHERE */
    size_t first_row, width;
    bool has_decimal_point, has_decimal_comma;
} reading;

static rouse_place place_of(const reading *self, const raw_cell *cell)
{
    return (rouse_place){self->path, cell->line, cell->column};
}

static raw_cell *cell_of(const reading *self, raw_row row, size_t column)
{
    return self->positions[column] < row.count ? &self->sheet.cells[row.first + self->positions[column]] : NULL;
}

static rouse_field field_of(const reading *self, raw_row row, size_t column)
{
    bool is_there = self->positions[column] < row.count;
    const raw_cell *cell = &self->sheet.cells[row.first + (is_there ? self->positions[column] : 0)];
    return (rouse_field){self->columns[column].names[0], is_there ? cell->text : "", place_of(self, cell),
                         self->problem};
}

static const char *column_list(const reading *self)
{
    const char *list = self->columns[0].names[0];
    for (size_t column = 1; list && column < self->table->column_count; column++)
        list = text_format(&self->table->memory, "%s, %s", list, self->columns[column].names[0]);
    return list ? list : "";
}

/* A comma comes last, since it also stands in the numbers and headings of the other two forms. */
static char choose_delimiter(reading *self, const char *text)
{
    char chosen = ',';
    int best = 0;
    for (const char *delimiter = "\t;,"; *delimiter; delimiter++) {
        csv_sheet trial = csv_sheet_split(text, *delimiter, OPENING_ROWS, &self->table->memory);
        int sense = sense_of(&trial, self->columns);
        if (trial.no_memory)
            rouse_fail_no_memory(self->problem);
        csv_sheet_release(&trial);
        if (sense > best) {
            best = sense;
            chosen = *delimiter;
        }
    }
    return chosen;
}

static bool list_ignored(reading *self, raw_row header)
{
    table_file *table = self->table;
    for (size_t position = 0, count = 0; position < header.count && count < MOST_IGNORED_NAMED; position++) {
        const char *heading = self->sheet.cells[header.first + position].text;
        size_t column = 0;
        while (column < table->column_count && self->positions[column] != position)
            column++;
        if (column < table->column_count || *heading == '\0')
            continue;
        table->ignored = count++ ? text_format(&table->memory, "%s, '%.60s'", table->ignored, heading)
                                 : text_format(&table->memory, "'%.60s'", heading);
        if (!table->ignored)
            return rouse_fail_no_memory(self->problem);
    }
    return true;
}

static bool follow_header(reading *self, size_t header)
{
    raw_row row = self->sheet.rows[header];
    const raw_cell *cells = &self->sheet.cells[row.first];
    self->first_row = header + 1;
    self->width = row.count;
    for (size_t column = 0; column < self->table->column_count; column++) {
        heading_match found = find_heading(&self->sheet, row, self->columns, column);
        if (found.rival != NOWHERE)
            return rouse_refuse(self->problem, place_of(self, &cells[found.rival]),
                                "both '%.100s' and '%.100s' may head the column %s; rename one of them",
                                cells[found.cell].text, cells[found.rival].text, self->columns[column].names[0]);
        self->positions[column] = found.cell;
        self->table->headings[column] = field_of(self, row, column);
    }
    return list_ignored(self, row);
}

/* A row of several words above the data may give the columns another order, so it is not taken for a title. */
static bool do_without_header(reading *self)
{
    const csv_sheet *all = &self->sheet;
    for (; self->first_row < all->row_count && !holds_number(all, all->rows[self->first_row]); self->first_row++) {
        raw_row row = all->rows[self->first_row];
        const table_column *missing = first_unnamed(all, row, self->columns);
        if (row.count > 1 && missing)
            return rouse_refuse(self->problem, place_of(self, &all->cells[row.first]),
                                "this header has no column %s; head the columns %s", missing->names[0],
                                column_list(self));
    }
    self->width = self->table->column_count;
    for (size_t column = 0; column < self->width; column++) {
        self->positions[column] = column;
        self->table->headings[column] =
            (rouse_field){self->columns[column].names[0], "", {.file = self->path}, self->problem};
    }
    return true;
}

static bool take_row(reading *self, raw_row row, rouse_field *fields)
{
    if (row.count > self->width)
        return rouse_refuse(self->problem, place_of(self, &self->sheet.cells[row.first + self->width]),
                            "this row has %zu cells, and the table %zu columns; give every column a heading%s",
                            row.count, self->width,
                            self->sheet.delimiter == ',' ? ", and write decimals with a point, as in 0.5" : "");
    for (size_t column = 0; column < self->table->column_count; column++) {
        fields[column] = field_of(self, row, column);
        if (!*fields[column].text && !self->columns[column].is_optional)
            return rouse_refuse(self->problem, fields[column].place,
                                "this row has no %s; fill it in or delete the row, and divide the cells of all rows "
                                "alike: by commas, semicolons or tabs",
                                fields[column].name);
    }
    return true;
}

typedef bool number_visitor(reading *self, char *text, const table_column *column, const rouse_field *field);

static bool note_decimal_mark(reading *self, char *text, const table_column *column, const rouse_field *field)
{
    (void)column;
    (void)field;
    number_close_up(text);
    number_marks found = number_marks_of(text);
    self->has_decimal_point |= found.decimal == '.' || found.grouping == ',';
    self->has_decimal_comma |= found.decimal == ',' || found.grouping == '.';
    return true;
}

/* A doubtful mark is decimal if it is the file's own decimal mark, as its other numbers or its delimiter show. */
static bool settle_number(reading *self, char *text, const table_column *column, const rouse_field *field)
{
    number_marks found = number_marks_of(text);
    bool takes_comma = !self->has_decimal_point && (self->has_decimal_comma || self->sheet.delimiter == ';');
    bool takes_point = !self->has_decimal_comma && !(takes_comma && column->has_thousands);
    if ((found.doubtful == ',' && !takes_comma) || (found.doubtful == '.' && !takes_point))
        return rouse_refuse_field(field, NUMBER_IN_DOUBT);
    if (column->is_whole && (found.doubtful == ',' || (found.decimal == ',' && strcmp(strchr(text, ','), ",0") != 0)))
        return rouse_refuse_field(field, "a whole number is needed, with nothing between its thousands, as in 1200");
    if (found.doubtful)
        found.decimal = found.doubtful;
    number_respell(text, found);
    return true;
}

static bool visit_numbers(reading *self, number_visitor *visit)
{
    for (size_t row = 0; row < self->table->row_count; row++) {
        for (size_t column = 0; column < self->table->column_count; column++) {
            raw_cell *cell = cell_of(self, self->sheet.rows[self->first_row + row], column);
            if (cell && self->columns[column].is_number &&
                !visit(self, cell->text, &self->columns[column], &table_file_row(self->table, row)[column]))
                return false;
        }
    }
    return true;
}

static bool take_rows(reading *self)
{
    table_file *table = self->table;
    table->row_count = self->sheet.row_count - self->first_row;
    table->cells = arena_take(&table->memory, table->row_count, table->column_count * sizeof *table->cells);
    if (!table->cells)
        return rouse_fail_no_memory(self->problem);
    for (size_t row = 0; row < table->row_count; row++) {
        if (!take_row(self, self->sheet.rows[self->first_row + row], &table->cells[row * table->column_count]))
            return false;
    }
    return visit_numbers(self, note_decimal_mark) && visit_numbers(self, settle_number);
}

static bool read_text(reading *self, char *text)
{
    table_file *table = self->table;
    char declared = csv_take_declared_delimiter(text);
    self->sheet = csv_sheet_split(text, declared ? declared : choose_delimiter(self, text), SIZE_MAX, &table->memory);
    self->positions = arena_take(&table->memory, table->column_count, sizeof *self->positions);
    table->headings = arena_take(&table->memory, table->column_count, sizeof *table->headings);
    if (self->sheet.no_memory || !self->positions || !table->headings || self->problem->blame != ROUSE_NO_PROBLEM)
        return rouse_fail_no_memory(self->problem);
    if (self->sheet.has_bad_quote)
        return rouse_refuse(self->problem, (rouse_place){self->path, self->sheet.line, self->sheet.column},
                            "a quote in this cell is stray or never closed; put the whole cell in quotes, and double "
                            "those inside it");

    size_t header = find_header(&self->sheet, self->columns);
    return (header == NOWHERE ? do_without_header(self) : follow_header(self, header)) && take_rows(self);
}

bool table_file_read(table_file *table, const char *path, const char *encoding, const table_column *columns,
                     rouse_problem *problem)
{
    *table = (table_file){0};
    while (columns[table->column_count].names)
        table->column_count++;
    char *text = text_file_read(path, encoding, problem);
    if (!text)
        return false;

    reading self = {.table = table, .columns = columns, .path = path, .problem = problem};
    locale_t before = unicode_enter();
    bool is_read = read_text(&self, text);
    unicode_leave(before);
    csv_sheet_release(&self.sheet);
    free(text);
    return is_read;
}

void table_file_release(table_file *table)
{
    arena_release(&table->memory);
    *table = (table_file){0};
}

const rouse_field *table_file_row(const table_file *table, size_t row)
{
    return &table->cells[row * table->column_count];
}

bool table_file_heading_has(const table_file *table, size_t column, const char *const *words)
{
    const char *heading = table->headings[column].text;
    bool has_word = false;
    locale_t before = unicode_enter();
    for (const char *at = heading; *at && !has_word; at++)
        has_word = (at == heading || divides_words(at[-1])) && likeness_of(at, words) != UNLIKE;
    unicode_leave(before);
    return has_word;
}
