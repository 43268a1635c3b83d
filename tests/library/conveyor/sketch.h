/* Short ways to describe the layouts of these tests. Each test has one layout, `layout`, with the load type "box". */
#ifndef TESTS_CONVEYOR_SKETCH_H
#define TESTS_CONVEYOR_SKETCH_H

#include <criterion/criterion.h>
#include <math.h>
#include <rouse/conveyor.h>

#define ONE(name) CONVEYOR_CHOICES({name, 1, NULL})
#define ANY_OF(...) CONVEYOR_CHOICES({NULL, 1, CONVEYOR_NAMES(__VA_ARGS__)})

#define SOURCE(...) conveyor_add_source(layout, &(conveyor_source_spec){.id = __VA_ARGS__})
#define BELT(...) conveyor_add_belt(layout, &(conveyor_spec){.id = __VA_ARGS__})
#define ROLLER(...) conveyor_add_roller(layout, &(conveyor_spec){.id = __VA_ARGS__})
#define STATION(...) conveyor_add_station(layout, &(conveyor_station_spec){.id = __VA_ARGS__})
#define SINK(...) conveyor_add_sink(layout, &(conveyor_sink_spec){.id = __VA_ARGS__})
#define LINK(...) conveyor_add_link(layout, &(conveyor_link_spec){.from = __VA_ARGS__})
#define FLOW(...) join_all(CONVEYOR_NAMES(__VA_ARGS__))

extern conveyor_layout *layout;

/* Opening replaces any earlier layout. The box is 0.5 m long and wide, and every load is 1 m high. */
void open_layout(void);
void close_layout(void);

void add_load(const char *name, double length, double width);
void join_all(const char *const *ids);
void finish(void);

/* The name `stem` with a number, valid for the next seven calls. */
const char *numbered(const char *stem, int number);

/* The index of equipment that must exist. */
int index_of(const char *id);

#endif
