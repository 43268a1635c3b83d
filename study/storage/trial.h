/* What `fill` and `drain` share: replications of a layout that is turned to their purpose. */
#ifndef STUDY_STORAGE_TRIAL_H
#define STUDY_STORAGE_TRIAL_H

#include "study/metrics.h"
#include "study/mishaps.h"

#include <rouse/conveyor_variants.h>

#define MOST_TRIAL_VARIANTS 2

typedef struct trial {
    inquiry *inquiry;
    variant variants[MOST_TRIAL_VARIANTS];
    size_t variant_count;
    uint64_t seed;
    batch_ending ending;
    metric_list metrics;
    sample_row samples[MOST_TRIAL_VARIANTS]; /* of the runs that ended well */
    mishaps mishaps[MOST_TRIAL_VARIANTS];
    const char *first_cause; /* that stopped a run, for a person */
} trial;

/* Reads the first variant. */
bool trial_read(trial *self, inquiry *owner, conveyor_purpose purpose);

bool trial_replicate(trial *self);

const sample *trial_sample(const trial *self, size_t side, const char *name);

/* A count with its interval and its lowest, or a time with its interval and its longest. */
void trial_show_count(const trial *self, const char *label, const sample *count);
void trial_show_time(const trial *self, const char *label, const sample *time);

/* Names the equipment with the highest `use` as the limit, and lists the next. False if memory is short. */
bool trial_show_limit(const trial *self, json_t *results);

/* Adds a mean under `key`, and its spread under that key in `spread`. False if memory is short. */
bool trial_add_result(json_t *results, const char *key, const sample *own);

/* Tells of the runs that stopped early. Takes over `results`, which is NULL if memory was short. */
bool trial_conclude(trial *self, const char *what, json_t *results);

void trial_release(trial *self);

// clang-format off
#define TRIAL_OPTIONS {"runs", "N", "replications (default: 100)"}, JOURNAL_OPTIONS
// clang-format on

#endif
