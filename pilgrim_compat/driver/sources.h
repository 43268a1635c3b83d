/* A model and its own headers, as the compiler is to see them: in UTF-8, and including each other by staged names. */
#ifndef PILGRIM_SOURCES_H
#define PILGRIM_SOURCES_H

#include "base/arena.h"
#include "pilgrim_compat/driver/embedded.h"

#include <rouse/input.h>
#include <sys/types.h>

/* Begins the user's paths in #line. A compiler cannot open such a file, so it counts columns in the staged bytes. */
#define USER_FILE_MARK "user:"

#define MOST_SOURCES 256

typedef struct source {
    const char *path; /* as the user would write it */
    const char *text; /* as it was read */
    staged_file staged;
    dev_t device;
    ino_t inode;
} source;

typedef struct sources {
    source items[MOST_SOURCES]; /* the model comes first */
    size_t count;
    staged_file prelude; /* which stands for Pilgrim.h */
    const char *folder;  /* of the model */
    bool is_cpp;
} sources;

/* NULL after a problem. All of it is in `memory`. */
const sources *sources_read(const char *path, const char *encoding, arena *memory, rouse_problem *problem);

#endif
