#include "study/runner/runner.h"

#include "study/runner/cluster.h"
#include "study/runner/journal.h"
#include "study/runner/launcher.h"
#include "study/runner/ledger.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

/* Orders grow until they take about this long, so that short runs share the cost of a message. */
#define ORDER_NANOSECONDS 10000000
#define MOST_JOBS_OF_AN_ORDER 512
#define WATCH_MILLISECONDS 100
#define SEED_RANGE UINT64_C(1000000000000000)

struct runner {
    runner_settings settings;
    rouse_problem *problem;
    cluster *cluster; /* NULL unless there are several ranks */
    cluster *joined;
    journal journal;
    ledger_totals totals;
    uint32_t batch_number;
    bool has_agreed_to_fail; /* all ranks know of the problem */
};

typedef struct assignment {
    order jobs; /* none while the member is free */
    uint64_t size, given_at;
} assignment;

typedef struct shared_head {
    uint64_t size, is_saved;
} shared_head;

typedef struct leading {
    runner *runner;
    ledger ledger;
    crew *crew;
    assignment *assignments;
    bytes *shared; /* gets every reply after its head, unless it is NULL */
} leading;

uint64_t runner_seed(uint64_t seed, uint64_t replication)
{
    devs_random parent = devs_random_from(seed);
    devs_random child = devs_random_child(&parent, replication);
    return devs_random_bits(&child) % SEED_RANGE;
}

runner *runner_create(const runner_settings *settings, rouse_problem *problem)
{
    runner *self = calloc(1, sizeof *self);
    if (!self) {
        rouse_fail_no_memory(problem);
        return NULL;
    }
    self->settings = *settings;
    self->problem = problem;
    self->joined = settings->uses_mpi ? cluster_join(problem) : NULL;
    self->cluster = self->joined && self->joined->size > 1 ? self->joined : NULL;
    if (self->cluster || (problem->blame == ROUSE_NO_PROBLEM && launcher_check_alone(settings->uses_mpi, problem)))
        return self;
    runner_destroy(self);
    return NULL;
}

void runner_destroy(runner *self)
{
    if (!self)
        return;
    journal_close(&self->journal);
    ledger_totals_release(&self->totals);
    if (self->joined)
        self->joined->leave(self->joined,
                            self->cluster && self->problem->blame != ROUSE_NO_PROBLEM && !self->has_agreed_to_fail);
    free(self);
}

bool runner_is_leader(const runner *self)
{
    return !self->cluster || self->cluster->rank == 0;
}

bool runner_agree(runner *self, bool value)
{
    if (!self->cluster)
        return value;
    bytes shared = {0};
    bytes_add(&shared, &value, sizeof value);
    self->cluster->share(self->cluster, &shared);
    memcpy(&value, shared.data, sizeof value);
    free(shared.data);
    self->has_agreed_to_fail = !value && self->problem->blame != ROUSE_NO_PROBLEM;
    return value;
}

bool runner_check_identity(runner *self, const char *identity)
{
    if (!self->cluster)
        return true;
    bytes shared = {0};
    bytes_add(&shared, identity, strlen(identity) + 1);
    self->cluster->share(self->cluster, &shared);
    bool is_same = shared.size == strlen(identity) + 1 && memcmp(shared.data, identity, shared.size) == 0;
    free(shared.data);
    return is_same ||
           rouse_refuse(self->problem, (rouse_place){0},
                        "this rank has another model, other options or another program than rank 0; give all the same");
}

bool runner_keep_journal(runner *self, const char *path, const run_identity *identity, bool resumes)
{
    return runner_agree(self, !runner_is_leader(self) ||
                                  journal_open(&self->journal, path, identity, resumes, self->problem));
}

bool runner_has_spare_runs(const runner *self)
{
    return self->totals.has_spare_runs || journal_has_more(&self->journal);
}

bool runner_qualify(const runner *self, outcome *result)
{
    if (self->journal.fit == JOURNAL_OTHER_ENGINE)
        rouse_add_note(&result->summary, "These runs are shown as another version of the program saved them.");
    if (self->journal.fit == JOURNAL_UNCHECKED)
        rouse_add_note(&result->summary, "These runs are shown as version 0.1.0 saved them. Its journal cannot show "
                                         "whether the model and the options are still those of that study.");
    if (self->totals.faults > 0 && result->ending == RUN_DONE) {
        result->ending = RUN_STOPPED;
        result->status = "fault";
    }
    for (const used_file *file = self->totals.inputs.files; file; file = file->next) {
        if (!outcome_use_file(result, file->path, false))
            return false;
    }
    return true;
}

const char *runner_metric_name(const runner *self, int metric)
{
    return self->totals.names.names[metric];
}

double runner_value(const runner *self, const run_record *record, const char *name)
{
    int metric = name_map_find(&self->totals.names.numbers, name);
    for (size_t i = 0; i < record->value_count; i++) {
        if (record->values[i].metric == metric)
            return record->values[i].value;
    }
    return NAN;
}

/* ---- Leading a batch ---- */

static void keep_for_sharing(leading *self, const char *reply, size_t size, bool is_saved)
{
    if (self->shared) {
        bytes_add(self->shared, &(shared_head){size, is_saved}, sizeof(shared_head));
        bytes_add(self->shared, reply, size);
    }
}

static void enter(leading *self, const char *reply, size_t size)
{
    keep_for_sharing(self, reply, size, false);
    ledger_enter(&self->ledger, reply, size);
}

static void restore_saved(leading *self)
{
    runner *owner = self->runner;
    const bytes *saved;
    while (!ledger_is_complete(&self->ledger) && (saved = journal_next(&owner->journal, owner->batch_number))) {
        keep_for_sharing(self, saved->data, saved->size, true);
        ledger_restore(&self->ledger, saved->data, saved->size);
    }
    owner->totals.has_spare_runs |= self->ledger.is_over && owner->journal.is_reading;
}

static bool enter_loss(leading *self, uint64_t job, const char *status, const char *cause)
{
    bytes reply = {0};
    reply_loss(job, status, cause, &reply);
    if (!reply.no_memory)
        enter(self, reply.data, reply.size);
    free(reply.data);
    return !reply.no_memory || rouse_fail_no_memory(self->runner->problem);
}

/* No run may join those of a sealed journal. One that is missing among them must not hide those that follow it. */
static void make_do_with_saved(leading *self)
{
    const ledger *own = &self->ledger;
    const journal *saved = &self->runner->journal;
    while (!ledger_is_complete(own) && own->finished > own->taken) {
        if (!enter_loss(self, own->taken, "unsaved", "it had crashed, or was under way when the study stopped"))
            return;
    }
    if (ledger_is_complete(own))
        return;
    uint64_t runs = own->taken / own->work->variant_count;
    char remedy[64] = "";
    if (runs > 0 && self->runner->batch_number == 1)
        snprintf(remedy, sizeof remedy, "give --runs %" PRIu64 " to see them, or ", runs);
    rouse_refuse(self->runner->problem, (rouse_place){.file = saved->path}, "%s, so no runs can be added; %sstart anew",
                 saved->fit == JOURNAL_SAME ? "this file may not be written"
                                            : "these runs were saved by another version of the program",
                 remedy);
}

static bool save_and_enter(leading *self, const char *reply, size_t size)
{
    runner *owner = self->runner;
    if (journal_add(&owner->journal, owner->batch_number, reply, size, owner->problem))
        enter(self, reply, size);
    return owner->problem->blame == ROUSE_NO_PROBLEM;
}

static bool give_orders(leading *self)
{
    for (int member = 0; member < self->crew->size; member++) {
        assignment *own = &self->assignments[member];
        if (own->jobs.count > 0)
            continue;
        uint64_t fair = (self->ledger.total - self->ledger.finished) / (2 * (uint64_t)self->crew->size) + 1;
        own->size = own->size == 0 ? 1 : own->size < fair ? own->size : fair;
        own->jobs = ledger_give_out(&self->ledger, own->size);
        own->given_at = uv_hrtime();
        if (own->jobs.count == 0)
            break;
        if (!self->crew->give(self->crew, member, own->jobs))
            return false;
    }
    return true;
}

/* A run that was lost with its process is not saved, so that a resumed study tries it again. */
static bool take_death(leading *self, order jobs, const char *cause)
{
    if (jobs.count != 1) {
        ledger_take_back(&self->ledger, jobs);
        return true;
    }
    return enter_loss(self, jobs.first, "crash", cause);
}

static bool take_news(leading *self, const news *latest)
{
    if (latest->kind == NEWS_NONE || latest->kind == NEWS_PROBLEM)
        return latest->kind == NEWS_NONE;
    assignment *own = &self->assignments[latest->member];
    order jobs = own->jobs;
    own->jobs.count = 0;
    if (latest->kind == NEWS_DEATH)
        return jobs.count == 0 || take_death(self, jobs, latest->data);

    uint64_t fitting = ORDER_NANOSECONDS * jobs.count / (uv_hrtime() - own->given_at + 1);
    own->size = fitting < 2 * own->size ? fitting : 2 * own->size;
    own->size = own->size < MOST_JOBS_OF_AN_ORDER ? own->size : MOST_JOBS_OF_AN_ORDER;
    return save_and_enter(self, latest->data, latest->size);
}

static batch_ending direct(leading *self)
{
    runner *owner = self->runner;
    const runner_settings *settings = &owner->settings;
    restore_saved(self);
    if (journal_is_sealed(&owner->journal))
        make_do_with_saved(self);
    while (!ledger_is_complete(&self->ledger) && owner->problem->blame == ROUSE_NO_PROBLEM) {
        if (settings->watch && !settings->watch(settings->data, self->ledger.finished, self->ledger.total))
            return owner->problem->blame == ROUSE_NO_PROBLEM ? BATCH_INTERRUPTED : BATCH_FAILED;
        if (!give_orders(self))
            break;
        news latest = self->crew->wait(self->crew, WATCH_MILLISECONDS);
        if (!take_news(self, &latest))
            break;
    }
    return owner->problem->blame == ROUSE_NO_PROBLEM ? BATCH_DONE : BATCH_FAILED;
}

static batch_ending lead(runner *self, const batch *work, bytes *shared)
{
    int jobs = self->settings.jobs > 0 ? self->settings.jobs : workers_available();
    leading state = {self, .shared = shared};
    state.crew = self->cluster ? self->cluster->hire(self->cluster) : workers_hire(work, jobs, self->problem);
    if (!state.crew)
        return BATCH_FAILED;

    batch_ending ending = BATCH_FAILED;
    state.assignments = calloc((size_t)state.crew->size, sizeof *state.assignments);
    if (!state.assignments)
        rouse_fail_no_memory(self->problem);
    else if (ledger_open(&state.ledger, work, &self->totals, self->problem))
        ending = direct(&state);
    state.crew->dismiss(state.crew);
    ledger_close(&state.ledger);
    free(state.assignments);
    return ending;
}

/* ---- Following one ---- */

static void take_shared(runner *self, const batch *work, const char *next, const char *end)
{
    ledger own;
    if (!ledger_open(&own, work, &self->totals, self->problem))
        return;
    while (next < end && !own.is_over) {
        shared_head head;
        memcpy(&head, next, sizeof head);
        next += sizeof head;
        if (head.is_saved)
            ledger_restore(&own, next, head.size);
        else
            ledger_enter(&own, next, head.size);
        next += head.size;
    }
    ledger_close(&own);
}

batch_ending runner_run(runner *self, const batch *work)
{
    self->batch_number++;
    if (!self->cluster)
        return lead(self, work, NULL);

    bytes shared = {0};
    batch_ending ending = BATCH_DONE;
    if (runner_is_leader(self))
        ending = lead(self, work, work->is_shared ? &shared : NULL);
    else
        self->cluster->serve(self->cluster, work);

    bytes_add(&shared, &ending, sizeof ending);
    self->cluster->share(self->cluster, &shared);
    const char *end = shared.data + shared.size - sizeof ending;
    memcpy(&ending, end, sizeof ending);
    if (!runner_is_leader(self) && work->is_shared && ending != BATCH_FAILED)
        take_shared(self, work, shared.data, end);
    self->has_agreed_to_fail = ending == BATCH_FAILED;
    free(shared.data);
    return ending;
}
