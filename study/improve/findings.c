#include "study/improve/findings.h"

#include "base/text.h"
#include "model/json_building.h"

#define MOST_SIGNALS_SHOWN 30

static const char *const demand_names[DEMAND_LEVELS] = {"as given", "10% more"};

/* The greatest gain comes first. */
static void rank(const improvement *self, const proposal **order)
{
    for (size_t i = 0; i < self->count; i++) {
        size_t place = i;
        for (; place > 0 && order[place - 1]->ranked.gain.mean < self->proposals[i].ranked.gain.mean; place--)
            order[place] = order[place - 1];
        order[place] = &self->proposals[i];
    }
}

/* ---- The summary ---- */

static void show_answer(const improvement *self, rouse_summary *summary)
{
    const proposal *chosen = self->chosen;
    if (!chosen) {
        rouse_add_figure(summary, "Answer", "No clear gain was confirmed, so the plans are written unchanged");
    } else if (!chosen->is_confirmed) {
        rouse_add_figure(summary, "Answer", "%s: the best so far, and not confirmed", chosen->label);
    } else {
        const entrant *checked = &chosen->checked[DEMAND_GIVEN];
        double before = checked->seconds.mean + checked->gain.mean;
        rouse_add_figure(summary, "Answer", "%s", chosen->label);
        rouse_add_figure(summary, "Time of a trip", "%.1f s in place of %.1f s, or %.1f%% less", checked->seconds.mean,
                         before, 100 * checked->gain.mean / before);
    }
    rouse_add_figure(summary, "Written", "%s/improved.sumocfg", self->folder);
    if (chosen && chosen != self->proposals)
        rouse_add_figure(summary, "Without the road change", "%s/retimed.sumocfg", self->folder);
}

static void show_row(rouse_summary *summary, const char *label, const entrant *figures, bool has_gain)
{
    rouse_add_cell(summary, "%s", label);
    rouse_add_cell(summary, "%.1f", figures->seconds.mean);
    rouse_add_cell(summary, "%s", has_gain ? sample_phrase(&figures->gain).text : "-");
    rouse_add_cell(summary, "%.2f", figures->speed.mean);
}

static void show_ranking(const improvement *self, const proposal *const *order, rouse_summary *summary)
{
    if (self->present.seconds.count == 0)
        return;
    rouse_add_table(summary, "Changes by their gain, with its 95% interval; the signals are retimed on each network",
                    (const rouse_column[]){{"Change", false},
                                           {"Trip (s)", true},
                                           {"Gain (s)", true},
                                           {"Speed (m/s)", true},
                                           {"Beyond retiming (s)", true},
                                           {0}});
    for (size_t i = 0; i < self->count; i++) {
        const entrant *figures = &order[i]->ranked;
        show_row(summary, order[i]->label, figures, true);
        rouse_add_cell(summary, "%s", order[i] == self->proposals ? "-" : sample_phrase(&figures->gain_on_second).text);
    }
    show_row(summary, "None", &self->present, false);
    rouse_add_cell(summary, "-");
}

static void show_checks(const proposal *const *order, size_t count, rouse_summary *summary)
{
    bool has_table = false;
    for (size_t i = 0; i < count; i++) {
        for (int level = 0; level < DEMAND_LEVELS && order[i]->checked[level].gain.count > 0; level++) {
            if (!has_table)
                rouse_add_table(summary, "Checks on fresh seeds",
                                (const rouse_column[]){{"Change", false},
                                                       {"Trip (s)", true},
                                                       {"Gain (s)", true},
                                                       {"Speed (m/s)", true},
                                                       {"Demand", false},
                                                       {0}});
            has_table = true;
            show_row(summary, order[i]->label, &order[i]->checked[level], true);
            rouse_add_cell(summary, "%s", demand_names[level]);
        }
    }
}

static const char *spell_greens(const traffic_timed_signal *signal, const traffic_programs *programs, arena *memory)
{
    const char *text = "";
    for (int index = 0; text && index < signal->phase_count; index++)
        if (signal->is_free[index])
            text = text_format(memory, "%s%s%g", text, *text ? " " : "",
                               traffic_phase_seconds(programs, signal->number, index));
    return text;
}

static bool show_signals(const proposal *chosen, rouse_summary *summary, arena *memory)
{
    for (int i = 0; i < chosen->space.signal_count && i < MOST_SIGNALS_SHOWN; i++) {
        const traffic_timed_signal *signal = &chosen->space.signals[i];
        const traffic_programs *present = traffic_programs_of(scenario_of(chosen));
        traffic_program_facts before = traffic_describe_program(present, signal->number);
        traffic_program_facts after = traffic_describe_program(chosen->signals, signal->number);
        const char *old_greens = spell_greens(signal, present, memory);
        const char *new_greens = spell_greens(signal, chosen->signals, memory);
        if (!old_greens || !new_greens)
            return false;
        if (i == 0)
            rouse_add_table(
                summary, "Signal times in seconds, before and after",
                (const rouse_column[]){{"Signal", false}, {"Cycle", false}, {"Offset", false}, {"Greens", false}, {0}});
        rouse_add_cell(summary, "%.40s", after.id);
        rouse_add_cell(summary, "%s%g -> %g", after.is_actuated ? "at most " : "", before.cycle, after.cycle);
        rouse_add_cell(summary, "%g -> %g", before.offset, after.offset);
        rouse_add_cell(summary, "%s -> %s", old_greens, new_greens);
    }
    if (chosen->space.signal_count > MOST_SIGNALS_SHOWN)
        rouse_add_note(summary, "The first %d signals are shown; --json has all.", MOST_SIGNALS_SHOWN);
    return true;
}

static void add_notes(const improvement *self, rouse_summary *summary)
{
    const proposal *present = self->proposals;
    int untouched = signal_count_of(present) - present->space.signal_count;
    if (signal_count_of(present) == 0)
        rouse_add_note(summary, "The network has no signals to retime.");
    if (untouched > 0)
        rouse_add_note(summary, "Signals that stay, as their programs are off, branch or are not fully modelled: %d.",
                       untouched);
    if (self->inquiry->request.set_count > 0)
        rouse_add_note(summary, "The files hold what --set changes of signals, but not of vehicle types.");
    uint64_t stopped = self->present.stopped;
    for (const proposal *own = present; own < present + self->count; own++) {
        stopped += own->ranked.stopped;
        if (own->lost_trips > 0)
            rouse_add_note(summary, "%s: it cannot win, since vehicles or flows have no way on it: %zu.", own->label,
                           own->lost_trips);
    }
    if (stopped > 0)
        rouse_add_note(summary, "In the ranking, %s stopped early. There, each trip counts an hour more.",
                       runs_phrase(stopped).text);
}

/* ---- JSON ---- */

static json_t *entrant_json(const entrant *figures)
{
    if (figures->seconds.count == 0)
        return json_null();
    return json_pack("{s:o, s:o, s:o, s:I}", "trip_time", sample_json(&figures->seconds), "gain",
                     sample_json(&figures->gain), "mean_speed_with_delay", sample_json(&figures->speed), "stopped",
                     (json_int_t)figures->stopped);
}

static json_t *signals_json(const proposal *own)
{
    json_t *signals = json_array();
    for (int i = 0; i < own->space.signal_count; i++) {
        int number = own->space.signals[i].number;
        traffic_program_facts plan = traffic_describe_program(own->signals, number);
        json_t *durations = json_array();
        for (int index = 0; index < plan.phase_count; index++)
            durations = with(durations, NULL, json_real(traffic_phase_seconds(own->signals, number, index)));
        signals = with(signals, NULL,
                       json_pack("{s:s, s:f, s:f, s:o}", "id", plan.id, "cycle", plan.cycle, "offset", plan.offset,
                                 "durations", durations));
    }
    return signals;
}

static json_t *results_json(const improvement *self, const proposal *const *order)
{
    json_t *changes = json_array();
    for (size_t i = 0; i < self->count; i++) {
        const proposal *own = order[i];
        const char *kind = own == self->proposals ? "signals" : own->widened_edge ? "lane" : "network";
        changes =
            with(changes, NULL,
                 json_pack("{s:s, s:s, s:s?, s:b, s:o, s:o, s:o, s:o}", "change", own->label, "kind", kind, "edge",
                           own->widened_edge, "confirmed", own->is_confirmed, "ranking", entrant_json(&own->ranked),
                           "check", entrant_json(&own->checked[DEMAND_GIVEN]), "check_with_more_demand",
                           entrant_json(&own->checked[DEMAND_RAISED]), "signals", signals_json(own)));
    }
    const proposal *chosen = self->chosen;
    return json_pack("{s:s?, s:b, s:I, s:I, s:o, s:o}", "chosen", chosen ? chosen->label : NULL, "confirmed",
                     chosen && chosen->is_confirmed, "budget", (json_int_t)self->budget, "runs",
                     (json_int_t)self->trials.runs, "present", entrant_json(&self->present), "changes", changes);
}

bool findings_report(improvement *self)
{
    inquiry *owner = self->inquiry;
    rouse_summary *summary = &owner->result.summary;
    const proposal **order = arena_take(&owner->memory, self->count, sizeof *order);
    if (!order)
        return rouse_fail_no_memory(owner->problem);
    rank(self, order);
    show_answer(self, summary);
    show_ranking(self, order, summary);
    show_checks(order, self->count, summary);
    if (self->chosen && !show_signals(self->chosen, summary, &owner->memory))
        return rouse_fail_no_memory(owner->problem);
    add_notes(self, summary);

    const proposal *written = self->chosen ? self->chosen : self->proposals;
    owner->heading = text_format(&owner->memory, "searched in %s", runs_phrase(self->trials.runs).text);
    return inquiry_pass_on_notes(owner, &written->at[DEMAND_GIVEN], "") &&
           inquiry_conclude(owner, self->trials.ending, self->trials.seed, results_json(self, order));
}
