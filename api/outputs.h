/* The files that a run or an experiment writes. Each is written whole or not at all: it is drafted beside its place,
 * and takes that place only once every output is complete. Devices, pipes and standard output are written directly. */
#ifndef API_OUTPUTS_H
#define API_OUTPUTS_H

#include "model/run.h"
#include <sys/stat.h>

typedef struct output {
    const char *path;   /* as given; "-" is standard output, and NULL is no output */
    const char *remedy; /* if it may not be written where it is; may be NULL */
    bool comes_late;    /* it is only checked; if there is one, it is among the outcome's late files */
    FILE *file;
    bool is_standard;
    bool exists;
    struct stat status;   /* if it exists */
    const char *target;   /* of a regular file: its path, with links resolved */
    char *volatile draft; /* while there is one; a signal handler may read it */
} output;

typedef struct outputs {
    output *items;
    size_t count;
} outputs;

/* Opens them all, unless one would replace another or one of `inputs`, which ends with NULL. */
bool outputs_open(outputs *all, const char *const *inputs, arena *memory, rouse_problem *problem);

bool outputs_use_standard(const outputs *all);

/* Whether every write so far has succeeded. */
bool outputs_are_sound(const outputs *all, rouse_problem *problem);

/* Adds the outcome's late files, writes its document to `json` unless that is NULL, and puts all in place. */
bool outputs_finish(outputs *all, FILE *json, const outcome *result, const char *const *inputs, arena *memory,
                    rouse_problem *problem);

/* Closes whatever is still open, and removes the drafts. It follows every outputs_open(). */
void outputs_discard(outputs *all);

/* Removes the drafts alone, and is safe in a signal handler. */
void outputs_remove_drafts(const outputs *all);

/* Flushes a stream, and records the cause if any write to it has failed. */
bool stream_flush(FILE *file, const char *name, rouse_problem *problem);

#endif
