/* The files that runs read by themselves, of which nothing is known beforehand. Each run says what it found in them,
 * and counts only if they still hold that. */
#ifndef STUDY_RUN_INPUTS_H
#define STUDY_RUN_INPUTS_H

#include "base/name_map.h"
#include "model/run.h"
#include "study/runner/bytes.h"

/* Those that have been checked. The zero value has none. */
typedef struct run_inputs {
    name_map entries;
    used_file *files;
    arena memory;
} run_inputs;

/* Adds a list of texts, which ends with an empty one. Each is a file's digest and then its path. */
void run_inputs_list(const used_file *used, bytes *list);

/* Refuses a list in which a file has changed. */
bool run_inputs_check(run_inputs *self, const char *list, rouse_problem *problem);

void run_inputs_release(run_inputs *self);

#endif
