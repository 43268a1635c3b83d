/* Plants from YAML text, and process blocks, in one simulation. */
#ifndef TESTS_CONVEYOR_WORKS_H
#define TESTS_CONVEYOR_WORKS_H

#include "tests/base/scratch.h"

#include <math.h>
#include <rouse/conveyor_model.h>
#include <rouse/conveyor_ports.h>
#include <rouse/process_boundary.h>

#define BOX "loads: {box: {length: 1 m, width: 0.5 m, height: 0.5 m}}\n"
#define ROLLER "kind: roller, length: 10 m, speed: 1 m/s"

#define EXPECT_CLOSE(found, expected) \
    cr_expect_float_eq(found, expected, 1e-5, "%s is %.9g, not %.9g", #found, (double)(found), (double)(expected))

typedef struct part {
    const conveyor_layout *layout;
    conveyor_plant *plant;
    devs_model model;
} part;

extern devs_sim *sim;

void open_works(void);
void close_works(void);

/* Ends all parts, and begins a new simulation. */
void clear_works(void);

/* The text is a layout without its `format`. */
part add_part_in(devs_model parent, const char *name, const char *text);
part add_part(const char *name, const char *text);

/* Source `in`, 10 m of rollers `line`, and sink `out`, with these keys. */
part add_line(const char *name, const char *source, const char *sink);

/* Leaves the clock on `until`. A jam or a fault fails the test. */
void run_until(double until);

void expect_fault(const char *cause);

conveyor_totals totals_of(part of);
conveyor_usage usage_of(part of, const char *id);

#endif
