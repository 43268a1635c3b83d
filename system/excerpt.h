/* A part's own summary within the system's. */
#ifndef SYSTEM_EXCERPT_H
#define SYSTEM_EXCERPT_H

#include "model/summary.h"

#include <rouse/model.h>

/* Copies the figures and the notes under the part's name, and if `is_whole` the tables too. Then it frees `own`. */
void excerpt_add(rouse_summary *summary, const rouse_part *part, rouse_summary *own, bool is_whole);

#endif
