#include "study/jams/tally.h"

#include "base/array.h"
#include "model/json_building.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define SECONDS_PER_HOUR 3600
#define WORK_OF_A_LIVELOCK 1e6
#define LOADS_THAT_DOUBLE_THE_WORK 50

void tally_prepare(batch *work)
{
    static const char *const wanted[] = {"delivered", "in_system", "waiting", "lost", "transfers", "jam", NULL};
    work->only = wanted;
    work->detail = "jam";
    work->is_shared = true;
}

static int compare_rotations(const json_t *ids, size_t first, size_t second)
{
    size_t count = json_array_size(ids);
    int order = 0;
    for (size_t i = 0; order == 0 && i < count; i++)
        order = strcmp(json_string_value(json_array_get(ids, (first + i) % count)),
                       json_string_value(json_array_get(ids, (second + i) % count)));
    return order;
}

static json_t *least_rotation(const json_t *ids)
{
    size_t count = json_array_size(ids);
    size_t least = 0;
    for (size_t i = 1; i < count; i++)
        if (compare_rotations(ids, i, least) < 0)
            least = i;

    json_t *rotated = json_array();
    for (size_t i = 0; i < count; i++)
        rotated = with(rotated, NULL, json_incref(json_array_get(ids, (least + i) % count)));
    return rotated;
}

static jam_cycle *find_cycle(jam_tally *self, json_t *ids)
{
    for (size_t i = 0; i < self->cycle_count; i++)
        if (json_equal(self->cycles[i].ids, ids))
            return &self->cycles[i];

    if (!ARRAY_RESERVE(self->cycles, self->cycle_capacity, self->cycle_count + 1))
        return NULL;
    self->cycles[self->cycle_count] =
        (jam_cycle){.ids = json_incref(ids), .time = INFINITY, .order = self->cycle_count};
    return &self->cycles[self->cycle_count++];
}

static bool add_jam(jam_tally *self, const run_record *record)
{
    json_t *jam = json_loads(record->detail, 0, NULL);
    json_t *ids = jam ? least_rotation(json_object_get(jam, "cycle")) : NULL;
    double time = json_number_value(json_object_get(jam, "time"));
    jam_cycle *cycle = ids ? find_cycle(self, ids) : NULL;
    json_decref(ids);
    json_decref(jam);
    if (!cycle || !ARRAY_RESERVE(self->times, self->time_capacity, self->time.count + 1))
        return false;

    self->times[self->time.count] = time;
    sample_add(&self->time, time);
    cycle->count++;
    if (time < cycle->time) {
        cycle->time = time;
        cycle->seed = record->seed;
    }
    return true;
}

static double undelivered_of(const runner *owner, const run_record *record)
{
    return runner_value(owner, record, "in_system") + runner_value(owner, record, "waiting") +
           runner_value(owner, record, "lost");
}

/* Each arrival and transfer counts, and the more in a full plant, where whole queues move up. */
static double work_of(const runner *owner, const run_record *record)
{
    if (strcmp(record->status, "livelock") == 0)
        return WORK_OF_A_LIVELOCK;
    double moves = runner_value(owner, record, "delivered") + undelivered_of(owner, record) +
                   runner_value(owner, record, "transfers");
    double work = moves * (1 + runner_value(owner, record, "in_system") / LOADS_THAT_DOUBLE_THE_WORK);
    return isnan(work) ? 0 : work; /* a crash leaves no counts */
}

bool tally_add_run(jam_tally *self, const runner *owner, const run_record *record)
{
    self->work += work_of(owner, record);
    bool has_jammed = strcmp(record->status, "jam") == 0;
    if (!has_jammed && !ended_well(record))
        return mishaps_note(&self->failures, record);

    self->judged++;
    self->seconds += record->end_time;
    self->delivered += runner_value(owner, record, "delivered");
    self->undelivered += undelivered_of(owner, record);
    return mishaps_note(&self->failures, &(run_record){.status = "ok"}) && (!has_jammed || add_jam(self, record));
}

static int by_frequency(const void *first, const void *second)
{
    const jam_cycle *a = first;
    const jam_cycle *b = second;
    if (a->count != b->count)
        return a->count > b->count ? -1 : 1;
    return (a->order > b->order) - (a->order < b->order);
}

static int by_time(const void *first, const void *second)
{
    double a = *(const double *)first;
    double b = *(const double *)second;
    return (a > b) - (a < b);
}

void tally_rank(jam_tally *self)
{
    if (self->time.count == 0)
        return;
    qsort(self->cycles, self->cycle_count, sizeof *self->cycles, by_frequency);
    qsort(self->times, self->time.count, sizeof *self->times, by_time);
}

double tally_probability(const jam_tally *self)
{
    return self->judged > 0 ? (double)self->time.count / (double)self->judged : NAN;
}

double tally_median_time(const jam_tally *self)
{
    uint64_t count = self->time.count;
    return count > 0 ? (self->times[(count - 1) / 2] + self->times[count / 2]) / 2 : NAN;
}

double tally_throughput_per_hour(const jam_tally *self)
{
    return self->seconds > 0 ? SECONDS_PER_HOUR * self->delivered / self->seconds : NAN;
}

double tally_share_delivered(const jam_tally *self)
{
    double arrived = self->delivered + self->undelivered;
    return arrived > 0 ? self->delivered / arrived : NAN;
}

share_interval tally_interval(const jam_tally *self)
{
    return wilson_interval(self->time.count, self->judged);
}

void tally_release(jam_tally *self)
{
    for (size_t i = 0; i < self->cycle_count; i++)
        json_decref(self->cycles[i].ids);
    free(self->cycles);
    free(self->times);
    mishaps_release(&self->failures);
    *self = (jam_tally){0};
}
