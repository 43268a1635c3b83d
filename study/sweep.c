/* `study`: replications of one model, at each point of a grid. */
#include "base/text.h"
#include "model/json_building.h"
#include "study/grid.h"
#include "study/mishaps.h"
#include "study/rows.h"
#include "study/stopping_rule.h"

#include <stdlib.h>

/* Of a table in the terminal. The JSON has all. */
#define MOST_METRICS_SHOWN 60
#define MOST_METRIC_COLUMNS 5

typedef struct sweep {
    inquiry *inquiry;
    grid grid;
    stopping_rule rule;
    metric_list metrics;
    sample_row *samples; /* by point, as are the mishaps */
    mishaps *mishaps;
    run_rows rows;
    bool has_any_ended_well, has_checked_choice, is_precise;
} sweep;

/* A point at which no run has ended well would never become precise. */
static bool is_precise(const sweep *self)
{
    bool has_any = false;
    for (size_t point = 0; self->rule.precision > 0 && point < self->grid.point_count; point++) {
        const sample_row *own = &self->samples[point];
        if (own->capacity > 0 && !stopping_rule_is_met(&self->rule, &self->metrics, own, own))
            return false;
        has_any |= own->capacity > 0;
    }
    return has_any;
}

static bool take_run(void *data, const run_record *record)
{
    sweep *self = data;
    if (!mishaps_note(&self->mishaps[record->variant], record))
        return rouse_fail_no_memory(self->inquiry->problem);
    if ((ended_well(record) && !samples_add_run(&self->samples[record->variant], &self->metrics, record)) ||
        !rows_add(&self->rows, &self->metrics, record))
        return false;
    self->has_any_ended_well |= ended_well(record);
    if (record->variant + 1 < self->grid.point_count)
        return true;

    if (!self->has_checked_choice && self->has_any_ended_well && !metrics_check_choice(&self->metrics))
        return false;
    self->has_checked_choice = self->has_any_ended_well;
    self->is_precise = is_precise(self);
    return !self->is_precise;
}

/* ---- As JSON ---- */

static json_t *point_json(const sweep *self, size_t point)
{
    const grid *points = &self->grid;
    json_t *set = json_object();
    json_t *metrics = json_object();
    int failures = 0;
    for (size_t path = 0; path < points->path_count; path++)
        failures |= json_object_set_new(set, points->paths[path],
                                        json_string(points->values[point * points->path_count + path]));
    for (size_t column = 0; column < self->metrics.count; column++) {
        const sample *own = sample_of(&self->samples[point], column);
        if (own->count > 0)
            failures |= json_object_set_new(metrics, self->metrics.columns[column].name, sample_json(own));
    }

    json_t *object = mishaps_add_to(&self->mishaps[point], json_pack("{s:o}", "set", set));
    if ((json_object_set_new(object, "metrics", metrics) | failures) == 0)
        return object;
    json_decref(object);
    return NULL;
}

static json_t *results_json(const sweep *self)
{
    json_t *points = json_array();
    for (size_t point = 0; point < self->grid.point_count; point++)
        points = with(points, NULL, point_json(self, point));
    return json_pack("{s:o, s:o}", "shown", metrics_chosen_json(&self->metrics), "points", points);
}

/* ---- As a summary ---- */

static bool is_shown(const sweep *self, size_t column)
{
    for (size_t point = 0; self->metrics.columns[column].is_chosen && point < self->grid.point_count; point++) {
        if (sample_of(&self->samples[point], column)->count > 0)
            return true;
    }
    return false;
}

static void show_one_point(const sweep *self, const size_t *shown, size_t count, rouse_summary *summary)
{
    inquiry_add_metric_table(
        self->inquiry, "Means, with their 95% intervals",
        (const rouse_column[]){{"Metric", false}, {"Mean", true}, {"Least", true}, {"Most", true}, {0}});
    for (size_t i = 0; i < count; i++) {
        const sample *own = sample_of(self->samples, shown[i]);
        rouse_add_cell(summary, "%s", self->metrics.columns[shown[i]].name);
        rouse_add_cell(summary, "%s", sample_phrase(own).text);
        rouse_add_cell(summary, "%s", number_within(own->least, sample_half_width(own)).text);
        rouse_add_cell(summary, "%s", number_within(own->most, sample_half_width(own)).text);
    }
}

static bool show_points(const sweep *self, const size_t *shown, size_t count, rouse_summary *summary)
{
    const grid *points = &self->grid;
    rouse_column *columns = arena_take(&self->inquiry->memory, points->path_count + count + 1, sizeof *columns);
    if (!columns)
        return rouse_fail_no_memory(self->inquiry->problem);
    for (size_t path = 0; path < points->path_count; path++)
        columns[path] = (rouse_column){points->paths[path], false};
    for (size_t i = 0; i < count; i++)
        columns[points->path_count + i] = (rouse_column){self->metrics.columns[shown[i]].name, true};

    inquiry_add_metric_table(self->inquiry, "Means, with their 95% intervals", columns);
    for (size_t point = 0; point < points->point_count; point++) {
        for (size_t path = 0; path < points->path_count; path++)
            rouse_add_cell(summary, "%s", points->values[point * points->path_count + path]);
        for (size_t i = 0; i < count; i++)
            rouse_add_cell(summary, "%s", sample_phrase(sample_of(&self->samples[point], shown[i])).text);
    }
    return true;
}

static bool is_the_same_every_time(const sweep *self)
{
    for (size_t point = 0; point < self->grid.point_count; point++) {
        if (self->mishaps[point].count > 0)
            return false;
        for (size_t column = 0; column < self->metrics.count; column++) {
            if (sample_of(&self->samples[point], column)->sums.squares > 0)
                return false;
        }
    }
    return self->mishaps->runs > 1;
}

static bool summarise(sweep *self, batch_ending ending)
{
    inquiry *owner = self->inquiry;
    rouse_summary *summary = &owner->result.summary;
    size_t shown[MOST_METRICS_SHOWN];
    size_t count = 0;
    size_t wanted = 0;
    for (size_t column = 0; column < self->metrics.count; column++) {
        if (is_shown(self, column) && wanted++ < MOST_METRICS_SHOWN)
            shown[count++] = column;
    }

    if (self->grid.path_count == 0 && count > 0)
        show_one_point(self, shown, count, summary);
    for (size_t first = 0; self->grid.path_count > 0 && first < count; first += MOST_METRIC_COLUMNS) {
        if (!show_points(self, shown + first, count - first < MOST_METRIC_COLUMNS ? count - first : MOST_METRIC_COLUMNS,
                         summary))
            return false;
    }
    mishaps_show(owner, self->mishaps, self->grid.point_count, "Point",
                 self->grid.path_count > 0 ? self->grid.labels : NULL);

    if (wanted > count)
        rouse_add_note(summary, "The first %zu of %zu metrics are shown; choose with --metric, or see --json.", count,
                       wanted);
    if (is_the_same_every_time(self))
        rouse_add_note(summary, "Every run gave the same results: nothing that they depend on is random.");
    stopping_rule_explain(&self->rule, owner, self->mishaps->runs,
                          ending == BATCH_DONE && !self->is_precise && !mostly_stop(self->mishaps));

    rouse_phrase runs = runs_phrase(self->mishaps[self->grid.point_count - 1].runs);
    owner->heading = self->grid.path_count == 0
                         ? text_format(&owner->memory, "%s", runs.text)
                         : text_format(&owner->memory, "%s at each of %zu points", runs.text, self->grid.point_count);
    return inquiry_pass_on_notes(owner, self->grid.variants, "");
}

static bool run_sweep(sweep *self)
{
    inquiry *owner = self->inquiry;
    batch work = {.take = take_run, .data = self};
    FILE *csv;
    if (!stopping_rule_read(owner, &self->rule) || !grid_read(owner, &self->grid) ||
        !inquiry_read_seed(owner, self->grid.variants->model, &work.seed))
        return false;
    self->samples = arena_take(&owner->memory, self->grid.point_count, sizeof *self->samples);
    self->mishaps = arena_take(&owner->memory, self->grid.point_count, sizeof *self->mishaps);
    if (!self->samples || !self->mishaps)
        return rouse_fail_no_memory(owner->problem);
    if (!inquiry_open_outputs(owner, (const char *[]){inquiry_option(owner, "csv")}, 1, &csv) ||
        !inquiry_keep_journal(owner, work.seed) || !rows_open(&self->rows, csv, owner->problem))
        return false;

    work.variants = self->grid.variants;
    work.variant_count = self->grid.point_count;
    work.replication_count = self->rule.most;
    batch_ending ending = runner_run(owner->runner, &work);
    row_labels labels = {self->grid.paths, self->grid.path_count, self->grid.values};
    return ending != BATCH_FAILED && rows_write(&self->rows, &self->metrics, &labels) && summarise(self, ending) &&
           inquiry_conclude(owner, ending, work.seed, results_json(self));
}

static bool conduct(inquiry *owner)
{
    sweep self = {.inquiry = owner, .metrics = {.inquiry = owner}};
    bool is_done = run_sweep(&self);
    for (size_t point = 0; self.samples && self.mishaps && point < self.grid.point_count; point++) {
        free(self.samples[point].items);
        mishaps_release(&self.mishaps[point]);
    }
    rows_close(&self.rows);
    metrics_release(&self.metrics);
    return is_done;
}

const experiment study_experiment = {
    .name = "study",
    .help = "replicate the model, and give means with their intervals",
    .options = (const rouse_option[]){{"vary", "PATH=A,B,C", "try each value, or FIRST:STEP:LAST; may be repeated"},
                                      REPLICATION_OPTIONS,
                                      {0}},
    .conduct = conduct,
};
