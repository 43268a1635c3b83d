/* A beam search, one conveyor a round. A layout is tried on the original's seeds, and given up after a few jams. One
 * that never jams must do as well on seeds that nothing has run on. Of the others, those that run longest between jams
 * go on to the next round. */
#include "study/jams/search.h"

#include <rouse/conveyor_variants.h>

#define BEAM_WIDTH 2
#define MOST_CYCLES 2 /* the commonest, for which remedies are sought */
#define JAMS_TO_GIVE_UP 12
#define RUNS_TO_GIVE_UP 200 /* of a layout that has jammed at all */
#define RUNS_TO_JUDGE_THROUGHPUT 30
#define LEAST_SHARE_OF_THROUGHPUT 0.9
#define LEAST_SHARE_DELIVERED 0.95

/* In the units of a tally's work. */
#define DEFAULT_WORK 6e7
#define DEFAULT_WORK_WITH_A_PROOF 1.5e8
#define WORK_TO_SET_UP 4 /* a piece of equipment, in each run */

/* The best first. */
typedef struct beam {
    changed_layout layouts[BEAM_WIDTH];
    size_t count;
} beam;

typedef struct trial {
    fix_search *search;
    jam_tally *tally;
    const conveyor_layout *layout;
} trial;

static bool is_spent(const fix_search *self)
{
    return self->budget > 0 ? self->runs_made >= self->budget : self->work >= DEFAULT_WORK;
}

/* A plant that delivers nearly all that arrives is not starved, even if it then stands idle. */
static bool is_starved(const fix_search *self, const jam_tally *tally)
{
    return tally_throughput_per_hour(tally) < LEAST_SHARE_OF_THROUGHPUT * tally_throughput_per_hour(self->before) &&
           tally_share_delivered(tally) < LEAST_SHARE_DELIVERED;
}

static bool is_worthless(const fix_search *self, const jam_tally *tally)
{
    return tally->failures.count > 0 || (tally->judged >= RUNS_TO_JUDGE_THROUGHPUT && is_starved(self, tally));
}

static bool is_free_of_jams(const fix_search *self, const jam_tally *tally)
{
    return tally->judged == self->runs && tally->time.count == 0 && !is_worthless(self, tally);
}

/* Further runs of a layout that has jammed serve only to rank it for the next round. */
static bool has_jammed_enough(const fix_search *self, const jam_tally *tally)
{
    uint64_t jams = tally->time.count;
    return jams >= JAMS_TO_GIVE_UP || (jams > 0 && (tally->judged >= RUNS_TO_GIVE_UP || is_spent(self)));
}

static bool take_run(void *data, const run_record *record)
{
    const trial *self = data;
    fix_search *search = self->search;
    double earlier_work = self->tally->work;
    if (!tally_add_run(self->tally, search->inquiry->runner, record))
        return rouse_fail_no_memory(search->inquiry->problem);
    search->runs_made++;
    search->work += self->tally->work - earlier_work + WORK_TO_SET_UP * conveyor_equipment_count(self->layout);
    if (has_jammed_enough(search, self->tally) || is_worthless(search, self->tally))
        return false;
    search->has_unproved =
        search->budget == 0 && search->work >= DEFAULT_WORK_WITH_A_PROOF && self->tally->judged < search->runs;
    return !search->has_unproved;
}

/* `round` numbers the sets of seeds. The original ran on set 0, or on a part of it. */
static batch_ending run_trial(fix_search *self, const rouse_model *model, uint64_t round, jam_tally *tally)
{
    variant subject = *self->original;
    subject.model = model;
    trial own = {self, tally, model->description};
    batch work = {.variants = &subject,
                  .variant_count = 1,
                  .seed = self->seed,
                  .first_replication = round * self->runs,
                  .replication_count = self->runs,
                  .take = take_run,
                  .data = &own};
    tally_prepare(&work);
    tally_release(tally);
    return runner_run(self->inquiry->runner, &work);
}

static double seconds_between_jams(const changed_layout *layout)
{
    return layout->tally.seconds / (double)layout->tally.time.count;
}

/* Takes over the layout's tally. */
static void keep_if_better(beam *best, changed_layout layout)
{
    for (size_t i = 0; i < best->count; i++) {
        if (seconds_between_jams(&layout) > seconds_between_jams(&best->layouts[i])) {
            changed_layout worse = best->layouts[i];
            best->layouts[i] = layout;
            layout = worse;
        }
    }
    if (best->count < BEAM_WIDTH)
        best->layouts[best->count++] = layout;
    else
        tally_release(&layout.tally);
}

static batch_ending judge(fix_search *self, changed_layout *layout, const rouse_model *model, beam *best)
{
    self->tried++;
    batch_ending ending = run_trial(self, model, 0, &layout->tally);
    if (ending == BATCH_DONE && is_free_of_jams(self, &layout->tally))
        ending = run_trial(self, model, ++self->proofs, &layout->tally);
    if (self->has_unproved) {
        self->is_cut_short = true;
        tally_release(&layout->tally);
        return ending;
    }
    if (ending != BATCH_DONE || is_worthless(self, &layout->tally)) {
        self->failing += layout->tally.failures.count > 0;
        self->starving += ending == BATCH_DONE && layout->tally.failures.count == 0;
        tally_release(&layout->tally);
        return ending;
    }

    layout->text = arena_copy_text(&self->inquiry->memory, layout->text);
    if (!layout->text) {
        tally_release(&layout->tally);
        rouse_fail_no_memory(self->inquiry->problem);
        return BATCH_FAILED;
    }
    tally_rank(&layout->tally);
    if (is_free_of_jams(self, &layout->tally))
        self->fixed = *layout;
    else
        keep_if_better(best, *layout);
    return BATCH_DONE;
}

/* The reader refuses a remedy that cuts a load off from its `to`, `via` or `branch`. That one is passed over. */
static batch_ending try_remedy(fix_search *self, const changed_layout *base, const conveyor_remedy *idea, beam *best)
{
    inquiry *owner = self->inquiry;
    changed_layout layout = *base;
    layout.tally = (jam_tally){0};
    layout.added[layout.added_count++] = (added_conveyor){idea->id, idea->place, idea->like, idea->length};

    arena scratch = {0};
    rouse_model model;
    rouse_problem refusal = {0};
    batch_ending ending = BATCH_DONE;
    layout.text = conveyor_text_add(&scratch, base->text, idea, owner->problem);
    if (!layout.text) {
        rouse_fail_no_memory(owner->problem);
        ending = BATCH_FAILED;
    } else if (conveyor_text_to_model(layout.text, &owner->request, &model, &refusal)) {
        ending = judge(self, &layout, &model, best);
        model_release(owner->kind, &model);
    } else if (refusal.blame != ROUSE_BAD_INPUT) {
        *owner->problem = refusal;
        ending = BATCH_FAILED;
    }
    arena_release(&scratch);
    return ending;
}

static bool goes_on(const fix_search *self, batch_ending ending)
{
    return ending == BATCH_DONE && !self->fixed.text && !self->is_cut_short;
}

static batch_ending extend(fix_search *self, const changed_layout *base, const jam_tally *jams, beam *best)
{
    inquiry *owner = self->inquiry;
    rouse_model model;
    if (!conveyor_text_to_model(base->text, &owner->request, &model, owner->problem))
        return BATCH_FAILED;

    const json_t *cycles[MOST_CYCLES];
    size_t cycle_count = 0;
    for (; cycle_count < jams->cycle_count && cycle_count < MOST_CYCLES; cycle_count++)
        cycles[cycle_count] = jams->cycles[cycle_count].ids;

    conveyor_remedies ideas;
    batch_ending ending = BATCH_DONE;
    if (!conveyor_propose_remedies(&owner->memory, model.description, base->added_count, cycles, cycle_count, &ideas)) {
        rouse_fail_no_memory(owner->problem);
        ending = BATCH_FAILED;
    }
    for (size_t i = 0; i < ideas.count && goes_on(self, ending); i++) {
        self->is_cut_short = is_spent(self);
        if (!self->is_cut_short)
            ending = try_remedy(self, base, &ideas.items[i], best);
    }
    model_release(owner->kind, &model);
    return ending;
}

batch_ending search_for_fix(fix_search *self)
{
    beam best = {0};
    batch_ending ending = extend(self, &(changed_layout){.text = self->text}, self->before, &best);
    while (best.count > 0) {
        beam bases = best;
        best.count = 0;
        for (changed_layout *base = bases.layouts; base < bases.layouts + bases.count; base++) {
            if (base->added_count < MOST_ADDED && goes_on(self, ending))
                ending = extend(self, base, &base->tally, &best);
            tally_release(&base->tally);
        }
    }
    return ending;
}
