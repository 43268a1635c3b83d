/* What an inquiry's runs depend on, and where they are saved by default. Each returns NULL if memory is short. */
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

/* It changes with any of those files, any setting, the seed or the program, but not with the number of runs. */
const char *identity_of(inquiry *self, uint64_t seed);

/* The same for the same command in the same folder, whatever its files hold. */
const char *identity_journal_path(inquiry *self);

#endif
