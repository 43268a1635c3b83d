/* Which jobs of a batch are given out and finished. It hands the finished to `take` in order. */
#ifndef STUDY_LEDGER_H
#define STUDY_LEDGER_H

#include "study/runner/reply.h"
#include "study/runner/run_inputs.h"

/* What the batches of one runner gather. The zero value is ready for use. */
typedef struct ledger_totals {
    metric_names names;
    run_inputs inputs;
    uint64_t faults;     /* runs that faulted, livelocked or crashed */
    bool has_spare_runs; /* some that were saved have not been asked for */
} ledger_totals;

void ledger_totals_release(ledger_totals *self);

typedef struct ledger {
    const batch *work;
    ledger_totals *totals;
    rouse_problem *problem;
    uint64_t total, taken, finished;
    uint64_t first_free; /* no job before it waits to be given out */
    size_t held_size;    /* of the finished that wait for an earlier one */
    bool is_over;        /* `take` has had enough, or there is a problem */
    struct ledger_slot *slots;
} ledger;

bool ledger_open(ledger *self, const batch *work, ledger_totals *totals, rouse_problem *problem);
void ledger_close(ledger *self);

/* Gives out up to `most` jobs; none while too many wait for an earlier one. */
order ledger_give_out(ledger *self, uint64_t most);

/* Their process died. Each is given out again alone, which finds the one at fault. */
void ledger_take_back(ledger *self, order jobs);

void ledger_enter(ledger *self, const char *reply, size_t size);

/* Enters a saved reply, but not its runs that the system failed or that were refused: they are tried again. */
void ledger_restore(ledger *self, const char *reply, size_t size);

static inline bool ledger_is_complete(const ledger *self)
{
    return self->is_over || self->taken == self->total;
}

#endif
