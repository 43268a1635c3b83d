/* The experiments on a conveyor layout's stores. */
#ifndef STUDY_STORAGE_H
#define STUDY_STORAGE_H

#include "study/experiment.h"

extern const experiment fill_experiment, drain_experiment;

#endif
