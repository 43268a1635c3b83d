#include "report/text_report.h"

#include "base/text.h"
#include "base/unicode_locale.h"

#include <inttypes.h>
#include <limits.h>
#include <string.h>
#include <wchar.h>

#define GUTTER 2
#define NOTE_WIDTH 100

/* Columns beyond these are printed, but not aligned. */
#define ALIGNED_COLUMNS 32

/* The columns that the text takes on a terminal. */
static int width_of(const char *start, const char *end)
{
    int width = 0;
    while (start < end) {
        int columns = wcwidth((wchar_t)text_next(&start));
        width += columns < 0 ? 1 : columns;
    }
    return width;
}

static int cell_width(const summary_cell *cell)
{
    return width_of(cell->text, cell->text + strlen(cell->text));
}

static void print_row(FILE *file, const summary_cell *row, size_t count, const summary_cell *headings,
                      const int *widths, int indent)
{
    int owed = indent; /* spaces are held back until text follows, so that no line ends with any */
    for (size_t column = 0; column < count; column++) {
        int spare = column < ALIGNED_COLUMNS ? widths[column] - cell_width(&row[column]) : 0;
        int before = headings[column].numeric ? spare : 0;
        owed += before;
        if (*row[column].text) {
            fprintf(file, "%*s%s", owed, "", row[column].text);
            owed = 0;
        }
        owed += spare - before + GUTTER;
    }
    putc('\n', file);
}

static void print_columns(FILE *file, const summary_block *block, const summary_cell *cells)
{
    int widths[ALIGNED_COLUMNS] = {0};
    for (size_t i = 0; i < block->cell_count; i++) {
        size_t column = i % block->columns;
        if (column < ALIGNED_COLUMNS && cell_width(&cells[i]) > widths[column])
            widths[column] = cell_width(&cells[i]);
    }

    if (*block->title)
        fprintf(file, "%s\n", block->title);
    for (size_t i = 0; i < block->cell_count; i += block->columns) {
        size_t left = block->cell_count - i;
        print_row(file, cells + i, left < block->columns ? left : block->columns, cells, widths, GUTTER);
    }
}

static void print_note(FILE *file, const char *note)
{
    static const char lead[] = "Note:";
    const int indent = sizeof lead - 1;
    int used = indent;
    fputs(lead, file);
    for (note = text_skip_spaces(note); *note;) {
        const char *end = note + strcspn(note, " ");
        int width = 1 + width_of(note, end);
        if (used > indent && used + width > NOTE_WIDTH) {
            fprintf(file, "\n%*s", indent, "");
            used = indent;
        }
        fprintf(file, " %.*s", (int)(end - note), note);
        used += width;
        note = text_skip_spaces(end);
    }
    putc('\n', file);
}

static void print_block(FILE *file, const summary_block *block, const summary_cell *cells)
{
    putc('\n', file);
    if (block->kind != BLOCK_NOTES)
        print_columns(file, block, cells);
    else
        for (size_t i = 0; i < block->cell_count; i++)
            print_note(file, cells[i].text);
}

void report_summary(FILE *file, const rouse_summary *summary)
{
    locale_t before = unicode_enter();
    for (size_t i = 0; i < summary->block_count; i++)
        print_block(file, &summary->blocks[i], summary->cells + summary->blocks[i].first_cell);

    unicode_leave(before);
}

static void print_name(FILE *file, const char *name)
{
    char printable[PATH_MAX];
    snprintf(printable, sizeof printable, "%s", name);
    text_make_printable(printable);
    fprintf(file, "%s: ", printable);
}

void report_check(FILE *file, const char *name, const rouse_kind *kind, const outcome *result)
{
    print_name(file, name);
    fprintf(file, "a valid %s model\n", kind->name);
    report_summary(file, &result->summary);
}

void report_ending(FILE *file, const char *name, const rouse_kind *kind, const outcome *result)
{
    char ending[2 * sizeof result->error];
    print_name(file, name);
    fprintf(file, "%s\n", outcome_ending(kind, result, ending, sizeof ending));
}

void report_run(FILE *file, const char *name, const rouse_kind *kind, uint64_t seed, const outcome *result)
{
    report_ending(file, name, kind, result);
    report_summary(file, &result->summary);
    fprintf(file, "\nSeed %" PRIu64 ", %s events, %s refining interrupts, fingerprint %016" PRIx64 "\n", seed,
            rouse_count(result->totals.events).text, rouse_count(result->totals.interrupts).text,
            result->totals.fingerprint);
}

void report_inquiry(FILE *file, const char *name, const char *heading, const outcome *result)
{
    char line[1024];
    snprintf(line, sizeof line, "%s", heading);
    text_make_printable(line);
    print_name(file, name);
    fprintf(file, "%s%s\n", line, result->ending == RUN_INTERRUPTED ? ", until it was interrupted" : "");
    report_summary(file, &result->summary);
    fprintf(file, "\nSeed %" PRIu64 "\n", result->seed);
}
