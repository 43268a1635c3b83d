/* The junctions of two traffic models, side by side. */
#ifndef STUDY_JUNCTION_PAIRS_H
#define STUDY_JUNCTION_PAIRS_H

#include "study/pairs.h"

/* Adds a table of those whose total delay differs most, if the results have any. False if memory is short. */
bool junction_pairs_show(const pairs *all, rouse_summary *summary);

#endif
