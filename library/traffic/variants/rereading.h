/* Reads a scenario's files once more, to write copies of them. */
#ifndef TRAFFIC_REREADING_H
#define TRAFFIC_REREADING_H

#include "library/traffic/sumo/reading.h"

/* Reads the options. Call rereading_end() whether or not it succeeds. */
bool rereading_begin(reading *self, const rouse_request *request, rouse_problem *problem);
void rereading_end(reading *self);

/* The files that an option lists, as paths from the working folder; ends with NULL. NULL after a problem. */
const char *const *rereading_paths(reading *self, const rouse_field *option);

/* As one of SUMO's files must spell `path` to find it from any folder. NULL after a problem. */
const char *rereading_absolute_path(reading *self, const char *path);

#endif
