/* The experiments that Rouse has. Its kinds are public. */
#ifndef API_CATALOGUE_H
#define API_CATALOGUE_H

#include "study/experiment.h"

/* Ends with NULL. */
extern const experiment *const all_experiments[];

#endif
