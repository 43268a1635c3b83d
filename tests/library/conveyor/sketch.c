#include "tests/library/conveyor/sketch.h"

conveyor_layout *layout;

void open_layout(void)
{
    close_layout();
    layout = conveyor_layout_create();
    cr_assert_not_null(layout);
    add_load("box", 0.5, 0.5);
}

void close_layout(void)
{
    conveyor_layout_destroy(layout);
    layout = NULL;
}

void add_load(const char *name, double length, double width)
{
    conveyor_add_load(layout, &(conveyor_load_spec){name, rouse_fixed(length), rouse_fixed(width), rouse_fixed(1)});
}

void join_all(const char *const *ids)
{
    for (; ids[1]; ids++)
        conveyor_join(layout, ids[0], ids[1]);
}

void finish(void)
{
    cr_assert(conveyor_finish(layout), "%s", conveyor_layout_error(layout)->message);
}

const char *numbered(const char *stem, int number)
{
    static char names[8][32];
    static unsigned calls;
    char *name = names[calls++ % 8];
    (void)snprintf(name, sizeof names[0], "%s%d", stem, number);
    return name;
}

int index_of(const char *id)
{
    int index = conveyor_find(layout, id);
    cr_assert_geq(index, 0, "no '%s'", id);
    return index;
}
