/* One run of a Pilgrim model as a part of a larger one: the kind's functions of these names. */
#ifndef PILGRIM_PARTS_H
#define PILGRIM_PARTS_H

#include <rouse/model.h>

void parts_build(rouse_run *run);
const char *parts_status(const rouse_run *run);
void parts_end_warmup(rouse_run *run);
json_t *parts_measure(rouse_run *run, rouse_summary *summary);
void parts_free_run(rouse_run *run);

#endif
