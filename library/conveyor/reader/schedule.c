#include "library/conveyor/reader/schedule.h"

#include "library/conveyor/layout/values.h"
#include "library/conveyor/reader/references.h"
#include "model/folders.h"
#include "model/spelling.h"
#include "model/table_file.h"
#include "model/text.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define MOST_IN_A_ROW 1000000000
#define SIDES 3

enum {
    COLUMN_TIME,
    COLUMN_ORDER,
    COLUMN_COUNT,
    COLUMN_SIZE,
    COLUMN_MACHINE,
    COLUMN_PROCESSING
};

static const table_column columns[] = {
    [COLUMN_TIME] = {CONVEYOR_NAMES("time", "start", "release", "время"), .is_number = true},
    [COLUMN_ORDER] = {.names = CONVEYOR_NAMES("order", "job", "заказ")},
    [COLUMN_COUNT] = {CONVEYOR_NAMES("count", "quantity", "qty", "количество"), .is_number = true},
    [COLUMN_SIZE] = {CONVEYOR_NAMES("size", "load", "размер"), .is_optional = true},
    [COLUMN_MACHINE] = {CONVEYOR_NAMES("machine", "work centre", "work center", "станок"), .is_optional = true},
    [COLUMN_PROCESSING] = {CONVEYOR_NAMES("processing", "proc", "обработка"), .is_number = true, .is_optional = true},
    {0}};

typedef struct sheet {
    const form *source;
    reading *reader;
    table_file table;
} sheet;

static const char *kept(const sheet *self, const char *text)
{
    if (!text)
        rouse_fail_no_memory(self->reader->problem);
    return text ? text : "";
}

/* ---- Quantities ---- */

/* What a heading such as `time (min)` has in brackets or after a comma; or "". */
static const char *unit_of_column(const sheet *self, size_t column)
{
    const char *heading = self->table.headings[column].text;
    const char *start = heading + strcspn(heading, "([,");
    start += *start != '\0';
    return kept(self, text_trimmed(&self->reader->scratch, start, start + strcspn(start, ")]")));
}

static const char *after_number(const char *text)
{
    text += strspn(text, "0123456789.");
    if (text_skip_any(&text, CONVEYOR_NAMES("E+", "E-", "e+", "e-")))
        text = text_skip_digits(text);
    return text_skip_spaces(text);
}

static double quantity_in(const sheet *self, rouse_field cell, const char *unit, rouse_dimension dimension)
{
    double value = 0;
    if (*after_number(cell.text) == '\0' && *unit)
        cell.text = kept(self, text_format(&self->reader->scratch, "%s %s", cell.text, unit));
    else if (*after_number(cell.text) == '\0' && strtod(cell.text, NULL) == 0)
        return 0;
    const value_range *range = dimension == ROUSE_TIME ? &value_time_range : &value_load_size_range;
    if (rouse_read_quantity(&cell, dimension, &value) && (value < range->least || value > range->most))
        rouse_refuse_field(&cell, "give from %g to the limit of %g %s", range->least, range->most, range->unit);
    return value;
}

/* `h:mm:ss`, or `h:mm` where that cannot be minutes and seconds. */
static double time_in(const sheet *self, const rouse_field *row, size_t column)
{
    rouse_field cell = row[column];
    if (!strchr(cell.text, ':'))
        return quantity_in(self, cell, unit_of_column(self, column), ROUSE_TIME);
    const char *minutes = text_skip_digits(cell.text);
    const char *seconds = *minutes == ':' ? text_skip_digits(minutes + 1) : minutes;
    bool has_seconds = *seconds == ':';
    if (minutes == cell.text || seconds - minutes != 3 ||
        *(has_seconds ? after_number(seconds + 1) : seconds) != '\0' || (column == COLUMN_PROCESSING && !has_seconds))
        rouse_refuse_field(&cell, "write h:mm:ss, with no date and no AM or PM, or a time with its unit, as in 90 s");
    else if (minutes[1] >= '6' || (has_seconds && strtod(seconds + 1, NULL) >= 60))
        rouse_refuse_field(&cell, "minutes and seconds are below 60; correct it, or write a time with its unit");
    if (has_failed(self->reader))
        return 0;
    cell.text = kept(self, text_format(&self->reader->scratch, "%.*s h %.2s min %s s", (int)(minutes - cell.text),
                                       cell.text, minutes + 1, has_seconds ? seconds + 1 : "0"));
    return quantity_in(self, cell, "", ROUSE_TIME);
}

/* ---- Sizes and machines ---- */

/* A comma before three digits may part thousands, so it stays to be refused. */
static char *with_decimal_point(char *side)
{
    char *comma = side ? strchr(side, ',') : NULL;
    if (comma && text_skip_digits(comma + 1) != comma + 4)
        *comma = '.';
    return side;
}

/* `2 x 1.2 x 1.8 m`: a side without a unit has that of the last, or else of the heading. */
static bool add_size(const sheet *self, const rouse_field *cell)
{
    reading *reader = self->reader;
    rouse_field sides[SIDES];
    const char *rest = cell->text;
    int count = 0;
    for (; rest && count < SIDES; count++) {
        const char *start = rest;
        sides[count] = *cell;
        sides[count].text = kept(
            self, with_decimal_point(text_trimmed(&reader->scratch, start,
                                                  text_split(start, CONVEYOR_NAMES("x", "X", "×", "х", "*"), &rest))));
    }
    if (count < SIDES || rest || !text_is_digit(*cell->text)) {
        spelling search = {.word = cell->text};
        for (size_t i = 0; reader->loads && i < reader->loads->count; i++)
            spelling_offer(&search, reader->loads->entries[i].key->text);
        return rouse_refuse_field(cell,
                                  "that is neither one of the layout's loads, nor a size such as 2 x 1.2 x 1.8 m; %s",
                                  spelling_advice(&search, "correct it"));
    }
    const char *unit = *after_number(sides[2].text) ? after_number(sides[2].text) : unit_of_column(self, COLUMN_SIZE);
    conveyor_load_spec spec = {.name = kept(self, text_format(&reader->memory, "%s", cell->text))};
    spec.length = rouse_fixed(quantity_in(self, sides[0], unit, ROUSE_LENGTH));
    spec.width = rouse_fixed(quantity_in(self, sides[1], unit, ROUSE_LENGTH));
    spec.height = rouse_fixed(quantity_in(self, sides[2], unit, ROUSE_LENGTH));
    return !has_failed(reader) && conveyor_add_load(reader->layout, &spec) >= 0 &&
           (name_map_put(&reader->sizes, spec.name, 0) || rouse_fail_no_memory(reader->problem));
}

/* Notes a name that differs from the cell only in letter case. */
static void offer_namesake(const rouse_field *cell, const char *name, const char **found)
{
    if (strcasecmp(name, cell->text) != 0)
        return;
    if (*found)
        rouse_refuse_field(cell, "that may be '%s' or '%s'; write it as the layout does", *found, name);
    *found = name;
}

/* NULL if it cannot be had. */
static const char *load_in(const sheet *self, const rouse_field *cell)
{
    reading *reader = self->reader;
    if (*cell->text == '\0') {
        const entry *usual = given(self->source, "load");
        if (!usual)
            rouse_refuse(reader->problem, cell->place, "this row has no size; fill it in, or give '%s' a load",
                         self->source->item->id);
        return text_of(reader, usual);
    }
    bool is_known =
        name_map_find(&reader->load_names, cell->text) >= 0 || name_map_find(&reader->sizes, cell->text) >= 0;
    const char *namesake = NULL;
    for (size_t i = 0; !is_known && reader->loads && i < reader->loads->count; i++)
        offer_namesake(cell, reader->loads->entries[i].key->text, &namesake);
    if (namesake)
        return namesake;
    return is_known || add_size(self, cell) ? kept(self, text_format(&reader->scratch, "%s", cell->text)) : NULL;
}

static const char *machine_in(const sheet *self, const rouse_field *cell)
{
    const roster *all = &self->reader->equipment;
    int index = name_map_find(&all->ids, cell->text);
    if (index >= 0)
        return all->items[index].id;
    const char *namesake = NULL;
    for (size_t i = 0; i < all->count; i++)
        offer_namesake(cell, all->items[i].id, &namesake);
    if (namesake)
        return namesake;
    spelling search = {.word = cell->text};
    for (size_t i = 0; i < all->count; i++)
        spelling_offer(&search, all->items[i].id);
    rouse_refuse_field(cell, "the layout has no such sink; %s", spelling_advice(&search, "name one in every row"));
    return NULL;
}

/* ---- Rows ---- */

static bool read_row(const sheet *self, size_t index, conveyor_order *order)
{
    const rouse_field *row = table_file_row(&self->table, index);
    int64_t count = 0;
    order->time = time_in(self, row, COLUMN_TIME);
    if (index > 0 && order->time < order[-1].time)
        rouse_refuse_field(&row[COLUMN_TIME],
                           "that is before the row above; sort the rows, and past midnight go on with 24:00");
    order->name = kept(self, text_format(&self->reader->scratch, "%s", row[COLUMN_ORDER].text));
    rouse_read_whole(&row[COLUMN_COUNT], 1, MOST_IN_A_ROW, &count);
    order->count = (uint64_t)count;
    order->load = load_in(self, &row[COLUMN_SIZE]);
    order->has_processing = *row[COLUMN_PROCESSING].text != '\0';
    if (order->has_processing)
        order->processing = time_in(self, row, COLUMN_PROCESSING);
    if (order->has_processing && *row[COLUMN_MACHINE].text == '\0')
        rouse_refuse_field(&row[COLUMN_PROCESSING],
                           "this row has no machine for it; name one, in a column headed machine");
    if (*row[COLUMN_MACHINE].text || *table_file_row(&self->table, 0)[COLUMN_MACHINE].text)
        order->machine = machine_in(self, &row[COLUMN_MACHINE]);
    return order->load && !has_failed(self->reader);
}

/* The path counts from the folder of the layout. It lasts as long as the layout, and is noted among its inputs. */
static const char *path_of(const sheet *self, const char *name)
{
    reading *reader = self->reader;
    const char *original = rouse_option_value(reader->request, ORIGINAL_PATH);
    const char *layout = original ? original : reader->request->path;
    int folder = *name == '/' ? 0 : folder_length(layout);
    const char *path =
        draft_copy_text(reader->layout, kept(self, text_format(&reader->scratch, "%.*s%s", folder, layout, name)));
    if (!reader->inputs)
        reader->inputs = draft_take(reader->layout, reader->equipment.count + 1, sizeof *reader->inputs);
    if (!reader->inputs || !path) {
        rouse_fail_no_memory(reader->problem);
        return NULL;
    }
    return reader->inputs[reader->input_count++] = path;
}

static const conveyor_order *read_sheet(sheet *self, const char *path)
{
    reading *reader = self->reader;
    const char *encoding = rouse_option_value(reader->request, ORIGINAL_ENCODING);
    if (!table_file_read(&self->table, path, encoding ? encoding : reader->request->encoding, columns, reader->problem))
        return NULL;
    if (self->table.row_count == 0)
        rouse_refuse(reader->problem, (rouse_place){path, 1, 1},
                     "the schedule has no orders; add rows of time, order and count");
    if (self->table.ignored)
        reader->layout->unread = draft_copy_text(
            reader->layout, kept(self, text_format(&reader->scratch, "%s%s%s has columns that are not read: %s.",
                                                   reader->layout->unread ? reader->layout->unread : "",
                                                   reader->layout->unread ? " " : "", path, self->table.ignored)));
    conveyor_order *orders = take_list(reader, self->table.row_count, sizeof *orders);
    for (size_t row = 0; orders && row < self->table.row_count; row++)
        if (!read_row(self, row, &orders[row]))
            return NULL;
    return orders;
}

const conveyor_order *schedule_of(const form *self)
{
    sheet file = {self, self->reading, {0}};
    const char *name = text_of(self->reading, given(self, "schedule"));
    const char *path = name ? path_of(&file, name) : NULL;
    const conveyor_order *orders = path ? read_sheet(&file, path) : NULL;
    table_file_release(&file.table);
    return orders;
}
