/* Sorters, and what attaches at a position along a conveyor. */
#ifndef ROUSE_CONVEYOR_SORTERS_H
#define ROUSE_CONVEYOR_SORTERS_H

#include <rouse/conveyor.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* A belt that always runs at its speed. A link into it adds the induct "ID.start", and one out of it the divert
 * "ID.end". */
typedef struct conveyor_sorter_spec {
    const char *id;
    double length, speed;
    double gap;
    double cell; /* the pitch of its trays; 0 for a plain belt */
    bool loop;
    const conveyor_choice *overflow; /* sinks for loads that have no way round, or no tries left */
    int tries;                       /* 0: no limit */
    conveyor_placement at;
    conveyor_downtime_spec downtime;
} conveyor_sorter_spec;

typedef enum conveyor_tap_kind {
    CONVEYOR_SCANNER,
    CONVEYOR_DIVERT,
    CONVEYOR_INDUCT
} conveyor_tap_kind;

/* Something that acts on a sorter's loads as their front edge passes. At one position, they act in the order above. */
typedef struct conveyor_tap_spec {
    const char *id;
    conveyor_tap_kind kind;
    const char *along; /* the sorter, which must have been added */
    double position;
    rouse_distribution time;         /* of an induct: it holds each load at least this long */
    conveyor_downtime_spec downtime; /* of an induct */
    double no_read;                  /* of a scanner: the share of scans that fail */
    const char *no_read_to;          /* where such a load goes first; NULL: it rides on to the next scan */
} conveyor_tap_spec;

/* A beam across all lines of a belt or of rollers. */
typedef struct conveyor_eye_spec {
    const char *id;
    const char *along; /* must have been added */
    double position;
    double trips_after;        /* it trips once it has been covered this long, */
    double resets_after;       /* and resets once it has been clear this long */
    const char *const *closes; /* equipment that takes no load while it is tripped */
} conveyor_eye_spec;

int conveyor_add_sorter(conveyor_layout *layout, const conveyor_sorter_spec *spec);
int conveyor_add_tap(conveyor_layout *layout, const conveyor_tap_spec *spec);
int conveyor_add_eye(conveyor_layout *layout, const conveyor_eye_spec *spec);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
#endif
