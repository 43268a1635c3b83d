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
        bool is_chosen;  /* by --metric, or else among the kind's main ones, or a warning that a run has given */
        bool is_warning; /* among the kind's `warning_metrics`, and no --metric is given */
    } * columns;
    size_t count, capacity;
    int *by_metric; /* the column, counted from 1 */
    size_t metric_capacity;
} metric_list;

/* The column of a metric, which is added if it is new. -1 after a problem. */
int metric_column(metric_list *self, int metric);

/* The same, for a metric that has that value in a run. */
int metric_observe(metric_list *self, int metric, double value);

/* Refuses a --metric that matches none. Call it once a run has ended well. */
bool metrics_check_choice(const metric_list *self);

/* The names of the chosen ones, as a new array; or NULL. */
json_t *metrics_chosen_json(const metric_list *self);

/* Whether a study waits for its precision: it is a --metric, or else the first of the kind's main ones. */
bool metric_decides(const metric_list *metrics, size_t column);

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

#endif
