/* Each network's signals are searched, the networks are ranked on seeds that no search has seen, and the best is
 * checked on yet other seeds, so that no gain owes anything to having been picked. */
#include "study/improve/improve.h"

#include "base/text.h"
#include "study/improve/delivery.h"
#include "study/improve/findings.h"
#include "study/improve/lanes.h"
#include "study/improve/search.h"

#include <math.h>
#include <string.h>

#define DEFAULT_LANES 3
#define DEFAULT_MIN_GREEN 5
#define DEFAULT_MAX_CYCLE 120
#define LONGEST_LIMIT 600

/* The default budget is as many runs as have this many events, within bounds. */
#define DEFAULT_EVENTS 1.3e8
#define LEAST_DEFAULT_RUNS 300
#define MOST_DEFAULT_RUNS 1500

#define JUDGING_SHARE 0.15 /* of the budget, for ranking and checking */
#define LEAST_REPLICATIONS 4
#define MOST_REPLICATIONS 30
#define PRESENT_NETWORK_SHARES 8 /* of the search, where each other network has one */

/* ---- Reading ---- */

static bool read_limit(const inquiry *owner, const char *spelled, double *seconds)
{
    rouse_field field = {spelled, inquiry_option(owner, spelled + 2), .problem = owner->problem};
    if (!field.text)
        return true;
    bool is_bare = field.text[strspn(field.text, "0123456789.")] == '\0';
    return rouse_read_quantity(&field, is_bare ? ROUSE_NUMBER : ROUSE_TIME, seconds) &&
           ((*seconds >= 1 && *seconds <= LONGEST_LIMIT) ||
            rouse_refuse_field(&field, "give a time within the limits of 1 and %d s", LONGEST_LIMIT));
}

static bool read_options(improvement *self, int64_t *lanes)
{
    inquiry *owner = self->inquiry;
    self->folder = inquiry_option(owner, "out");
    if (!self->folder || !*self->folder)
        return rouse_refuse(owner->problem, (rouse_place){0}, "there is no folder for the results; give --out DIR");
    if (rouse_option_value(&owner->request, "changed-net-file"))
        return rouse_refuse(owner->problem, (rouse_place){0},
                            "--changed-net-file does not apply here; name the network with --candidate");
    return inquiry_read_whole(owner, "budget", 1, INQUIRY_MOST_RUNS, &self->budget) &&
           inquiry_read_whole(owner, "lanes", 0, MOST_LANES, lanes) &&
           read_limit(owner, "--min-green", &self->limits.min_green) &&
           read_limit(owner, "--max-cycle", &self->limits.max_cycle);
}

static bool read_networks(improvement *self)
{
    inquiry *owner = self->inquiry;
    if (!proposal_add(self, NULL, "Retime the signals"))
        return false;
    size_t position = 0;
    for (const char *path; (path = inquiry_next_option(owner, "candidate", &position));) {
        if (self->count > MOST_NETWORKS)
            return rouse_refuse(owner->problem, (rouse_place){0},
                                "there are more candidates than the limit of %d; give fewer", MOST_NETWORKS);
        char *label = text_format(&owner->memory, "Build %s", path);
        if (label)
            text_make_printable(label);
        if (!proposal_add(self, path, label))
            return false;
    }
    return true;
}

/* It finds the flows, the bottlenecks and the cost of a run. */
static bool run_pilot(improvement *self)
{
    const variant *present = &self->proposals[0].at[DEMAND_GIVEN];
    trials *bench = &self->trials;
    if (!inquiry_read_seed(self->inquiry, present->model, &bench->seed))
        return false;
    run_plan plan = {
        .seed = runner_seed(bench->seed, bench->next_replication++), .seed_is_given = true, .until = present->until};
    bench->runs++;
    return model_run(present->kind, present->model, &plan, &self->pilot, self->inquiry->problem);
}

/* ---- The budget ---- */

/* The runs of one replication of the ranking and of both checks. */
static uint64_t judging_runs(const improvement *self)
{
    return 1 + self->count + (uint64_t)DEMAND_LEVELS * (self->count > 1 ? 3 : 2);
}

static uint64_t judging_replications(const improvement *self)
{
    double affordable = (double)self->budget * JUDGING_SHARE / (double)judging_runs(self);
    return (uint64_t)fmax(LEAST_REPLICATIONS, fmin(affordable, MOST_REPLICATIONS));
}

static bool settle_budget(improvement *self)
{
    uint64_t least = 2 * judging_runs(self) * LEAST_REPLICATIONS;
    if (self->budget == 0) {
        double events = json_number_value(json_object_get(self->pilot.document, "events"));
        double affordable = fmin(DEFAULT_EVENTS / fmax(events, 1), MOST_DEFAULT_RUNS);
        self->budget = (int64_t)fmax(affordable, fmax(LEAST_DEFAULT_RUNS, 2 * (double)least));
    }
    return (uint64_t)self->budget >= least ||
           rouse_refuse(self->inquiry->problem, (rouse_place){0},
                        "--budget is too small to search, rank and check; give at least %s", runs_phrase(least).text);
}

/* ---- Searching and judging ---- */

/* The search has the raised demand. The best plan for the given one would leave no reserve, and would break down
 * wherever drivers are a little slower than the model's. */
static bool retime(improvement *self, proposal *own, uint64_t runs)
{
    arena *memory = &self->inquiry->memory;
    const proposal *present = self->proposals;
    double hours = (self->pilot.end_time - present->at[DEMAND_GIVEN].model->begin) / 3600;
    search_task task = {.network = &own->at[DEMAND_RAISED],
                        .space = &own->space,
                        .flows =
                            traffic_link_flows(scenario_of(own), pilot_junctions(self), hours / RAISED_DEMAND, memory),
                        .start = traffic_timing_point(&own->space, present->signals, signal_count_of(present), memory),
                        .is_warm = own != present,
                        .runs = runs};
    if (!task.flows || !task.start)
        return trials_lack_memory(&self->trials);
    own->signals = search_signals(&self->trials, &task);
    return self->trials.ending == BATCH_DONE;
}

static bool retime_all(improvement *self)
{
    uint64_t end = (uint64_t)self->budget - judging_replications(self) * judging_runs(self);
    for (size_t i = 0; i < self->count; i++) {
        uint64_t shares = i == 0 ? PRESENT_NETWORK_SHARES : 1;
        if (!retime(self, &self->proposals[i], (end - self->trials.runs) * shares / (shares + self->count - 1 - i)))
            return false;
    }
    return true;
}

static entrant entrant_as_it_is(const improvement *self, demand_level level)
{
    return (entrant){&self->proposals[0].at[level], .signals = traffic_programs_of(scenario_of(self->proposals))};
}

static bool rank_all(improvement *self)
{
    entrant *entrants = arena_take(&self->inquiry->memory, 1 + self->count, sizeof *entrants);
    if (!entrants)
        return trials_lack_memory(&self->trials);
    entrants[0] = entrant_as_it_is(self, DEMAND_GIVEN);
    for (size_t i = 0; i < self->count; i++)
        entrants[1 + i] = (entrant){&self->proposals[i].at[DEMAND_GIVEN], .signals = self->proposals[i].signals};
    if (!trials_run(&self->trials, entrants, 1 + self->count, judging_replications(self)))
        return false;

    self->present = entrants[0];
    for (size_t i = 0; i < self->count; i++)
        self->proposals[i].ranked = entrants[1 + i];
    return true;
}

static bool is_clear(const sample *gain)
{
    return gain->mean > sample_half_width(gain);
}

/* NULL if no road change does better than retiming alone. */
static proposal *best_road_change(improvement *self)
{
    proposal *best = self->proposals;
    for (proposal *own = best + 1; own < self->proposals + self->count; own++)
        if (own->lost_trips == 0 && own->ranked.gain.mean > best->ranked.gain.mean)
            best = own;
    return best == self->proposals ? NULL : best;
}

static void check_best(improvement *self)
{
    proposal *finalists[] = {self->proposals, best_road_change(self)};
    size_t count = finalists[1] ? 2 : 1;
    for (int level = 0; level < DEMAND_LEVELS; level++) {
        entrant entrants[3] = {entrant_as_it_is(self, (demand_level)level)};
        for (size_t i = 0; i < count; i++)
            entrants[1 + i] = (entrant){&finalists[i]->at[level], .signals = finalists[i]->signals};
        if (!trials_run(&self->trials, entrants, 1 + count, judging_replications(self)))
            return;
        for (size_t i = 0; i < count; i++)
            finalists[i]->checked[level] = entrants[1 + i];
    }

    self->chosen = NULL;
    for (size_t i = 0; i < count; i++) {
        const entrant *checked = finalists[i]->checked;
        finalists[i]->is_confirmed = is_clear(&checked[DEMAND_GIVEN].gain) && checked[DEMAND_RAISED].gain.mean > 0;
        if (finalists[i]->is_confirmed && (i == 0 || is_clear(&checked[DEMAND_GIVEN].gain_on_second)))
            self->chosen = finalists[i];
    }
}

static bool improve(improvement *self)
{
    int64_t lanes = DEFAULT_LANES;
    main_files files;
    if (!read_options(self, &lanes) || !read_networks(self) || !run_pilot(self) || !lanes_propose(self, (int)lanes) ||
        !settle_budget(self) || !delivery_open(self, &files))
        return false;

    self->chosen = self->proposals; /* the best so far, should it be interrupted */
    if (retime_all(self) && rank_all(self))
        check_best(self);
    return self->trials.ending != BATCH_FAILED && delivery_write(self, &files) && findings_report(self);
}

static bool conduct(inquiry *owner)
{
    improvement *self = arena_take(&owner->memory, 1, sizeof *self);
    if (!self)
        return rouse_fail_no_memory(owner->problem);
    self->inquiry = self->trials.inquiry = owner;
    self->limits = (traffic_timing_limits){DEFAULT_MIN_GREEN, DEFAULT_MAX_CYCLE};
    bool is_done = improve(self);
    outcome_release(&self->pilot);
    return is_done;
}

const experiment improve_experiment = {
    .name = "improve",
    .help = "search for signal times and road changes that shorten trips, and write them for SUMO",
    .options =
        (const rouse_option[]){
            {"out", "DIR", "write improved.sumocfg and its files here"},
            {"budget", "RUNS", "make at most this many runs (default: 300 to 1,500, by the size of the scenario)"},
            {"candidate", "FILE", "try this changed network too; may be repeated"},
            {"lanes", "N", "try a further lane at each of this many bottlenecks, with netconvert (default: 3)"},
            {"min-green", "TIME", "shorten no green below this, nor below its minDur (default: 5)"},
            {"max-cycle", "TIME", "lengthen no cycle beyond this (default: 120)"},
            {0}},
    .kind = "traffic",
    .conduct = conduct,
};
