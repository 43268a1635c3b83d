/* `compare`: is B better than A? */
#include "base/text.h"
#include "model/setting.h"
#include "study/junction_pairs.h"
#include "study/stopping_rule.h"

#include <math.h>
#include <string.h>

#define MOST_METRICS_SHOWN 60

static const char *const side_names[SIDES] = {"A", "B"};

typedef struct comparison {
    inquiry *inquiry;
    variant variants[SIDES];
    stopping_rule rule;
    pairs pairs;
    run_rows rows;
    bool has_checked_choice, is_precise;
} comparison;

static bool take_run(void *data, const run_record *record)
{
    comparison *self = data;
    pairs *all = &self->pairs;
    if (!pairs_take(all, record) || !rows_add(&self->rows, &all->metrics, record))
        return false;
    if (record->variant == SIDE_A || all->count == 0)
        return true;
    if (!self->has_checked_choice && !metrics_check_choice(&all->metrics))
        return false;
    self->has_checked_choice = true;
    self->is_precise = stopping_rule_is_met(&self->rule, &all->metrics, &all->differences, &all->sides[SIDE_A]);
    return !self->is_precise;
}

/* ---- Reading ---- */

static bool apply_sets(inquiry *owner, rouse_request *request)
{
    size_t position = 0;
    for (const char *text; (text = inquiry_next_option(owner, "set-b", &position));) {
        rouse_field field = {"--set-b", text, .problem = owner->problem};
        rouse_setting set;
        rouse_request base = *request;
        if (!setting_read(&field, "PATH=VALUE, as in --set-b out.time=2s", &owner->memory, &set) ||
            !inquiry_change(owner, &base, set, request))
            return false;
    }
    return true;
}

static bool read_variants(comparison *self)
{
    inquiry *owner = self->inquiry;
    const char *network = inquiry_option(owner, "net-file-b");
    rouse_request second = owner->request;
    if (!owner->second_path && !network && !inquiry_option(owner, "set-b"))
        return rouse_refuse(owner->problem, (rouse_place){0},
                            "there is nothing to compare with; give a second model, or --set-b PATH=VALUE");
    if (network && strcmp(owner->kind->name, "traffic") != 0)
        return rouse_refuse(owner->problem, (rouse_place){0}, "--net-file-b does not apply to a %s model; leave it out",
                            owner->kind->name);
    if (owner->second_path)
        second.path = owner->second_path;

    rouse_request base = second;
    if ((network &&
         !inquiry_change(owner, &base, (rouse_setting){"changed-net-file", network, "--net-file-b"}, &second)) ||
        !apply_sets(owner, &second))
        return false;
    return inquiry_read_variant(owner, &owner->request, &self->variants[SIDE_A]) &&
           inquiry_read_variant(owner, &second, &self->variants[SIDE_B]);
}

/* ---- Telling ---- */

static void show_verdict(const pairs *all, size_t column, rouse_summary *summary)
{
    const char *verdict = pairs_verdict(all, column);
    double share = fabs(sample_of(&all->differences, column)->mean / sample_of(&all->sides[SIDE_A], column)->mean);
    if (strcmp(verdict, "same") == 0)
        rouse_add_cell(summary, "the same in every run");
    else if (strcmp(verdict, "unclear") == 0)
        rouse_add_cell(summary, "no clear difference");
    else if (isfinite(share))
        rouse_add_cell(summary, share < 0.995 ? "B is %.2g%% %s" : "B is %.0f%% %s", 100 * share, verdict);
    else
        rouse_add_cell(summary, "B is %s", verdict);
}

static void show_metrics(const pairs *all, rouse_summary *summary)
{
    size_t wanted = 0;
    for (size_t column = 0; column < all->metrics.count; column++) {
        const sample *difference = sample_of(&all->differences, column);
        if (!all->metrics.columns[column].is_chosen || difference->count == 0 || wanted++ >= MOST_METRICS_SHOWN)
            continue;
        if (wanted == 1)
            inquiry_add_metric_table(
                all->metrics.inquiry, "Means, and their difference with its 95% interval",
                (const rouse_column[]){
                    {"Metric", false}, {"A", true}, {"B", true}, {"B - A", true}, {"Verdict", false}, {0}});
        bool is_same = strcmp(pairs_verdict(all, column), "same") == 0;
        double half_width = is_same ? 0 : sample_half_width(difference);
        rouse_add_cell(summary, "%s", all->metrics.columns[column].name);
        for (int side = 0; side < SIDES; side++)
            rouse_add_cell(summary, "%s", number_within(sample_of(&all->sides[side], column)->mean, half_width).text);
        rouse_add_cell(summary, "%s", is_same ? "0" : sample_phrase(difference).text);
        show_verdict(all, column, summary);
    }
    if (wanted > MOST_METRICS_SHOWN)
        rouse_add_note(summary, "The first %d of %zu metrics are shown; choose with --metric, or see --json.",
                       MOST_METRICS_SHOWN, wanted);
}

/* It comes first, since it matters more than any mean of the runs that are left. */
static void show_stops(const pairs *all, rouse_summary *summary)
{
    const char *verdict = pairs_verdict_on_stops(all);
    if (all->count == all->mishaps[SIDE_B].runs)
        return;
    rouse_add_figure(summary, "Stopped early", "A in %s and B in %s: %s", runs_phrase(all->mishaps[SIDE_A].count).text,
                     rouse_count(all->mishaps[SIDE_B].count).text,
                     strcmp(verdict, "higher") == 0  ? "B stops more often"
                     : strcmp(verdict, "lower") == 0 ? "B stops less often"
                                                     : "no clear difference");
}

static bool summarise(comparison *self, batch_ending ending)
{
    inquiry *owner = self->inquiry;
    rouse_summary *summary = &owner->result.summary;
    const pairs *all = &self->pairs;
    show_stops(all, summary);
    show_metrics(all, summary);
    if (!junction_pairs_show(all, summary))
        return rouse_fail_no_memory(owner->problem);
    mishaps_show(owner, all->mishaps, SIDES, "Model", side_names);
    if (all->count == 0)
        rouse_add_note(summary, "In no pair did both runs end well, so there are no means.");
    else if (all->count < all->mishaps[SIDE_B].runs)
        rouse_add_note(summary, "The means are of the %s pairs in which both runs ended well.",
                       rouse_count(all->count).text);
    stopping_rule_explain(&self->rule, owner, all->mishaps[SIDE_B].runs, ending == BATCH_DONE && !self->is_precise);

    const char *other = owner->second_path ? owner->second_path : "the same with the changes given";
    owner->heading = text_format(&owner->memory, "A, in %s pairs of runs with B, %s",
                                 rouse_count(all->mishaps[SIDE_B].runs).text, other);
    return inquiry_pass_on_notes(owner, &self->variants[SIDE_A], "A: ") &&
           inquiry_pass_on_notes(owner, &self->variants[SIDE_B], "B: ");
}

static json_t *results_json(const pairs *all)
{
    return json_pack("{s:I, s:s, s:o, s:o, s:o, s:o}", "pairs", (json_int_t)all->count, "stops",
                     pairs_verdict_on_stops(all), "a", mishaps_add_to(&all->mishaps[SIDE_A], json_object()), "b",
                     mishaps_add_to(&all->mishaps[SIDE_B], json_object()), "shown", metrics_chosen_json(&all->metrics),
                     "metrics", pairs_json(all));
}

static bool run_comparison(comparison *self)
{
    inquiry *owner = self->inquiry;
    batch work = {self->variants, SIDES, .take = take_run, .data = self};
    FILE *csv;
    if (!stopping_rule_read(owner, &self->rule) || !read_variants(self) ||
        !inquiry_read_seed(owner, self->variants[SIDE_A].model, &work.seed) ||
        !inquiry_open_outputs(owner, (const char *[]){inquiry_option(owner, "csv")}, 1, &csv) ||
        !inquiry_keep_journal(owner, work.seed) || !rows_open(&self->rows, csv, owner->problem))
        return false;

    work.replication_count = self->rule.most;
    batch_ending ending = runner_run(owner->runner, &work);
    row_labels labels = {(const char *[]){"model"}, 1, side_names};
    return ending != BATCH_FAILED && rows_write(&self->rows, &self->pairs.metrics, &labels) &&
           summarise(self, ending) && inquiry_conclude(owner, ending, work.seed, results_json(&self->pairs));
}

static bool conduct(inquiry *owner)
{
    comparison self = {.inquiry = owner, .pairs = {.metrics = {.inquiry = owner}}};
    bool is_done = run_comparison(&self);
    rows_close(&self.rows);
    pairs_release(&self.pairs);
    return is_done;
}

const experiment compare_experiment = {
    .name = "compare",
    .help = "run two models, A and B, on common random numbers, and say how they differ",
    .options =
        (const rouse_option[]){{"set-b", "PATH=VALUE", "change a value or an option of B alone; may be repeated"},
                               {"net-file-b", "FILE", "take the traffic of A onto this network, as B"},
                               REPLICATION_OPTIONS,
                               {0}},
    .takes_two_models = true,
    .conduct = conduct,
};
