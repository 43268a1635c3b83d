/* A scenario for tests, and a run of it with its results. Give a suite `.init = site_enter, .fini = site_leave`. */
#ifndef TESTS_TRAFFIC_SITE_H
#define TESTS_TRAFFIC_SITE_H

#include "library/traffic/results/results.h"
#include "tests/base/scratch.h"

#include <rouse/traffic.h>

#define SITE_SPEED 10.0
#define SITE_ARM 200.0

extern traffic_scenario *site;

/* The site begins with the type "steady": 5 m long, without dawdling, and with a speed factor of 1. */
void site_enter(void);
void site_leave(void);

/* The edge "road", 1,000 m due east. */
void site_add_road(void);

/* The junction "centre" with arms of SITE_ARM: "west" leads on to "east" from two lanes and to "north" from one, and
 * "south" leads to "north". With `phases`, it has a signal whose links are in that order. */
void site_add_crossing(const traffic_phase_spec *phases, int phase_count);

/* A steady vehicle that enters at the start of its first edge, at SITE_SPEED. */
traffic_vehicle_spec site_vehicle(const char *id, double depart, const char *const *edges);

void site_finish(void);

/* Runs the finished site from settings.begin until the traffic is over or `until`. Closes the files of `settings`,
 * those of detectors aside, and returns the time at the end. */
double site_run(results_settings settings, double until);

/* The same in steps, for a test that reports to the observer itself. */
traffic_observer site_start(results_settings settings);
void site_warm_up(double until);
double site_end(double until);

/* Of the last run. A path is keys and array indices joined by '/'; site_json() gives NULL if there is no such path. */
json_t *site_json(const char *path);
double site_number(const char *path);
const char *site_text(const char *path);

/* Every cell of a summary, and of the last run's, each followed by '|'. */
const char *cells_of(const rouse_summary *told);
const char *site_summary(void);

#define expect_number(path, expected, slack)                                                                  \
    cr_expect_float_eq(site_number(path), expected, slack, "%s is %.10g, not %.10g", path, site_number(path), \
                       (double)(expected))

#endif
