/* The audit finds each kind of fault in traces written by hand. */
#include "audit.h"

#include <criterion/criterion.h>
#include <string.h>

typedef struct row {
    double time;
    int load;
    const char *place;
    int line;
    double position, speed, accel;
} row;

#define ROWS(...) ((const row[]){__VA_ARGS__, {.place = NULL}})

static const blueprint plan = {
    .units = {{.id = "in", .kind = UNIT_SOURCE, .exits = 1 << 1 | 1 << 2},
              {.id = "a", .kind = UNIT_ROLLER, .exits = 1 << 2, .length = 4, .speed = 1, .accel = 1, .lines = 2},
              {.id = "b", .kind = UNIT_BELT, .length = 9, .speed = 2, .accel = 3, .lines = 2, .gap = 0.25}},
    .unit_count = 3,
    .cargoes = {{.name = "box", .width = 1, .height = 2}},
    .cargo_count = 1,
    .tip_margin = 2,
};

static const char *fault_in(const row *rows, double until)
{
    static audit check;
    audit_begin(&check, &plan);
    for (; rows->place; rows++)
        audit_piece(&check, &(rouse_piece){(port_time)(rows->time * 1e9), "box", (uint64_t)rows->load, rows->place,
                                           rows->line, 1, 1, rows->position, rows->speed, rows->accel});
    audit_advance(&check, (port_time)(until * 1e9));
    return check.fault;
}

static void expect_fault(const char *words, const row *rows, double until)
{
    const char *fault = fault_in(rows, until);
    cr_expect_not_null(strstr(fault, words), "expected '%s', found '%s'", words, fault);
}

Test(audit, passes_a_lawful_trace)
{
    const row *rows = ROWS({0, 1, "a", 1, 0, 1, 0}, {2, 2, "a", 1, 0, 1, 0}, {2, 3, "a", 2, 0, 0.5, 0},
                           {4, 1, "b", 1, 0, 1, 0}, {6, 2, "b", 1, 0, 1, 0});
    cr_expect_str_empty(fault_in(rows, 8));
}

Test(audit, finds_faults_of_one_load)
{
    expect_fault("position", ROWS({0, 1, "a", 1, 0, 1, 0}, {3, 1, "b", 1, 0, 1, 0}), 4);
    expect_fault("speed of", ROWS({0, 1, "a", 1, 0, 1, 0}, {1, 1, "a", 1, 1, 0, 0}), 2);
    expect_fault("past the end", ROWS({0, 1, "a", 1, 0, 1, 0}), 5);
    expect_fault("turns back", ROWS({0, 1, "a", 1, 0, 1, -1}), 1.5);
    expect_fault("too hard", ROWS({0, 1, "a", 1, 0, 0, 1.5}), 0.5);
    expect_fault("tips", ROWS({0, 1, "b", 1, 0, 0, 2.9}), 0.5);
    expect_fault("changes its line", ROWS({0, 1, "a", 1, 0, 1, 0}, {4, 1, "b", 2, 0, 1, 0}), 5);
    expect_fault("covers", ROWS({0, 1, "a", 3, 0, 1, 0}), 1);
    expect_fault("without a link", ROWS({0, 1, "b", 1, 0, 1, 0}, {9, 1, "a", 1, 0, 1, 0}), 10);
    expect_fault("too fast for a", ROWS({0, 1, "a", 1, 0, 1, 0}, {4, 1, "b", 1, 0, 1, 0.1}), 8);
}

Test(audit, finds_faults_between_loads)
{
    expect_fault("two speeds", ROWS({0, 1, "b", 1, 0, 1, 0}, {3, 2, "b", 1, 0, 0.5, 0}), 4);
    expect_fault("closer than the gap", ROWS({0, 1, "b", 1, 0, 1, 0}, {1.1, 2, "b", 1, 0, 1, 0}), 4);
    expect_fault("at once", ROWS({0, 1, "a", 1, 0, 1, 0}, {3.5, 2, "b", 2, 0, 1, 0}, {4, 1, "b", 1, 0, 1, 0}), 8);
}

Test(audit, finds_an_overlap_that_is_over_by_the_next_piece)
{
    expect_fault("overlap", ROWS({0, 1, "a", 1, 0, 0.5, 0}, {2.2, 2, "a", 1, 0, 1, -0.5}), 4.2);
}

Test(audit, finds_an_overlap_with_a_tail_that_is_left_behind)
{
    const row *rows = ROWS({0, 1, "a", 1, 0, 1, 0}, {1, 2, "a", 1, 0, 1, 0}, {4, 1, "b", 1, 0, 1, -1});
    expect_fault("on a overlap", rows, 4.9);
}
