#include "library/traffic/variants/timing.h"

#include "library/traffic/scenario/signals.h"

#include <math.h>
#include <string.h>

/* A shorter green is a lead, a lag or a clearance, and stays. */
#define SHORTEST_FREE_GREEN 5
#define LONGEST_RETIMED_CYCLE 3600
#define LONGEST_ACTUATED_GREEN 120

static double timing_seconds(const signal_plan *plan, int index)
{
    const phase *shown = &plan->phases[index];
    if (!plan->is_actuated)
        return shown->duration;
    return fmax(shown->min_duration, fmin(shown->max_duration, LONGEST_ACTUATED_GREEN));
}

static double timing_cycle(const signal_plan *plan)
{
    double cycle = 0;
    for (int index = 0; index < plan->phase_count; index++)
        cycle += timing_seconds(plan, index);
    return cycle;
}

const traffic_programs *traffic_programs_of(const traffic_scenario *scenario)
{
    return scenario->signals;
}

traffic_program_facts traffic_describe_program(const traffic_programs *programs, int signal)
{
    const signal_plan *plan = &programs[signal];
    return (traffic_program_facts){plan->id, plan->is_actuated, plan->phase_count, plan->offset, timing_cycle(plan)};
}

double traffic_phase_seconds(const traffic_programs *programs, int signal, int index)
{
    return timing_seconds(&programs[signal], index);
}

double timing_fit_cycle(const traffic_timed_signal *signal, double cycle)
{
    return fmax(signal->shortest_cycle, fmin(cycle, signal->longest_cycle));
}

/* ---- The space ---- */

static bool can_be_retimed(const signal_plan *plan)
{
    for (int index = 0; !plan->is_actuated && index < plan->phase_count; index++)
        if (plan->phases[index].next[0] != (index + 1) % plan->phase_count)
            return false;
    return retiming_can_write(plan) && timing_cycle(plan) <= LONGEST_RETIMED_CYCLE;
}

static bool is_variable(const signal_plan *plan, const phase *shown)
{
    if (plan->is_actuated)
        return phase_is_green(shown) && shown->min_duration < shown->max_duration;
    bool is_pinned = shown->stated_min > 0 && shown->stated_min == shown->stated_max;
    return phase_is_green(shown) && shown->duration >= SHORTEST_FREE_GREEN && !is_pinned;
}

/* A phase whose green is for no vehicle is for pedestrians, whose needs a run does not show. */
static void free_phases_for(traffic_timed_signal *signal, const lane_link *link)
{
    for (int index = 0; index < signal->plan->phase_count; index++) {
        const phase *shown = &signal->plan->phases[index];
        if (strchr("Gg", shown->states[link->signal_index]) && is_variable(signal->plan, shown))
            signal->is_free[index] = true;
    }
}

/* Links are numbered lane by lane. */
static bool take_links(const traffic_scenario *scenario, traffic_timed_signal *const *by_number, arena *memory)
{
    for (const lane_link *link = scenario->links; link < scenario->links + scenario->link_count; link++) {
        traffic_timed_signal *signal = link->signal >= 0 ? by_number[link->signal] : NULL;
        if (!signal)
            continue;
        free_phases_for(signal, link);
        if (signal->lane_count > 0 && signal->lanes[signal->lane_count - 1] == link->from)
            continue;

        const lane **lanes = arena_take(memory, (size_t)signal->lane_count + 1, sizeof *lanes);
        if (!lanes)
            return false;
        for (int i = 0; i < signal->lane_count; i++)
            lanes[i] = signal->lanes[i];
        lanes[signal->lane_count++] = link->from;
        signal->lanes = lanes;
    }
    return true;
}

static void set_bounds(traffic_timed_signal *signal, traffic_timing_limits limits)
{
    const signal_plan *plan = signal->plan;
    bool has_free = false;
    for (int index = 0; index < plan->phase_count; index++) {
        const phase *shown = &plan->phases[index];
        double seconds = timing_seconds(plan, index);
        double wanted = fmax(limits.min_green, plan->is_actuated ? shown->min_duration + 1 : shown->stated_min);
        signal->least[index] = signal->is_free[index] ? fmin(seconds, wanted) : seconds;
        signal->shortest_cycle += signal->least[index];
        has_free |= signal->is_free[index];
    }
    signal->longest_cycle = has_free ? fmax(limits.max_cycle, timing_cycle(plan)) : signal->shortest_cycle;
}

bool traffic_timing_make(traffic_timing_space *self, const traffic_scenario *scenario, traffic_timing_limits limits,
                         arena *memory)
{
    size_t count = (size_t)scenario->signal_count;
    *self = (traffic_timing_space){scenario, arena_take(memory, count, sizeof *self->signals), 0, 0};
    traffic_timed_signal **by_number = arena_take(memory, count, sizeof *by_number);
    if (!self->signals || !by_number)
        return false;

    for (int number = 0; number < scenario->signal_count; number++) {
        const signal_plan *plan = &scenario->signals[number];
        size_t phases = (size_t)plan->phase_count;
        if (!can_be_retimed(plan))
            continue;
        traffic_timed_signal *signal = by_number[number] = &self->signals[self->signal_count++];
        *signal = (traffic_timed_signal){number,
                                         self->size,
                                         plan->is_actuated,
                                         plan->phase_count,
                                         .plan = plan,
                                         .least = arena_take(memory, phases, sizeof(double)),
                                         .is_free = arena_take(memory, phases, sizeof(bool))};
        self->size += TRAFFIC_AT_WEIGHTS + phases;
        if (!signal->least || !signal->is_free)
            return false;
    }
    if (!take_links(scenario, by_number, memory))
        return false;
    for (int i = 0; i < self->signal_count; i++)
        set_bounds(&self->signals[i], limits);
    return true;
}

/* ---- Points ---- */

static const signal_plan *counterpart(const signal_plan *own, const signal_plan *signals, int count)
{
    for (const signal_plan *other = signals; other < signals + count; other++)
        if (other->phase_count == own->phase_count && other->is_actuated == own->is_actuated &&
            strcmp(other->id, own->id) == 0 && strcmp(other->program, own->program) == 0)
            return other;
    return own;
}

double *traffic_timing_point(const traffic_timing_space *self, const signal_plan *signals, int count, arena *memory)
{
    double *times = arena_take(memory, self->size, sizeof *times);
    for (int i = 0; times && i < self->signal_count; i++) {
        const signal_plan *plan = counterpart(self->signals[i].plan, signals, count);
        double *own = times + self->signals[i].first;
        own[TRAFFIC_AT_CYCLE] = timing_cycle(plan);
        own[TRAFFIC_AT_OFFSET] = plan->offset / own[TRAFFIC_AT_CYCLE];
        for (int index = 0; index < plan->phase_count; index++)
            own[TRAFFIC_AT_WEIGHTS + index] = timing_seconds(plan, index);
    }
    return times;
}

/* Each second goes to the phase that is furthest behind its weight, as seats do in Sainte-Laguë's method. */
static void share_out(const traffic_timed_signal *signal, const double *weights, double seconds, phase *phases)
{
    while (seconds > SHORTEST_PHASE) {
        int neediest = -1;
        double greatest = -1;
        for (int index = 0; index < signal->plan->phase_count; index++) {
            double need = weights[index] / (phases[index].max_duration + 0.5);
            if (signal->is_free[index] && need > greatest) {
                greatest = need;
                neediest = index;
            }
        }
        if (neediest < 0)
            return;
        phases[neediest].max_duration += fmin(1, seconds);
        seconds -= 1;
    }
}

static bool retime(const traffic_timed_signal *signal, const double *own, signal_plan *plan, arena *memory)
{
    phase *phases = arena_copy(memory, plan->phases, (size_t)plan->phase_count, sizeof *phases);
    if (!phases)
        return false;
    for (int index = 0; index < plan->phase_count; index++)
        if (signal->is_free[index])
            phases[index].max_duration = signal->least[index];

    double cycle = timing_fit_cycle(signal, round(own[TRAFFIC_AT_CYCLE]));
    share_out(signal, own + TRAFFIC_AT_WEIGHTS, cycle - signal->shortest_cycle, phases);
    for (phase *shown = phases; shown < phases + plan->phase_count; shown++) {
        if (plan->is_actuated)
            shown->duration = fmin(shown->duration, shown->max_duration);
        else
            shown->duration = shown->min_duration = shown->max_duration;
    }
    if (!plan->is_actuated)
        plan->offset = fmod(round((own[TRAFFIC_AT_OFFSET] - floor(own[TRAFFIC_AT_OFFSET])) * cycle), cycle);
    plan->phases = phases;
    return true;
}

const signal_plan *traffic_timing_programs(const traffic_timing_space *self, const double *times, arena *memory)
{
    const traffic_scenario *scenario = self->scenario;
    signal_plan *plans = arena_copy(memory, scenario->signals, (size_t)scenario->signal_count, sizeof *plans);
    for (const traffic_timed_signal *signal = self->signals; plans && signal < self->signals + self->signal_count;
         signal++)
        if (!retime(signal, times + signal->first, &plans[signal->number], memory))
            return NULL;
    return plans;
}
