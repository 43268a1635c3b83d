/* The audit finds each kind of fault in traces written by hand. */
#include "audit.h"
#include "sketch.h"

typedef struct row {
    double time;
    const char *id, *place;
    double position, speed, accel;
} row;

#define ROWS(...) ((const row[]){__VA_ARGS__, {.id = NULL}})

static void open_crossing(void)
{
    open_scenario();
    add_crossing("priority");
    add_crossing_car("car", 0, 'w', 'e');
    finish();
}

TestSuite(audit, .init = open_crossing, .fini = close_scenario);

/* No words stand for no fault. */
static void expect_fault(const char *words, const row *rows, double until)
{
    audit *check = audit_create(scenario);
    for (; rows->id; rows++)
        audit_piece(check, &(rouse_piece){(port_time)(rows->time * 1e9), rows->id, 0, rows->place, 1, 1, CAR_LENGTH,
                                          rows->position, rows->speed, rows->accel});
    audit_advance(check, (port_time)(until * 1e9));
    const char *fault = audit_fault(check);
    cr_expect(words[0] ? strstr(fault, words) != NULL : !fault[0], "expected '%s', found '%s'", words, fault);
    audit_destroy(check);
}

Test(audit, passes_a_lawful_trace)
{
    double line = lane_length("wc_0");
    const char *way = way_between("wc_0", "ce_0");
    const char *oncoming = way_between("ec_0", "cw_0");
    expect_fault("",
                 ROWS({0, "a", "wc_0", line - 2, 2, 0}, {0, "b", "wc_0", line - 7, 2, 0}, {0, "c", oncoming, 9, 0, 0},
                      {1, "a", way, 0, 2, 1}, {3, "b", NULL, 0, 0, 0}),
                 4);
}

Test(audit, finds_faults_of_one_vehicle)
{
    expect_fault("position", ROWS({0, "a", "wc_0", 10, 1, 0}, {1, "a", "wc_0", 12, 1, 0}), 2);
    expect_fault("position", ROWS({0, "a", "wc_0", 10, 1, 0}, {1, "a", way_between("wc_0", "ce_0"), 0, 1, 0}), 2);
    expect_fault("speed", ROWS({0, "a", "wc_0", 10, 1, 0}, {1, "a", "wc_0", 11, 0, 0}), 2);
    expect_fault("turns back", ROWS({0, "a", "wc_0", 10, 1, -1}), 2);
    expect_fault("off its lane", ROWS({0, "a", "wc_0", 290, 10, 0}), 2);
    expect_fault("limits", ROWS({0, "a", "wc_0", 10, 10, ACCEL + 0.1}), 1);
    expect_fault("limits", ROWS({0, "a", "wc_0", 10, 10, -DECEL - 0.1}), 1);
    expect_fault("without a link", ROWS({0, "a", "wc_0", 10, 0, 0}, {1, "a", "ce_0", 10, 0, 0}), 2);
}

Test(audit, finds_an_overlap_that_is_over_by_the_next_piece)
{
    expect_fault("overlap on a lane", ROWS({0, "a", "wc_0", 50, 0, 0}, {0, "b", "wc_0", 10, 10, 0}), 9);
}

/* From 9 m/s a car needs 9 m to stop. */
Test(audit, finds_a_follower_that_could_not_stop_though_it_is_lucky)
{
    expect_fault("", ROWS({0, "a", "wc_0", 50, 0, ACCEL}, {0, "b", "wc_0", 35.9, 9, -DECEL}), 1);
    expect_fault("could not stop", ROWS({0, "a", "wc_0", 50, 0, ACCEL}, {0, "b", "wc_0", 36.1, 9, -DECEL}), 1);
}

Test(audit, finds_an_overlap_with_a_tail_that_is_left_behind)
{
    double line = lane_length("wc_0");
    const char *way = way_between("wc_0", "ce_0");
    expect_fault("overlap on a lane",
                 ROWS({0, "a", "wc_0", line - 1, 1, 0}, {0, "b", "wc_0", line - 8, 2, 0}, {1, "a", way, 0, 1, 0}), 3);
}

Test(audit, finds_two_vehicles_in_one_place_of_a_junction)
{
    const char *way = way_between("wc_0", "ce_0");
    const char *merging = way_between("sc_0", "ce_0");
    expect_fault("crossing zone", ROWS({0, "a", way, 11, 0, 0}, {0, "b", way_between("sc_0", "cn_0"), 8, 0, 0}), 1);
    expect_fault("merging zone",
                 ROWS({0, "a", way, lane_length(way), 0, 0}, {0, "b", merging, lane_length(merging), 0, 0}), 1);
    expect_fault("ways part", ROWS({0, "a", way, 5, 0, 0}, {0, "b", way_between("wc_0", "cs_0"), 2, 0, 0}), 1);
}
