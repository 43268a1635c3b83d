/* How many runs `study` and `compare` make, and the options that they share. */
#ifndef STUDY_STOPPING_RULE_H
#define STUDY_STOPPING_RULE_H

#include "study/metrics.h"

typedef struct stopping_rule {
    uint64_t most;
    double precision; /* the half width that is wanted, as a share; 0 to make the most */
} stopping_rule;

/* Reads --runs and --precision. */
bool stopping_rule_read(const inquiry *owner, stopping_rule *rule);

/* Whether the half widths of `spread` are within the precision of the means of `size`: for every --metric, or else for
 * the first of the kind's main ones. */
bool stopping_rule_is_met(const stopping_rule *rule, const metric_list *metrics, const sample_row *spread,
                          const sample_row *size);

/* Notes that one run gives no interval, or that the most runs did not reach the precision. */
void stopping_rule_explain(const stopping_rule *rule, inquiry *owner, uint64_t runs, bool ran_out);

// clang-format off
#define REPLICATION_OPTIONS \
    {"runs", "N", "replications (default: 10); with --precision, the most (default: 10,000)"}, \
    {"precision", "SHARE", "run until the intervals are this narrow beside the means, as in 2%"}, \
    {"warmup", "TIME", "count the figures from this long after the start"}, \
    {"metric", "NAME", "show this metric, in which * stands for anything; may be repeated"}, \
    {"csv", "FILE", "write one row for each run; - is standard output"}, \
    JOURNAL_OPTIONS
// clang-format on

#endif
