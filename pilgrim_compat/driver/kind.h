/* Pilgrim as a kind of model. */
#ifndef PILGRIM_KIND_H
#define PILGRIM_KIND_H

#include <rouse/model.h>

/* Compiles a .c or .cpp file. The executable has to export its symbols that begin with `pilgrim_`. */
extern const rouse_kind pilgrim_kind;

/* For the one model that is linked into this program. */
rouse_kind pilgrim_linked_kind(int (*entry)(void));

#endif
