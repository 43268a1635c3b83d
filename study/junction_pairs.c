#include "study/junction_pairs.h"

#include "base/name_map.h"
#include "base/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define MOST_SHOWN 12
#define PREFIX "junctions."
#define SUFFIX ".mean_delay"

/* Its figures, by their columns. */
typedef struct junction_row {
    const char *id;
    size_t delay, volume, queue;
    double change; /* of the delay of all its vehicles */
} junction_row;

/* The id, if the metric is the delay of a whole junction. */
static const char *junction_of(const char *name, arena *memory)
{
    size_t length = strlen(name);
    if (length <= strlen(PREFIX SUFFIX) || strncmp(name, PREFIX, strlen(PREFIX)) != 0 ||
        strcmp(name + length - strlen(SUFFIX), SUFFIX) != 0 || strstr(name, ".approaches."))
        return NULL;
    return text_trimmed(memory, name + strlen(PREFIX), name + length - strlen(SUFFIX));
}

static size_t column_of(const name_map *columns, const char *id, const char *figure, arena *memory)
{
    const char *name = text_format(memory, PREFIX "%s.%s", id, figure);
    return name ? (size_t)name_map_find(columns, name) : SIZE_MAX;
}

static double total_delay(const pairs *all, const junction_row *row, int side)
{
    return sample_of(&all->alone[side], row->delay)->mean * sample_of(&all->alone[side], row->volume)->mean;
}

static int compare_rows(const void *a, const void *b)
{
    const junction_row *one = a;
    const junction_row *other = b;
    return one->change != other->change ? (one->change < other->change) - (one->change > other->change)
                                        : strcmp(one->id, other->id);
}

static void show_sides(const pairs *all, size_t column, int decimals, rouse_summary *summary)
{
    for (int side = 0; side < SIDES; side++) {
        const sample *own = sample_of(&all->alone[side], column);
        if (own->count > 0)
            rouse_add_cell(summary, "%.*f", decimals, own->mean);
        else
            rouse_add_cell(summary, "-");
    }
}

static void show_rows(const pairs *all, const junction_row *rows, size_t count, rouse_summary *summary)
{
    rouse_add_table(summary, count > MOST_SHOWN ? "The junctions that differ most" : "Junctions",
                    (const rouse_column[]){{"Junction", false},
                                           {"Vehicles A", true},
                                           {"B", true},
                                           {"Delay A, s", true},
                                           {"B", true},
                                           {"B - A", true},
                                           {"95% queue A, m", true},
                                           {"B", true},
                                           {0}});
    for (const junction_row *row = rows; row < rows + count && row < rows + MOST_SHOWN; row++) {
        rouse_add_cell(summary, "%s", row->id);
        show_sides(all, row->volume, 0, summary);
        show_sides(all, row->delay, 1, summary);
        rouse_add_cell(summary, "%s", sample_phrase(sample_of(&all->differences, row->delay)).text);
        show_sides(all, row->queue, 0, summary);
    }
}

bool junction_pairs_show(const pairs *all, rouse_summary *summary)
{
    const metric_list *metrics = &all->metrics;
    arena *memory = &metrics->inquiry->memory;
    junction_row *rows = arena_take(memory, metrics->count, sizeof *rows);
    name_map columns = {0};
    bool is_sound = rows != NULL;
    for (size_t column = 0; is_sound && column < metrics->count; column++)
        is_sound = name_map_put(&columns, metrics->columns[column].name, (int)column);

    size_t count = 0;
    for (size_t column = 0; is_sound && column < metrics->count; column++) {
        const char *id = junction_of(metrics->columns[column].name, memory);
        if (!id)
            continue;
        junction_row *row = &rows[count++];
        *row = (junction_row){id, column, column_of(&columns, id, "volume", memory),
                              column_of(&columns, id, "queue_95", memory), 0};
        row->change = fabs(total_delay(all, row, SIDE_B) - total_delay(all, row, SIDE_A));
    }
    name_map_release(&columns);
    if (count > 0) {
        qsort(rows, count, sizeof *rows, compare_rows);
        show_rows(all, rows, count, summary);
    }
    return is_sound;
}
