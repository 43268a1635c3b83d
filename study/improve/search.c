/* A race between plans from formulas finds a start. From there an evolution strategy moves all times at once: it tries
 * mirrored pairs of steps on one seed, and follows the better half. The mean of many steps averages out the noise of
 * single runs. A last race keeps it from ending worse than it began. */
#include "study/improve/search.h"

#include "base/normal.h"

#include <math.h>
#include <string.h>

#define POPULATION 12
#define PARENTS 5
#define MOST_RACERS 32
#define FINAL_SHARE 0.08 /* of the runs */
#define START_SHARE 0.25
#define MOST_START_RUNS 120

/* Standard deviations of the first steps: relative for cycles and weights, and in cycles for offsets. */
#define CYCLE_STEP 0.08
#define OFFSET_STEP 0.14
#define WEIGHT_STEP 0.22
#define LAST_STEP_SHARE 0.35
#define WARM_STEP_SHARE 0.6

/* The likeliest come first, since a small budget tries only some. */
static const double common_cycles[] = {60, 90, 75, 50, 110, 40};
#define CYCLE_COUNT (sizeof common_cycles / sizeof *common_cycles)

typedef struct search {
    trials *bench;
    const search_task *task;
    const traffic_timing_space *space;
    arena memory;
    devs_random random;
    double *racers[MOST_RACERS]; /* points; the first is the best so far */
    size_t racer_count;
} search;

/* Runs the points, and sorts them with the best first. Ties keep their order. */
static bool rank_points(search *self, double **points, double *totals, size_t count, uint64_t replications)
{
    arena memory = {0};
    entrant entrants[MOST_RACERS];
    bool is_run = true;
    for (size_t i = 0; is_run && i < count; i++) {
        entrants[i] =
            (entrant){self->task->network, .signals = traffic_timing_programs(self->space, points[i], &memory)};
        is_run = entrants[i].signals || trials_lack_memory(self->bench);
    }
    is_run = is_run && trials_run(self->bench, entrants, count, replications);
    arena_release(&memory);

    for (size_t i = 0; is_run && i < count; i++) {
        double total = totals[i] + entrants[i].seconds.mean * (double)replications;
        double *times = points[i];
        size_t place = i;
        for (; place > 0 && totals[place - 1] > total; place--) {
            totals[place] = totals[place - 1];
            points[place] = points[place - 1];
        }
        totals[place] = total;
        points[place] = times;
    }
    return is_run;
}

/* Successive halving, until one racer is left. */
static bool race(search *self, uint64_t runs)
{
    double totals[MOST_RACERS] = {0};
    for (size_t count = self->racer_count; count > 1 && runs >= count; count = (count + 1) / 2) {
        uint64_t rounds = (uint64_t)ceil(log2((double)count));
        uint64_t replications = runs / rounds / count > 0 ? runs / rounds / count : 1;
        if (!rank_points(self, self->racers, totals, count, replications))
            return false;
        runs -= count * replications;
    }
    self->racer_count = 1;
    return true;
}

/* NULL after a problem. */
static double *add_racer(search *self, const double *times)
{
    double *copy = arena_copy(&self->memory, times, self->space->size, sizeof *copy);
    if (copy)
        self->racers[self->racer_count++] = copy;
    else
        trials_lack_memory(self->bench);
    return copy;
}

/* ---- Starts ---- */

static double best_own_cycle(const search *self, const traffic_timed_signal *signal, double *times)
{
    double best = 0;
    double least = INFINITY;
    for (size_t i = 0; i < CYCLE_COUNT; i++) {
        times[signal->first + TRAFFIC_AT_CYCLE] = common_cycles[i];
        double delay = traffic_balance_splits(signal, self->task->flows, times);
        if (delay < least) {
            least = delay;
            best = common_cycles[i];
        }
    }
    return best;
}

/* The `cycle` is common to all static signals. 0 keeps each one's, and INFINITY gives each the best for itself. */
static bool add_start(search *self, double cycle, bool is_balanced)
{
    double *times = add_racer(self, self->task->start);
    for (int i = 0; times && i < self->space->signal_count; i++) {
        const traffic_timed_signal *signal = &self->space->signals[i];
        if (signal->is_actuated)
            continue;
        if (cycle > 0)
            times[signal->first + TRAFFIC_AT_CYCLE] = isinf(cycle) ? best_own_cycle(self, signal, times) : cycle;
        if (is_balanced)
            traffic_balance_splits(signal, self->task->flows, times);
    }
    return times != NULL;
}

static bool find_start(search *self, uint64_t runs)
{
    if (!add_start(self, 0, true) || (!self->task->is_warm && !add_start(self, INFINITY, true)))
        return false;
    for (size_t i = 0; !self->task->is_warm && i < CYCLE_COUNT; i++)
        if (!add_start(self, common_cycles[i], true) || !add_start(self, common_cycles[i], false))
            return false;
    if (self->racer_count > runs / 2)
        self->racer_count = runs / 2 > 0 ? runs / 2 : 1;
    return race(self, runs);
}

/* ---- Evolution ---- */

/* Normal, but with no wild values. */
static double draw_step(search *self, double deviation)
{
    return fmax(-3, fmin(normal_draw(&self->random), 3)) * deviation;
}

/* The first static signal that has this one's cycle. An actuated one keeps in step with none. */
static const traffic_timed_signal *pace_setter(const search *self, const traffic_timed_signal *signal,
                                               const double *times)
{
    for (const traffic_timed_signal *other = self->space->signals; !signal->is_actuated && other < signal; other++)
        if (!other->is_actuated && times[other->first + TRAFFIC_AT_CYCLE] == times[signal->first + TRAFFIC_AT_CYCLE])
            return other;
    return signal;
}

/* Signals that share a cycle change it together, and so stay in step. The others go their own ways: where a signal has
 * one free green, its cycle is all that sets its split. */
static void draw_pair(search *self, const double *middle, double scale, double *one, double *other)
{
    for (int i = 0; i < self->space->signal_count; i++) {
        const traffic_timed_signal *signal = &self->space->signals[i];
        size_t cycle = signal->first + TRAFFIC_AT_CYCLE;
        size_t offset = signal->first + TRAFFIC_AT_OFFSET;
        const traffic_timed_signal *setter = pace_setter(self, signal, middle);
        double deviation = signal->is_actuated ? WEIGHT_STEP : CYCLE_STEP;
        double step = setter == signal ? draw_step(self, scale * deviation) : 0;
        one[cycle] = setter == signal ? middle[cycle] * (1 + step) : one[setter->first + TRAFFIC_AT_CYCLE];
        other[cycle] = setter == signal ? middle[cycle] * (1 - step) : other[setter->first + TRAFFIC_AT_CYCLE];

        step = traffic_part_count(self->space->scenario, TRAFFIC_SIGNAL) > 1 ? draw_step(self, scale * OFFSET_STEP) : 0;
        one[offset] = middle[offset] + step;
        other[offset] = middle[offset] - step;
        for (int index = 0; index < signal->phase_count; index++) {
            size_t weight = signal->first + TRAFFIC_AT_WEIGHTS + (size_t)index;
            step = signal->is_free[index] ? draw_step(self, scale * WEIGHT_STEP) : 0;
            one[weight] = middle[weight] * (1 + step);
            other[weight] = middle[weight] * (1 - step);
        }
    }
}

static void follow_parents(const search *self, double *const *ranked, double *middle)
{
    static const double shares[PARENTS] = {0.3, 0.25, 0.2, 0.15, 0.1};
    memset(middle, 0, self->space->size * sizeof *middle);
    for (int parent = 0; parent < PARENTS; parent++)
        for (size_t i = 0; i < self->space->size; i++)
            middle[i] += shares[parent] * ranked[parent][i];
}

/* It leaves the last mean as the first racer, and the start and the mean at half time behind it. */
static bool evolve(search *self, uint64_t generations)
{
    double *middle = self->racers[0];
    double *population[POPULATION];
    for (int i = 0; i < POPULATION; i++) {
        population[i] = arena_take(&self->memory, self->space->size, sizeof(double));
        if (!population[i])
            return trials_lack_memory(self->bench);
    }

    for (uint64_t generation = 0; generation < generations; generation++) {
        if ((generation == 0 || generation == generations / 2) && !add_racer(self, middle))
            return false;
        double scale = pow(LAST_STEP_SHARE, (double)generation / (double)generations) *
                       (self->task->is_warm ? WARM_STEP_SHARE : 1);
        for (int i = 0; i < POPULATION; i += 2)
            draw_pair(self, middle, scale, population[i], population[i + 1]);
        if (!rank_points(self, population, (double[POPULATION]){0}, POPULATION, 1))
            return false;
        follow_parents(self, population, middle);
    }
    return true;
}

static void explore(search *self)
{
    uint64_t runs = self->task->runs;
    uint64_t end = self->bench->runs + runs;
    uint64_t for_start = (uint64_t)fmin((double)runs * START_SHARE, self->task->is_warm ? 8 : MOST_START_RUNS);
    uint64_t for_final = (uint64_t)fmax((double)runs * FINAL_SHARE, 6);
    if (runs < for_start + for_final + POPULATION)
        find_start(self, runs);
    else if (find_start(self, for_start) && evolve(self, (end - self->bench->runs - for_final) / POPULATION))
        race(self, end - self->bench->runs);
}

const traffic_programs *search_signals(trials *bench, const search_task *task)
{
    if (task->space->signal_count == 0)
        return traffic_programs_of(task->space->scenario);

    search self = {bench, task, task->space, .random = devs_random_from(bench->seed + bench->next_replication)};
    const traffic_programs *found = NULL;
    if (add_racer(&self, task->start))
        explore(&self);
    if (bench->ending != BATCH_FAILED)
        found = traffic_timing_programs(self.space, self.racers[0], &bench->inquiry->memory);
    if (bench->ending != BATCH_FAILED && !found)
        trials_lack_memory(bench);
    arena_release(&self.memory);
    return found;
}
