/* A function on a stack of its own, which takes turns with its caller. */
#ifndef PILGRIM_COROUTINE_H
#define PILGRIM_COROUTINE_H

#include <stdbool.h>

typedef struct coroutine coroutine;

/* NULL if memory is short. */
coroutine *coroutine_create(void);
void coroutine_destroy(coroutine *self);

/* Each returns when the body yields or ends. Starting abandons any earlier body, and resuming one that has ended does
 * nothing. */
void coroutine_start(coroutine *self, void (*body)(void *data), void *data);
void coroutine_resume(coroutine *self);

bool coroutine_has_ended(const coroutine *self);

/* From the body. The second may also be called by a signal handler that has interrupted it. */
void coroutine_yield(coroutine *self);
__attribute__((noreturn)) void coroutine_end(coroutine *self);

#endif
