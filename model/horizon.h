/* Keeps a run going to its end when nothing is left to do, so that its figures cover all the time asked for.
 * A part leaves that to the whole. */
#ifndef MODEL_HORIZON_H
#define MODEL_HORIZON_H

#include <rouse/model.h>

void horizon_add(const rouse_run *run);

#endif
