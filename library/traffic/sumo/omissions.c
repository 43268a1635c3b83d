#include "library/traffic/sumo/omissions.h"

#include "base/folders.h"
#include "base/text.h"

#include <string.h>

#define LONGEST_OMISSION 160

/* Its index, or -1 if memory is short. */
static int add_omission(omissions *list, rouse_place place, const char *what)
{
    if (list->count > MOST_OMISSIONS)
        return MOST_OMISSIONS;

    const char *kept = list->count < MOST_OMISSIONS ? arena_copy_text(&list->memory, what) : "others";
    if (!kept || !name_map_put(&list->by_what, kept, list->count))
        return -1;

    list->items[list->count] = (omission){.what = kept, .first = place};
    return list->count++;
}

void omit(omissions *list, rouse_place place, const char *format, ...)
{
    list->total++;
    char what[LONGEST_OMISSION];
    va_list values;
    va_start(values, format);
    vsnprintf(what, sizeof what, format, values);
    va_end(values);
    text_make_printable(what);

    int index = name_map_find(&list->by_what, what);
    if (index < 0)
        index = add_omission(list, place, what);
    if (index >= 0)
        list->items[index].count++;
    else
        list->no_memory = true;
}

static void add_row(rouse_summary *summary, const omission *item)
{
    rouse_add_cell(summary, "%s", item->what);
    rouse_add_cell(summary, "%s", rouse_count(item->count).text);
    if (!item->first.file) {
        rouse_add_cell(summary, "command line");
        return;
    }

    rouse_add_cell(summary, "%s:%d", file_name_of(item->first.file), item->first.line);
}

json_t *omissions_report(const omissions *list, json_t *results, rouse_summary *summary)
{
    static const rouse_column columns[] = {{"Input", false}, {"Count", true}, {"First at", false}, {0}};
    if (list->count > 0)
        rouse_add_table(summary, "Not modelled", columns);

    json_t *counts = json_object();
    bool whole = true;
    for (const omission *item = list->items; item < list->items + list->count; item++) {
        add_row(summary, item);
        whole &= json_object_set_new(counts, item->what, json_integer((json_int_t)item->count)) == 0;
    }
    if (list->count > 0)
        rouse_add_note(summary, "Some input is not modelled, such as %s; `rouse check` lists it all.",
                       list->items[0].what);

    if (json_object_set_new(results, "not_modelled", counts) == 0 && whole)
        return results;
    json_decref(results);
    return NULL;
}

void omissions_release(omissions *list)
{
    name_map_release(&list->by_what);
    arena_release(&list->memory);
}
