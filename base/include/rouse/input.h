/* Reading what users write, and telling them where it is wrong and what to do. */
#ifndef ROUSE_INPUT_H
#define ROUSE_INPUT_H

#include <rouse/devs.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* Lines and columns count characters from 1. Line 0 stands for the whole file, and no file for the command line. */
typedef struct rouse_place {
    const char *file;
    int line, column;
} rouse_place;

typedef enum rouse_blame {
    ROUSE_NO_PROBLEM,
    ROUSE_BAD_INPUT,
    ROUSE_SYSTEM_FAILED
} rouse_blame;

/* The first thing that went wrong; later ones are dropped. The zero value is no problem. */
typedef struct rouse_problem {
    rouse_blame blame;
    bool placed;        /* the message begins with `file:line:column: ` or `file: ` */
    char message[2048]; /* printable UTF-8: one line, or one for each of a compiler's errors */
    bool no_memory;     /* the system failed for want of it */

    /* A builder knows no files, so it tells what it was given that is at fault. */
    uint64_t origin; /* of a spec that has one */
    int part;        /* otherwise the sort of spec, such as a conveyor_part, */
    int index;       /* its number among those, in the order of adding, */
    const char *key; /* and its member, as a YAML key, or NULL */
} rouse_problem;

/* Each records a problem and returns false. A refusal says what is wrong, and what to do. */
bool rouse_refuse(rouse_problem *problem, rouse_place place, const char *format, ...) DEVS_PRINTF(3, 4);
bool rouse_fail(rouse_problem *problem, const char *format, ...) DEVS_PRINTF(2, 3);
bool rouse_fail_no_memory(rouse_problem *problem);

/* A value as the user wrote it. */
typedef struct rouse_field {
    const char *name;
    const char *text;
    rouse_place place;
    rouse_problem *problem;
} rouse_field;

/* Refuses it as `NAME is 'TEXT': ...`. */
bool rouse_refuse_field(const rouse_field *field, const char *format, ...) DEVS_PRINTF(2, 3);

typedef enum rouse_dimension {
    ROUSE_NUMBER, /* has no unit, but may be a percentage */
    ROUSE_TIME,
    ROUSE_LENGTH,
    ROUSE_SPEED,
    ROUSE_ACCELERATION,
    ROUSE_ANGLE
} rouse_dimension;

/* Reads a finite number with its unit, such as `18 m/min`, in metres, seconds and radians. */
bool rouse_read_quantity(const rouse_field *field, rouse_dimension dimension, double *value);

/* Reads a whole number from `low` to `high`. */
bool rouse_read_whole(const rouse_field *field, int64_t low, int64_t high, int64_t *value);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
#endif
