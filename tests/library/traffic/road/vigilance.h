/* Looks into a run for a vehicle that has planned to sleep through a collision. Something else mostly wakes it in time,
 * so a trace shows such a fault about once in 50,000 trips. */
#ifndef TESTS_TRAFFIC_VIGILANCE_H
#define TESTS_TRAFFIC_VIGILANCE_H

#include <rouse/traffic_run.h>

/* Returns whether there is one, and describes it. */
bool find_oversleeper(traffic_run *run, char *fault, size_t size);

#endif
