/* `fill`: each replication runs once for the given time, and once until no more fits. */
#include "base/text.h"
#include "model/json_building.h"
#include "study/storage/storage.h"
#include "study/storage/trial.h"

enum {
    TIMED,
    UNTIL_FULL
};

static bool read_time(trial *self)
{
    const char *given = inquiry_option(self->inquiry, "for");
    rouse_field field = {"--for", given ? given : "1 h", .problem = self->inquiry->problem};
    self->variants[UNTIL_FULL] = self->variants[TIMED];
    self->variant_count = 2;
    return model_read_horizon(self->variants->model, true, &field, &self->variants[TIMED].until);
}

static const sample *time_of_step(const trial *self, int step)
{
    char name[32];
    snprintf(name, sizeof name, "curve.%d", step);
    return trial_sample(self, UNTIL_FULL, name);
}

static json_t *curve_of(const trial *self, const sample *capacity)
{
    json_t *curve = json_array();
    for (int step = 1; capacity->count > 0 && step <= CONVEYOR_FILL_CURVE_STEPS; step++)
        curve = with(curve, NULL,
                     json_pack("{s:f, s:o}", "stored", capacity->mean * step / CONVEYOR_FILL_CURVE_STEPS, "time",
                               sample_json(time_of_step(self, step))));
    return curve;
}

static json_t *answer(const trial *self)
{
    rouse_summary *summary = &self->inquiry->result.summary;
    const sample *stored = trial_sample(self, TIMED, "stored");
    const sample *capacity = trial_sample(self, UNTIL_FULL, "stored");
    const sample *time_to_full = time_of_step(self, CONVEYOR_FILL_CURVE_STEPS);
    bool is_full = capacity->count > 0 && time_to_full->mean <= self->variants[TIMED].until;
    trial_show_count(self, "Stored", stored);
    trial_show_count(self, "Capacity", capacity);
    trial_show_time(self, "Full after", time_to_full);
    if (is_full)
        rouse_add_figure(summary, "Limited by", "the room in the stores");

    json_t *results = json_pack("{s:f, s:s, s:{}, s:o}", "for", self->variants[TIMED].until, "limit",
                                is_full ? "room" : "rate", "spread", "curve", curve_of(self, capacity));
    if (trial_add_result(results, "stored", stored) && trial_add_result(results, "capacity", capacity) &&
        trial_add_result(results, "time_to_full", time_to_full) && (is_full || trial_show_limit(self, results)))
        return results;
    json_decref(results);
    return NULL;
}

static bool conclude(trial *self)
{
    const char *what = text_format(&self->inquiry->memory, "filling the stores for %s",
                                   rouse_duration(self->variants[TIMED].until).text);
    return what ? trial_conclude(self, what, answer(self)) : rouse_fail_no_memory(self->inquiry->problem);
}

static bool conduct(inquiry *owner)
{
    trial self;
    bool is_done =
        trial_read(&self, owner, CONVEYOR_TO_FILL) && read_time(&self) && trial_replicate(&self) && conclude(&self);
    trial_release(&self);
    return is_done;
}

const experiment fill_experiment = {
    .name = "fill",
    .help = "find the most loads that a layout's stores take in a time, and their capacity",
    .options = (const rouse_option[]){{"for", "TIME", "how long the filling lasts (default: 1h)"}, TRIAL_OPTIONS, {0}},
    .kind = "conveyor",
    .conduct = conduct,
};
