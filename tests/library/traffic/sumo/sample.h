/* A small scenario in files. Give a suite `.init = sample_enter, .fini = sample_leave`. */
#ifndef TESTS_SUMO_SAMPLE_H
#define TESTS_SUMO_SAMPLE_H

#include "library/traffic/scenario/scenario.h"
#include "library/traffic/sumo/loaded.h"
#include "tests/base/scratch.h"

/* They are written as "run.sumocfg", "net.xml", "add.xml" and "routes.xml". The edges "west" and "south" merge into
 * "east" at the signal "centre". The additional file and the routes are empty. */
extern const char sample_configuration[], sample_network[];

/* Of the last load. */
extern rouse_model model;
extern const loaded_scenario *loaded;
extern const traffic_scenario *scenario;

void sample_enter(void);
void sample_leave(void);

/* Each puts its content on line 2 of its file. */
void write_options(const char *content);
void write_additional(const char *content);
void write_routes(const char *content);

/* Both load "run.sumocfg" unless the request has a path. */
void load(rouse_request request);
void expect_refused(rouse_request request, const char *where, const char *cause, const char *remedy);

#define PLAINLY ((rouse_request){0})
#define WITH_OPTION(name, value) ((rouse_request){.options = &(rouse_setting){name, value}, .option_count = 1})
#define WITH_SET(name, value) ((rouse_request){.sets = &(rouse_setting){name, value}, .set_count = 1})

/* How often that is listed as not modelled. */
uint64_t times_omitted(const char *what);

#endif
