/* The metrics that an inquiry has met, in the order of the runs' results, and those that the user cares for. */
#ifndef STUDY_METRICS_H
#define STUDY_METRICS_H

#include "study/experiment.h"
#include "study/statistics.h"

/* A metric's place in it is its column. */
typedef struct metric_list {
    inquiry *inquiry;
    struct metric_column {
        const char *name;
        bool is_chosen; /* by --metric, or else among the kind's main ones */
    } * columns;
    size_t count, capacity;
    int *by_metric; /* the column, counted from 1 */
    size_t metric_capacity;
} metric_list;

/* The column of a metric, which is added if it is new. -1 after a problem. */
int metric_column(metric_list *self, int metric);

/* Refuses a --metric that matches none. Call it once a run has ended well. */
bool metrics_check_choice(const metric_list *self);

/* The names of the chosen ones, as a new array; or NULL. */
json_t *metrics_chosen_json(const metric_list *self);

void metrics_release(metric_list *self);

/* Samples by column. The zero value is empty. */
typedef struct sample_row {
    sample *items;
    size_t capacity;
} sample_row;

/* NULL if memory is short. */
sample *sample_at(sample_row *row, size_t column);

/* Observes each of the run's values. False after a problem. */
bool samples_add_run(sample_row *row, metric_list *metrics, const run_record *record);

/* An empty sample for a column that the row does not have. */
const sample *sample_of(const sample_row *row, size_t column);

/* How many runs to make. */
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
