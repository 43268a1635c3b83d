/* What `jams` has found, as a summary and as JSON. */
#ifndef STUDY_JAMS_FINDINGS_H
#define STUDY_JAMS_FINDINGS_H

#include "study/jams/search.h"

typedef struct jam_study {
    inquiry *inquiry;
    variant subject;
    jam_tally tally;
    const char *fix_path; /* or NULL */
    fix_search search;
} jam_study;

/* Concludes the inquiry. */
bool jams_report(const jam_study *self, batch_ending ending, uint64_t seed);

#endif
