/* Copies a scenario's additional and route files so that they fit a changed network, as SUMO needs them. Routes become
 * those that were carried over, and what lay on lanes or signals that are gone is left out. All else stays, whether or
 * not it is modelled. */
#ifndef TRAFFIC_CARRIED_FILES_H
#define TRAFFIC_CARRIED_FILES_H

#include "library/traffic/scenario/scenario.h"

#include <rouse/model.h>
#include <stdio.h>

typedef struct carried_files {
    const rouse_request *request; /* of the original */
    const traffic_scenario *original, *changed;

    /* The file for the next copy, which the caller closes. NULL after a problem. */
    FILE *(*open)(void *data, bool is_route_file);
    void *data;
} carried_files;

/* Programs that retiming_write_programs() would write are left to it. */
bool carried_files_write(const carried_files *job, rouse_problem *problem);

#endif
