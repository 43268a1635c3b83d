/* Memory in which a library puts what it makes for you, and which you give back all at once. */
#ifndef ROUSE_ARENA_H
#define ROUSE_ARENA_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

typedef struct arena rouse_arena;

/* NULL if memory is short. */
rouse_arena *rouse_arena_create(void);

/* `memory` may be NULL. */
void rouse_arena_destroy(rouse_arena *memory);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
#endif
