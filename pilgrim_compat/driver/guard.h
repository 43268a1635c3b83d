/* Runs a model's own code so that, however it ends, its results can still be gathered. There is one in a process. */
#ifndef PILGRIM_GUARD_H
#define PILGRIM_GUARD_H

#include <stdint.h>

typedef enum guard_event {
    GUARD_EXITED,  /* the detail is the status given to exit() */
    GUARD_CRASHED, /* the detail is the signal */
    GUARD_LOOPING,
    GUARD_OVERDUE /* it was asked to stop, and has not */
} guard_event;

typedef struct guard {
    /* The code is looping if this is not 0, and stays the same for `patience` seconds of processor time. */
    uint64_t (*pulse)(void);
    double patience;

    /* Called once, perhaps in a signal handler on a stack of its own, and ends the process. If it crashes too, the
     * process dies. */
    void (*conclude)(guard_event event, int detail);
} guard;

/* Whatever is registered with atexit() after the first call runs before `conclude`. */
void guard_watch_exit(void);

/* `terms` is borrowed. It includes guard_watch_exit(). */
void guard_raise(const guard *terms);

/* Instead, for code that shares its process: watches for crashes and loops until as many calls of the second. Here
 * `conclude` may be called any number of times, and jumps out of the handler. If it returns, the event is not the
 * code's, and a crash goes to the handler that the process had before. */
void guard_share(const guard *terms);
void guard_unshare(void);

#endif
