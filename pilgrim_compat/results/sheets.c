#include "pilgrim_compat/results/sheets.h"

#include "base/array.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#define GUTTER 2

void grid_add(grid *table, const char *text)
{
    const char *copy = arena_copy_text(table->memory, text);
    if (ARRAY_RESERVE(table->cells, table->capacity, table->count + 1) && copy)
        table->cells[table->count++] = copy;
    else
        table->no_memory = true;
}

void grid_release(grid *table)
{
    free(table->cells);
}

static int width_of(const char *text)
{
    int width = 0;
    while (*text) {
        int columns = wcwidth((wchar_t)text_next(&text));
        width += columns < 0 ? 1 : columns;
    }
    return width;
}

static void end_line(sheets *pages)
{
    putc('\n', pages->file);
    pages->lines++;
}

static void print_row(sheets *pages, const grid *table, const char *const *cells, const int *widths)
{
    int owed = 0; /* spaces wait for the text that follows, so that no line ends with any */
    for (size_t column = 0; table->alignments[column]; column++) {
        int spare = widths[column] - width_of(cells[column]);
        bool is_right = table->alignments[column] == 'r';
        fprintf(pages->file, "%*s%s", owed + (is_right ? spare : 0), "", cells[column]);
        owed = GUTTER + (is_right ? 0 : spare);
    }
    end_line(pages);
}

static void print_headings(sheets *pages, const grid *table, const int *widths)
{
    end_line(pages);
    if (table->title) {
        fputs(table->title, pages->file);
        end_line(pages);
    }
    print_row(pages, table, table->cells, widths);
    for (size_t column = 0; table->alignments[column]; column++) {
        for (int i = column == 0 ? 0 : -GUTTER; i < widths[column]; i++)
            putc('-', pages->file);
    }
    end_line(pages);
}

static void begin_sheet(sheets *pages)
{
    if (pages->lines > 0)
        putc(pages->layout->breaks_pages ? '\f' : '\n', pages->file);
    pages->lines = 0;
    fprintf(pages->file, "%s %lld", pages->header, pages->number++);
    end_line(pages);
}

static bool has_room(const sheets *pages, int lines)
{
    return pages->lines > 0 && (pages->layout->page_lines <= 0 || lines <= pages->layout->page_lines - pages->lines);
}

void sheets_print(sheets *pages, const grid *table)
{
    size_t columns = strlen(table->alignments);
    int widths[GRID_MOST_COLUMNS] = {0};
    for (size_t first = 0; first < table->count; first += columns) {
        for (size_t column = 0; column < columns; column++) {
            int width = width_of(table->cells[first + column]);
            widths[column] = width > widths[column] ? width : widths[column];
        }
    }

    int heading_lines = table->title ? 4 : 3;
    if (!has_room(pages, heading_lines + 1))
        begin_sheet(pages);
    print_headings(pages, table, widths);
    for (size_t first = columns; first < table->count; first += columns) {
        if (first > columns && !has_room(pages, 1)) {
            begin_sheet(pages);
            print_headings(pages, table, widths);
        }
        print_row(pages, table, table->cells + first, widths);
    }
}
