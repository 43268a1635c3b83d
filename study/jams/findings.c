#include "study/jams/findings.h"

#include "base/text.h"
#include "model/json_building.h"

#include <math.h>
#include <string.h>

#define MOST_CYCLES_SHOWN 10
#define SHARE_DELIVERED_WHEN_OVERLOADED 0.8

/* ---- As JSON ---- */

static json_t *tally_json(const jam_tally *tally)
{
    share_interval interval = tally_interval(tally);
    return json_pack("{s:I, s:I, s:I, s:o, s:[f, f], s:o}", "runs", (json_int_t)tally->failures.runs, "jams",
                     (json_int_t)tally->time.count, "failed", (json_int_t)tally->failures.count, "probability",
                     rouse_json_number(tally_probability(tally)), "interval", interval.low, interval.high,
                     "throughput_per_hour", rouse_json_number(tally_throughput_per_hour(tally)));
}

static json_t *fixed_json(const jam_study *self)
{
    const changed_layout *fixed = &self->search.fixed;
    json_t *ids = json_array();
    json_t *conveyors = json_array();
    for (const added_conveyor *added = fixed->added; added < fixed->added + fixed->added_count; added++) {
        ids = with(ids, NULL, json_string(added->id));
        conveyors = with(conveyors, NULL,
                         json_pack("{s:s, s:f, s:s, s:s}", "id", added->id, "length", added->length, "like",
                                   added->like, "place", added->place));
    }
    return with(with(tally_json(&fixed->tally), "added", ids), "conveyors", conveyors);
}

static json_t *results_json(const jam_study *self)
{
    const jam_tally *tally = &self->tally;
    json_t *cycles = json_array();
    for (const jam_cycle *cycle = tally->cycles; cycle && cycle < tally->cycles + tally->cycle_count; cycle++)
        cycles = with(cycles, NULL,
                      json_pack("{s:O, s:I, s:I, s:f}", "cycle", cycle->ids, "runs", (json_int_t)cycle->count, "seed",
                                (json_int_t)cycle->seed, "time", cycle->time));

    json_t *results = with(tally_json(tally), "until", rouse_json_number(self->subject.until));
    results =
        with(results, "time",
             tally->time.count > 0 ? with(sample_json(&tally->time), "median", json_real(tally_median_time(tally)))
                                   : json_null());
    results = with(results, "cycles", cycles);
    results = with(results, "stopped", tally->failures.first ? json_incref(tally->failures.first) : json_array());
    if (!self->fix_path)
        return results;
    results = with_count(results, "layouts_tried", self->search.tried);
    results = with_count(results, "search_runs", self->search.runs_made);
    results = with(results, "budget_spent", json_boolean(self->search.is_cut_short));
    return with(results, "fixed", self->search.fixed.text ? fixed_json(self) : json_null());
}

/* ---- As a summary ---- */

static void show_probability(rouse_summary *summary, const char *label, const jam_tally *tally)
{
    share_interval interval = tally_interval(tally);
    if (tally->judged == 0)
        rouse_add_figure(summary, label, "not known: no run jammed or ended well");
    else
        rouse_add_figure(summary, label, "%.4g%% (%s of %s; 95%% interval %.4g%% to %.4g%%)",
                         100 * tally_probability(tally), rouse_count(tally->time.count).text,
                         runs_phrase(tally->judged).text, 100 * interval.low, 100 * interval.high);
}

static void show_times(rouse_summary *summary, const jam_tally *tally)
{
    double half_width = sample_half_width(&tally->time);
    rouse_add_figure(summary, "Mean time to a jam", "%s%s%s, in the runs that jam",
                     rouse_duration(tally->time.mean).text, half_width > 0 ? " ± " : "",
                     half_width > 0 ? rouse_duration(half_width).text : "");
    rouse_add_figure(summary, "Median", "%s", rouse_duration(tally_median_time(tally)).text);
    rouse_add_figure(summary, "Earliest", "%s", rouse_duration(tally->time.least).text);
}

/* As one word of a shell's command. NULL if memory is short. */
static const char *shell_word(arena *memory, const char *text)
{
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+.,/:=";
    if (text[strspn(text, plain)] == '\0')
        return text;
    const char *word = "'";
    for (const char *quote; word && (quote = strchr(text, '\'')); text = quote + 1)
        word = text_format(memory, "%s%.*s'\\''", word, (int)(quote - text), text);
    return word ? text_format(memory, "%s%s'", word, text) : NULL;
}

static bool show_replay(const jam_study *self)
{
    inquiry *owner = self->inquiry;
    const char *path = shell_word(&owner->memory, owner->request.path);
    if (!path)
        return rouse_fail_no_memory(owner->problem);
    rouse_add_note(&owner->result.summary, "To replay a jam: rouse run %s --seed %llu%s", path,
                   (unsigned long long)self->tally.cycles->seed,
                   owner->until || owner->request.set_count > 0 ? " (with the same --until and --set)" : "");
    return true;
}

static bool show_cycles(const jam_study *self)
{
    inquiry *owner = self->inquiry;
    rouse_summary *summary = &owner->result.summary;
    const jam_tally *tally = &self->tally;
    rouse_add_table(summary, "Where it jams",
                    (const rouse_column[]){
                        {"Each waits for the next", false}, {"Runs", true}, {"Earliest", true}, {"Seed", true}, {0}});
    for (size_t i = 0; i < tally->cycle_count && i < MOST_CYCLES_SHOWN; i++) {
        const jam_cycle *cycle = &tally->cycles[i];
        size_t length = json_array_size(cycle->ids);
        const char *text = length > 0 ? json_string_value(json_array_get(cycle->ids, 0)) : "-";
        for (size_t j = 1; text && j <= length; j++)
            text = text_format(&owner->memory, "%s -> %s", text,
                               json_string_value(json_array_get(cycle->ids, j < length ? j : 0)));
        if (!text)
            return rouse_fail_no_memory(owner->problem);
        rouse_add_cell(summary, "%s", text);
        rouse_add_cell(summary, "%s", rouse_count(cycle->count).text);
        rouse_add_cell(summary, "%s", rouse_duration(cycle->time).text);
        rouse_add_cell(summary, "%llu", (unsigned long long)cycle->seed);
    }
    if (tally->cycle_count > MOST_CYCLES_SHOWN)
        rouse_add_note(summary, "The commonest %d of %zu cycles are shown; --json has all.", MOST_CYCLES_SHOWN,
                       tally->cycle_count);
    return true;
}

static void show_fix(const jam_study *self)
{
    rouse_summary *summary = &self->inquiry->result.summary;
    const changed_layout *fixed = &self->search.fixed;
    rouse_add_table(
        summary, "Conveyors to add",
        (const rouse_column[]){{"Id", false}, {"Length", true}, {"Built like", false}, {"Where", false}, {0}});
    for (const added_conveyor *added = fixed->added; added < fixed->added + fixed->added_count; added++) {
        rouse_add_cell(summary, "%s", added->id);
        rouse_add_cell(summary, "%.10g m", added->length);
        rouse_add_cell(summary, "%s", added->like);
        rouse_add_cell(summary, "%s", added->place);
    }
    show_probability(summary, "With them, on fresh seeds", &fixed->tally);
    if (fixed->tally.delivered > 0)
        rouse_add_figure(summary, "Throughput", "%.1f loads/h; without them %.1f, until it jams",
                         tally_throughput_per_hour(&fixed->tally), fmax(0, tally_throughput_per_hour(&self->tally)));
    rouse_add_figure(summary, "Written to", "%s", self->fix_path);
    rouse_add_note(summary,
                   "The fix is tested for runs of this length and this demand; longer or busier ones may jam.");
    if (tally_share_delivered(&fixed->tally) < SHARE_DELIVERED_WHEN_OVERLOADED)
        rouse_add_note(summary,
                       "Even so, only %.0f%% of the loads that arrive are delivered by the end. If the rest "
                       "pile up on the new conveyors, these only put the jam off.",
                       100 * tally_share_delivered(&fixed->tally));
    if (self->inquiry->request.set_count > 0)
        rouse_add_note(summary, "The --set values are written into the new layout, which has lost its comments.");
}

static void show_no_fix(const jam_study *self)
{
    rouse_summary *summary = &self->inquiry->result.summary;
    const fix_search *search = &self->search;
    rouse_add_figure(summary, "Fix", "none was found, so %s is not written", self->fix_path);
    if (search->tried == 0) {
        rouse_add_note(summary, "No conveyor can be added to these cycles.");
    } else {
        rouse_add_figure(summary, "Layouts tried", "%s, in %s", rouse_count(search->tried).text,
                         runs_phrase(search->runs_made).text);
        rouse_add_figure(summary, "Of those", "%s jammed, %s failed and %s delivered too little",
                         rouse_count(search->tried - search->failing - search->starving - search->has_unproved).text,
                         rouse_count(search->failing).text, rouse_count(search->starving).text);
        if (search->has_unproved)
            rouse_add_note(summary, "The last layout has not jammed so far, but its proof needs more runs.");
        if (search->is_cut_short)
            rouse_add_note(summary, "The search has used up its budget. To search further, give --budget %llu or more.",
                           2 * (unsigned long long)search->runs_made);
        else
            rouse_add_note(summary, "The search has tried all that it can, with up to %d conveyors.", MOST_ADDED);
    }
    rouse_add_note(summary, "A loop that is given more work than it can do fills any buffer: feed it more slowly, or "
                            "try --set control.admit=reserve.");
}

static void show_search(const jam_study *self, batch_ending ending)
{
    rouse_summary *summary = &self->inquiry->result.summary;
    if (self->search.fixed.text)
        show_fix(self);
    else if (ending == BATCH_INTERRUPTED)
        rouse_add_note(summary, "The search for a fix did not finish, so %s is not written.", self->fix_path);
    else if (self->tally.time.count > 0)
        show_no_fix(self);
    else if (self->tally.failures.count > 0)
        rouse_add_note(summary, "There is no jam to fix, so %s is not written. Mend what stops the runs first.",
                       self->fix_path);
    else
        rouse_add_note(summary, "No run jammed, so there is nothing to fix, and %s is not written.", self->fix_path);
}

static bool summarise(const jam_study *self, batch_ending ending)
{
    inquiry *owner = self->inquiry;
    rouse_summary *summary = &owner->result.summary;
    const jam_tally *tally = &self->tally;
    rouse_phrase runs = runs_phrase(tally->failures.runs);
    owner->heading = isfinite(self->subject.until)
                         ? text_format(&owner->memory, "%s of %s", runs.text, rouse_duration(self->subject.until).text)
                         : text_format(&owner->memory, "%s", runs.text);

    show_probability(summary, "Probability of a jam", tally);
    if (tally->time.count > 0) {
        show_times(summary, tally);
        if (!show_cycles(self) || !show_replay(self))
            return false;
    }
    mishaps_list(owner, &tally->failures, 1, NULL, NULL);
    if (tally->failures.count > 0)
        rouse_add_note(summary, "The probability leaves out %s that failed, and might have jammed.",
                       runs_phrase(tally->failures.count).text);
    if (self->fix_path)
        show_search(self, ending);
    else if (tally->time.count > 0)
        rouse_add_note(summary, "--fix OUT.yaml searches for conveyors to add that stop the jams.");
    else if (tally->judged > 0 && tally->failures.count == 0)
        rouse_add_note(summary, "No run jammed. A rarer jam may show with more --runs, or a later --until.");
    return inquiry_pass_on_notes(owner, &self->subject, "");
}

bool jams_report(const jam_study *self, batch_ending ending, uint64_t seed)
{
    return summarise(self, ending) && inquiry_conclude(self->inquiry, ending, seed, results_json(self));
}
