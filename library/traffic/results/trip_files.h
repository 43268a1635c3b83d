/* SUMO's files of trips: tripinfo, with each one that has ended, and statistic, with their means. */
#ifndef TRAFFIC_TRIP_FILES_H
#define TRAFFIC_TRIP_FILES_H

#include "library/traffic/scenario/scenario.h"

/* Either file may be NULL. */
typedef struct trip_files {
    const traffic_scenario *scenario;
    FILE *tripinfo, *statistic;
    double speeds; /* the sum of each trip's mean speed */
} trip_files;

void trip_files_open(const trip_files *files);
void trip_files_add(trip_files *files, const traffic_trip *trip);
void trip_files_close(const trip_files *files, const traffic_totals *totals);

#endif
