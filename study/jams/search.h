/* The search for the fewest conveyors that stop a layout from jamming. */
#ifndef STUDY_JAMS_SEARCH_H
#define STUDY_JAMS_SEARCH_H

#include "study/jams/tally.h"

#define MOST_ADDED 6

typedef struct added_conveyor {
    const char *id, *place, *like;
    double length;
} added_conveyor;

/* Its text is in the inquiry's memory. */
typedef struct changed_layout {
    const char *text;
    added_conveyor added[MOST_ADDED];
    size_t added_count;
    jam_tally tally;
} changed_layout;

typedef struct fix_search {
    inquiry *inquiry;
    const variant *original;
    const jam_tally *before; /* ranked */
    const char *text;        /* of the original */
    uint64_t seed, runs;     /* of each trial, and of each proof */
    uint64_t budget;         /* in runs; 0 for as many as make a fixed amount of work */

    uint64_t tried, failing, starving; /* layouts */
    uint64_t proofs, runs_made;
    double work;
    bool is_cut_short;    /* by the budget, with layouts left to try */
    bool has_unproved;    /* the default budget ended the runs of a layout that had not jammed */
    changed_layout fixed; /* without text if none was found. Its tally is the proof, which the caller releases */
} fix_search;

/* Once the budget is spent it begins no further layout, and goes on with one only while that may yet be the fix.
 * The default budget bounds that too. */
batch_ending search_for_fix(fix_search *self);

#endif
