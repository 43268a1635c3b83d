/* `jams`: how likely a conveyor layout is to jam, where, and which added conveyors stop it. */
#ifndef STUDY_JAMS_H
#define STUDY_JAMS_H

#include "study/experiment.h"

extern const experiment jams_experiment;

#endif
