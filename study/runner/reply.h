/* The runs of one order as bytes, which go from a worker to the leader, and from there into the journal.
 *
 * A reply stands alone. Numbers are as this machine holds them. It is its `order`, and for each run a `run_head`,
 * the run's status, error and detail, the list of its inputs if it has any, the names of its metrics unless they are
 * those of the run before, and its values. Each text ends with a zero byte.
 */
#ifndef STUDY_REPLY_H
#define STUDY_REPLY_H

#include "base/name_map.h"
#include "study/runner/bytes.h"
#include "study/runner/runner.h"

/* The jobs of a batch are numbered in the order of taking. */
typedef struct order {
    uint64_t first, count;
} order;

typedef struct metric_names {
    name_map numbers;
    const char **names;
    size_t count, capacity;
    arena memory;
} metric_names;

void metric_names_release(metric_names *self);

/* Runs the order's jobs, and adds their reply. */
void reply_work(const batch *work, order jobs, bytes *reply);

/* The reply for one job that has no results, as when its process died. */
void reply_loss(uint64_t job, const char *status, const char *cause, bytes *reply);

/* A run that has been read, in one block to free(). Its variant, replication and seed are not filled in. */
typedef struct finished_run {
    run_record record;
    rouse_blame blame;  /* if the run was refused, and `error` then says why */
    const char *inputs; /* as run_inputs_list() gives them */
    size_t size;
    metric_value values[];
} finished_run;

/* Takes over the run. False ends the reading. */
typedef bool run_receiver(void *data, uint64_t job, finished_run *run);

typedef enum reply_verdict {
    REPLY_READ,
    REPLY_DAMAGED,
    REPLY_NO_MEMORY
} reply_verdict;

reply_verdict reply_read(const char *data, size_t size, metric_names *names, run_receiver *receive, void *receiver);

#endif
