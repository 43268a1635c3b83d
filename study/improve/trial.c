#include "study/improve/trial.h"

#include "study/mishaps.h"

#include <math.h>

/* What each vehicle is charged at least for a run that stops early, whose totals would otherwise look good. */
#define STOPPED_RUN_SECONDS 3600

typedef struct trial {
    const runner *runner;
    entrant *entrants;
    double first_seconds[2]; /* of the first two entrants, in this replication */
} trial;

bool trials_lack_memory(trials *self)
{
    self->ending = BATCH_FAILED;
    return rouse_fail_no_memory(self->inquiry->problem);
}

static bool take_run(void *data, const run_record *record)
{
    trial *self = data;
    entrant *own = &self->entrants[record->variant];
    double total =
        runner_value(self->runner, record, "total_time") + runner_value(self->runner, record, "total_depart_delay");
    double seconds = total / fmax(runner_value(self->runner, record, "loaded"), 1);
    if (!ended_well(record)) {
        own->stopped++;
        seconds = STOPPED_RUN_SECONDS + fmax(seconds, 0);
    }
    if (record->variant < 2)
        self->first_seconds[record->variant] = seconds;

    sample_add(&own->seconds, seconds);
    sample_add(&own->speed, runner_value(self->runner, record, "mean_speed_with_delay"));
    sample_add(&own->gain, self->first_seconds[0] - seconds);
    if (record->variant > 0)
        sample_add(&own->gain_on_second, self->first_seconds[1] - seconds);
    return true;
}

static const variant *variants_of(const entrant *entrants, size_t count, arena *memory)
{
    variant *variants = arena_take(memory, count, sizeof *variants);
    for (size_t i = 0; variants && i < count; i++) {
        variants[i] = *entrants[i].network;
        variants[i].model = traffic_retimed_model(variants[i].model, entrants[i].signals, memory);
        if (!variants[i].model)
            return NULL;
    }
    return variants;
}

bool trials_run(trials *self, entrant *entrants, size_t count, uint64_t replications)
{
    static const char *const wanted[] = {"total_time", "total_depart_delay", "loaded", "mean_speed_with_delay", NULL};
    if (self->ending != BATCH_DONE)
        return false;

    arena memory = {0};
    trial state = {.runner = self->inquiry->runner, .entrants = entrants};
    batch work = {.variants = variants_of(entrants, count, &memory),
                  .variant_count = count,
                  .seed = self->seed,
                  .first_replication = self->next_replication,
                  .replication_count = replications,
                  .only = wanted,
                  .take = take_run,
                  .data = &state,
                  .is_shared = true};
    if (work.variants)
        self->ending = runner_run(self->inquiry->runner, &work);
    else
        trials_lack_memory(self);
    arena_release(&memory);

    self->next_replication += replications;
    self->runs += self->ending == BATCH_DONE ? count * replications : 0;
    return self->ending == BATCH_DONE;
}
