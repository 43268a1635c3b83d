#include "study/storage/trial.h"

#include "base/ranking.h"
#include "base/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define USUAL_RUNS 100
#define LIMITS_SHOWN 5
#define USE_PREFIX "use."

/* Below this share of what it could carry, a conveyor is held back by its hand-overs and not by its speed. */
#define FULL_USE 0.85

bool trial_read(trial *self, inquiry *owner, conveyor_purpose purpose)
{
    *self = (trial){.inquiry = owner, .variant_count = 1, .metrics = {.inquiry = owner}};
    if (owner->until)
        return rouse_refuse(owner->problem, (rouse_place){0}, "--until does not apply to `%s`; %s",
                            owner->experiment->name, purpose == CONVEYOR_TO_FILL ? "use --for" : "leave it out");
    rouse_kind *kind = arena_take(&owner->memory, 1, sizeof *kind);
    if (!kind)
        return rouse_fail_no_memory(owner->problem);
    *kind = conveyor_store_trial_kind(purpose);
    owner->kind = kind;
    return inquiry_read_variant(owner, &owner->request, self->variants) &&
           inquiry_read_seed(owner, self->variants->model, &self->seed);
}

static const char *cause_of(const trial *self, const run_record *record)
{
    arena *memory = &self->inquiry->memory;
    if (*record->error)
        return text_format(memory, "%s", record->error);
    json_t *jam = json_loads(record->detail, 0, NULL);
    const json_t *cycle = json_object_get(jam, "cycle");
    const char *cause =
        text_format(memory, "%s at %s", jam ? "a jam" : record->status, rouse_duration(record->end_time).text);
    for (size_t i = 0; cause && i < json_array_size(cycle) && i < LIMITS_SHOWN; i++)
        cause = text_format(memory, "%s%s'%s'", cause, i == 0 ? ", on " : ", ",
                            json_string_value(json_array_get(cycle, i)));
    json_decref(jam);
    return cause;
}

static bool take_run(void *data, const run_record *given)
{
    trial *self = data;
    run_record record = *given;
    if (ended_well(&record) && runner_value(self->inquiry->runner, &record, "left") > 0)
        record.status = "standstill";
    bool is_taken = mishaps_note(&self->mishaps[record.variant], &record);
    if (!ended_well(&record) && !self->first_cause) {
        self->first_cause = cause_of(self, &record);
        is_taken &= self->first_cause != NULL;
    }
    if (is_taken && ended_well(&record))
        return samples_add_run(&self->samples[record.variant], &self->metrics, &record);
    return is_taken || rouse_fail_no_memory(self->inquiry->problem);
}

bool trial_replicate(trial *self)
{
    inquiry *owner = self->inquiry;
    int64_t runs = USUAL_RUNS;
    if (!inquiry_read_whole(owner, "runs", 1, INQUIRY_MOST_RUNS, &runs) ||
        !inquiry_open_outputs(owner, NULL, 0, NULL) || !inquiry_keep_journal(owner, self->seed))
        return false;
    batch work = {self->variants,  self->variant_count, self->seed,  .replication_count = (uint64_t)runs,
                  .detail = "jam", .take = take_run,    .data = self};
    self->ending = runner_run(owner->runner, &work);
    return self->ending != BATCH_FAILED;
}

const sample *trial_sample(const trial *self, size_t side, const char *name)
{
    size_t column = 0;
    while (column < self->metrics.count && strcmp(self->metrics.columns[column].name, name) != 0)
        column++;
    return sample_of(&self->samples[side], column);
}

void trial_show_count(const trial *self, const char *label, const sample *count)
{
    rouse_summary *summary = &self->inquiry->result.summary;
    if (count->least < count->most)
        rouse_add_figure(summary, label, "%s loads; at worst %s", sample_phrase(count).text,
                         rouse_count((uint64_t)count->least).text);
    else if (count->count > 0)
        rouse_add_figure(summary, label, "%s loads", rouse_count((uint64_t)count->least).text);
}

void trial_show_time(const trial *self, const char *label, const sample *time)
{
    rouse_summary *summary = &self->inquiry->result.summary;
    if (time->least < time->most)
        rouse_add_figure(summary, label, "%s ± %s; at worst %s", rouse_duration(time->mean).text,
                         rouse_duration(sample_half_width(time)).text, rouse_duration(time->most).text);
    else if (time->count > 0)
        rouse_add_figure(summary, label, "%s", rouse_duration(time->mean).text);
}

/* The items are columns of the metrics. */
static ranking rank_use(const trial *self)
{
    ranking top = {0};
    for (size_t column = 0; column < self->metrics.count; column++) {
        double share = sample_of(self->samples, column)->mean;
        if (strncmp(self->metrics.columns[column].name, USE_PREFIX, strlen(USE_PREFIX)) != 0 || share <= 0)
            continue;
        ranking_enter(&top, (ranked){(int)column, .score = share});
    }
    return top;
}

static const char *id_of(const trial *self, const ranked *use)
{
    return self->metrics.columns[use->item].name + strlen(USE_PREFIX);
}

bool trial_show_limit(const trial *self, json_t *results)
{
    rouse_summary *summary = &self->inquiry->result.summary;
    ranking top = rank_use(self);
    if (top.count == 0)
        return true;
    const ranked *first = &top.rows[0];
    if (first->score >= FULL_USE)
        rouse_add_figure(summary, "Limited by", "'%s', which does %.0f%% of what it could", id_of(self, first),
                         100 * first->score);
    else
        rouse_add_figure(summary, "Limited by",
                         "hand-overs, waits and the way to go: even '%s' does only %.0f%% of what it could",
                         id_of(self, first), 100 * first->score);
    rouse_add_table(summary, "Closest to their limit",
                    (const rouse_column[]){{"Equipment", false}, {"Of what it could do", true}, {0}});
    json_t *busiest = json_array();
    int failures = 0;
    for (int i = 0; i < top.count && i < LIMITS_SHOWN; i++) {
        const char *id = id_of(self, &top.rows[i]);
        double share = top.rows[i].score;
        rouse_add_cell(summary, "%s", id);
        rouse_add_cell(summary, "%.1f%%", 100 * share);
        failures |= json_array_append_new(busiest, json_pack("{s:s, s:f}", "id", id, "use", share));
    }
    return (json_object_set_new(results, "busiest", busiest) | failures) == 0;
}

bool trial_add_result(json_t *results, const char *key, const sample *own)
{
    if (own->count == 0)
        return json_object_set_new(results, key, json_null()) == 0;
    return json_object_set_new(results, key, json_real(own->mean)) == 0 &&
           json_object_set_new(json_object_get(results, "spread"), key, sample_json(own)) == 0;
}

bool trial_conclude(trial *self, const char *what, json_t *results)
{
    inquiry *owner = self->inquiry;
    const char *unread = conveyor_unread_note(self->variants->model->description);
    const mishaps *longest = &self->mishaps[self->variant_count - 1];
    if (longest->count > 0)
        rouse_add_note(&owner->result.summary,
                       "%s of %s did not come to a good end, and are in no mean. The first: %s.",
                       rouse_count(longest->count).text, runs_phrase(longest->runs).text, self->first_cause);
    if (unread)
        rouse_add_note(&owner->result.summary, "%s", unread);
    owner->heading = text_format(&owner->memory, "%s, in %s", what, runs_phrase(longest->runs).text);
    if (!inquiry_conclude(owner, self->ending, self->seed, mishaps_add_to(longest, results)))
        return false;
    if (longest->count == 0 || self->ending != BATCH_DONE)
        return true;
    owner->result.ending = RUN_STOPPED;
    return json_object_set(owner->result.document, "status",
                           json_object_get(json_array_get(longest->first, 0), "status")) == 0 ||
           rouse_fail_no_memory(owner->problem);
}

void trial_release(trial *self)
{
    for (size_t side = 0; side < MOST_TRIAL_VARIANTS; side++) {
        free(self->samples[side].items);
        mishaps_release(&self->mishaps[side]);
    }
    metrics_release(&self->metrics);
}
