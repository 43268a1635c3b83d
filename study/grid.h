/* The points of a sweep: every combination of the values of each --vary, with the last changing fastest. */
#ifndef STUDY_GRID_H
#define STUDY_GRID_H

#include "study/experiment.h"

#define GRID_MOST_POINTS 10000

typedef struct grid {
    const char **paths;
    size_t path_count;
    const char **values; /* by point, and then by path */
    variant *variants;
    const char **labels; /* by point: its values in one text */
    size_t point_count;
} grid;

/* Reads the model for each point. It lives in the inquiry's memory. */
bool grid_read(inquiry *owner, grid *result);

#endif
