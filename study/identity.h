/* What an inquiry's runs depend on, and where they are saved by default. Each fails only if memory is short. */
#ifndef STUDY_IDENTITY_H
#define STUDY_IDENTITY_H

#include "study/experiment.h"

typedef struct held_model {
    rouse_request request;
    rouse_model model;
    struct held_model *next;
} held_model;

/* The files of all its models, each once; ends with NULL. */
const char *const *identity_inputs(inquiry *self);

/* It does not change with the number of runs. */
bool identity_of(inquiry *self, uint64_t seed, run_identity *identity);

/* A command in one folder has a journal for each of its studies that was stopped. This is the one to go on from if it
 * `resumes`, and otherwise a new one. */
const char *identity_journal_path(inquiry *self, const run_identity *identity, bool resumes);

#endif
