#include "model/summary.h"

#include "base/array.h"
#include "base/text.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool last_block_is(const rouse_summary *summary, block_kind kind)
{
    return summary->block_count > 0 && summary->blocks[summary->block_count - 1].kind == kind;
}

void summary_begin_block(rouse_summary *summary, block_kind kind, const char *title, size_t columns)
{
    char *copy = arena_copy_text(&summary->memory, title);
    if (!ARRAY_RESERVE(summary->blocks, summary->block_capacity, summary->block_count + 1) || !copy) {
        summary->no_memory = true;
        return;
    }

    text_make_printable(copy);
    summary->blocks[summary->block_count++] = (summary_block){kind, copy, columns, summary->cell_count, 0};
}

void summary_append_cell(rouse_summary *summary, char *text, bool numeric)
{
    if (!ARRAY_RESERVE(summary->cells, summary->cell_capacity, summary->cell_count + 1) || !text ||
        summary->no_memory) {
        summary->no_memory = true;
        return;
    }

    text_make_printable(text);
    summary->cells[summary->cell_count++] = (summary_cell){text, numeric};
    summary->blocks[summary->block_count - 1].cell_count++;
}

void rouse_add_figure(rouse_summary *summary, const char *label, const char *format, ...)
{
    if (!last_block_is(summary, BLOCK_FIGURES))
        summary_begin_block(summary, BLOCK_FIGURES, "", 2);
    summary_append_cell(summary, arena_copy_text(&summary->memory, label), false);

    va_list values;
    va_start(values, format);
    summary_append_cell(summary, text_format_list(&summary->memory, format, values), false);
    va_end(values);
}

void rouse_add_table(rouse_summary *summary, const char *title, const rouse_column *columns)
{
    size_t count = 0;
    while (columns[count].heading)
        count++;
    if (count == 0)
        return;

    summary_begin_block(summary, BLOCK_TABLE, title, count);
    for (size_t i = 0; i < count; i++)
        summary_append_cell(summary, arena_copy_text(&summary->memory, columns[i].heading), columns[i].numeric);
}

void rouse_add_cell(rouse_summary *summary, const char *format, ...)
{
    if (!last_block_is(summary, BLOCK_TABLE))
        rouse_add_table(summary, "", (const rouse_column[]){{"", false}, {0}});

    va_list values;
    va_start(values, format);
    summary_append_cell(summary, text_format_list(&summary->memory, format, values), false);
    va_end(values);
}

void rouse_add_note(rouse_summary *summary, const char *format, ...)
{
    if (!last_block_is(summary, BLOCK_NOTES))
        summary_begin_block(summary, BLOCK_NOTES, "", 1);

    va_list values;
    va_start(values, format);
    summary_append_cell(summary, text_format_list(&summary->memory, format, values), false);
    va_end(values);
}

void summary_add_ranking(rouse_summary *summary, const char *name, uint64_t shown, uint64_t all,
                         const rouse_column *columns)
{
    char title[256];
    snprintf(title, sizeof title, "%s (%s of %s)", name, rouse_count(shown).text, rouse_count(all).text);
    rouse_add_table(summary, shown < all ? title : name, columns);
}

void summary_add_count_if_any(rouse_summary *summary, const char *label, uint64_t count)
{
    if (count > 0)
        rouse_add_figure(summary, label, "%s", rouse_count(count).text);
}

void summary_release(rouse_summary *summary)
{
    free(summary->blocks);
    free(summary->cells);
    arena_release(&summary->memory);
    *summary = (rouse_summary){0};
}

rouse_phrase rouse_count(uint64_t count)
{
    char digits[24];
    int length = snprintf(digits, sizeof digits, "%" PRIu64, count);
    rouse_phrase phrase = {{0}};
    char *end = phrase.text;
    for (int i = 0; i < length; i++) {
        if (i > 0 && (length - i) % 3 == 0)
            *end++ = ',';
        *end++ = digits[i];
    }
    return phrase;
}

static void append_term(rouse_phrase *phrase, double amount, const char *unit)
{
    size_t used = strlen(phrase->text);
    if (amount > 0)
        snprintf(phrase->text + used, sizeof phrase->text - used, "%s%.0f %s", used ? " " : "", amount, unit);
}

rouse_phrase rouse_duration(double seconds)
{
    rouse_phrase phrase = {{0}};
    if (seconds < 600 || !isfinite(seconds)) {
        snprintf(phrase.text, sizeof phrase.text, "%.4g s", seconds);
        return phrase;
    }

    double whole = round(seconds);
    append_term(&phrase, floor(whole / 3600), "h");
    append_term(&phrase, floor(fmod(whole, 3600) / 60), "min");
    append_term(&phrase, fmod(whole, 60), "s");
    return phrase;
}
