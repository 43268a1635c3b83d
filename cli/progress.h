/* A progress bar on standard error, for a run that takes a while in a terminal. */
#ifndef CLI_PROGRESS_H
#define CLI_PROGRESS_H

#include <rouse/model.h>

typedef struct progress {
    const rouse_kind *kind;
    double begin, until;       /* of the model; `until` may be INFINITY */
    double started, next_draw; /* seconds of wall time */
    bool wanted, drawn;
    uint64_t done; /* runs */
} progress;

progress progress_begin(const rouse_kind *kind, double begin, double until);

/* `time` is as a run_plan's `watch` gets it. */
void progress_update(progress *bar, double time);

/* For a bar that was begun with no kind. It starts anew when `done` falls. */
void progress_count(progress *bar, uint64_t done, uint64_t total);

/* Leaves the line empty. */
void progress_end(progress *bar);

#endif
