#include "study/runner/ledger.h"

#include <stdlib.h>
#include <string.h>

/* No job is given out further than this ahead of the next to be taken, or while the finished take this much memory. */
#define WINDOW (1 << 17)
#define MOST_HELD_SIZE ((size_t)512 << 20)

typedef struct ledger_slot {
    finished_run *run;
    bool is_given, is_suspect;
} ledger_slot;

static ledger_slot *slot_of(const ledger *self, uint64_t job)
{
    return &self->slots[job % WINDOW];
}

void ledger_totals_release(ledger_totals *self)
{
    metric_names_release(&self->names);
    run_inputs_release(&self->inputs);
}

bool ledger_open(ledger *self, const batch *work, ledger_totals *totals, rouse_problem *problem)
{
    *self = (ledger){work, totals, problem, .total = work->replication_count * work->variant_count};
    self->slots = calloc(self->total < WINDOW ? self->total + 1 : WINDOW, sizeof *self->slots);
    return self->slots || rouse_fail_no_memory(problem);
}

void ledger_close(ledger *self)
{
    for (uint64_t job = self->taken; self->slots && job < self->total && job < self->taken + WINDOW; job++)
        free(slot_of(self, job)->run);
    free(self->slots);
}

static bool is_free(const ledger *self, uint64_t job)
{
    return job < self->total && job < self->taken + WINDOW && !slot_of(self, job)->is_given;
}

order ledger_give_out(ledger *self, uint64_t most)
{
    if (self->first_free < self->taken)
        self->first_free = self->taken;
    while (self->first_free < self->total && self->first_free < self->taken + WINDOW &&
           !is_free(self, self->first_free))
        self->first_free++;

    order jobs = {self->first_free, 0};
    if (self->held_size > MOST_HELD_SIZE && jobs.first > self->taken)
        return jobs;
    while (jobs.count < most && is_free(self, jobs.first + jobs.count)) {
        ledger_slot *slot = slot_of(self, jobs.first + jobs.count++);
        slot->is_given = true;
        if (slot->is_suspect)
            break;
    }
    return jobs;
}

void ledger_take_back(ledger *self, order jobs)
{
    for (uint64_t job = jobs.first; job < jobs.first + jobs.count; job++)
        *slot_of(self, job) = (ledger_slot){.is_suspect = true};
    if (jobs.first < self->first_free)
        self->first_free = jobs.first;
}

static bool is_fault(const char *status)
{
    return strcmp(status, "fault") == 0 || strcmp(status, "livelock") == 0 || strcmp(status, "crash") == 0;
}

static void take_next(ledger *self, finished_run *run)
{
    const batch *work = self->work;
    run->record.variant = (size_t)(self->taken % work->variant_count);
    run->record.replication = work->first_replication + self->taken / work->variant_count;
    run->record.seed = runner_seed(work->seed, run->record.replication);
    if (run->blame == ROUSE_BAD_INPUT)
        rouse_refuse(self->problem, (rouse_place){0}, "%s", run->record.error);
    else if (run->blame == ROUSE_SYSTEM_FAILED)
        rouse_fail(self->problem, "%s", run->record.error);
    self->totals->faults += is_fault(run->record.status);
    self->is_over = run->blame != ROUSE_NO_PROBLEM ||
                    !run_inputs_check(&self->totals->inputs, run->inputs, self->problem) ||
                    !work->take(work->data, &run->record);

    *slot_of(self, self->taken++) = (ledger_slot){0};
    self->held_size -= run->size;
    free(run);
}

static bool receive(void *data, uint64_t job, finished_run *run)
{
    ledger *self = data;
    if (job < self->taken || job >= self->total || job - self->taken >= WINDOW || slot_of(self, job)->run) {
        free(run);
        return true;
    }
    *slot_of(self, job) = (ledger_slot){.run = run, .is_given = true};
    self->held_size += run->size;
    self->finished++;
    while (!ledger_is_complete(self) && slot_of(self, self->taken)->run)
        take_next(self, slot_of(self, self->taken)->run);
    return !self->is_over;
}

static bool receive_saved(void *data, uint64_t job, finished_run *run)
{
    ledger *self = data;
    self->totals->has_spare_runs |= job >= self->total;
    if (run->blame == ROUSE_NO_PROBLEM)
        return receive(data, job, run);
    free(run);
    return true;
}

static void read_reply(ledger *self, const char *reply, size_t size, run_receiver *receiver)
{
    reply_verdict verdict = reply_read(reply, size, &self->totals->names, receiver, self);
    if (verdict == REPLY_NO_MEMORY)
        rouse_fail_no_memory(self->problem);
    else if (verdict == REPLY_DAMAGED)
        rouse_fail(self->problem, "the record of a run is damaged; start anew");
    self->is_over |= verdict != REPLY_READ;
}

void ledger_enter(ledger *self, const char *reply, size_t size)
{
    read_reply(self, reply, size, receive);
}

void ledger_restore(ledger *self, const char *reply, size_t size)
{
    read_reply(self, reply, size, receive_saved);
}
