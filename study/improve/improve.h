/* `improve`: which signal times and road changes shorten the trips of a scenario? */
#ifndef STUDY_IMPROVE_H
#define STUDY_IMPROVE_H

#include "study/experiment.h"

extern const experiment improve_experiment;

#endif
