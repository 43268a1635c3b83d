/* Reports a jam that runs through the couplings of a system. */
#ifndef SYSTEM_JAM_H
#define SYSTEM_JAM_H

#include <rouse/model.h>
#include <rouse/process.h>

/* NULL if there is none, or if the system is within another, which reports it. */
const process_jam *system_jam(const rouse_run *run);

/* Tells the tracer and the summary, and returns `results.jam`. NULL if memory is short. */
json_t *system_report_jam(const rouse_run *run, const process_jam *jam, rouse_summary *summary);

#endif
