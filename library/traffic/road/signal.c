#include "library/traffic/road/signal.h"

#include "library/traffic/road/claims.h"
#include "library/traffic/road/junction.h"
#include "library/traffic/road/record.h"
#include "library/traffic/road/waking.h"
#include "model/text.h"

/* An actuated phase is prolonged by no less than this. */
#define LEAST_EXTENSION 0.1

typedef struct signal_box {
    traffic_run *run;
    const signal_plan *plan;
    signal_state *state;
    int phase;
    devs_time began;
    const lane **approach_lanes; /* for a user's rule: by link index, and NULL where no link has that index */
    traffic_approach *approaches;
} signal_box;

static void show(signal_box *self, int number)
{
    traffic_run *run = self->run;
    self->phase = number;
    self->began = run->now;
    self->state->states = self->plan->phases[number].states;
    const rouse_tracer *tracer = &run->options.tracer;
    if (tracer->mark)
        tracer->mark(tracer->data,
                     &(rouse_mark){.time = run->now, .name = self->plan->id, .state = self->state->states});
    for (chain *link = self->state->waiting.next; link != &self->state->waiting; link = link->next) {
        vehicle *car = OWNER_OF(link, vehicle, watching);
        const lane_link *wanted = junction_link_ahead(car);
        if (!wanted || !state_is_closed(link_state(run, wanted)))
            wake_by(car, run->now);
    }
}

/* ---- Programs ---- */

static double first_duration(const signal_plan *plan, const phase *shown)
{
    return plan->is_actuated ? shown->min_duration : shown->duration;
}

static void program_on_start(devs_context *ctx, void *state)
{
    signal_box *self = state;
    const signal_plan *plan = self->plan;
    const devs_sim *sim = self->run->sim;
    begin_acting(self->run, ctx);

    devs_time cycle = 0;
    for (int number = 0; number < plan->phase_count; number++)
        cycle += devs_ticks(sim, plan->phases[number].duration);
    devs_time offset = plan->offset < 0 ? -devs_ticks(sim, -plan->offset) : devs_ticks(sim, plan->offset);
    devs_time into = cycle > 0 ? ((self->run->now - offset) % cycle + cycle) % cycle : 0;

    int number = 0;
    while (number + 1 < plan->phase_count && into >= devs_ticks(sim, plan->phases[number].duration))
        into -= devs_ticks(sim, plan->phases[number++].duration);
    show(self, number);
    self->began -= into;
    devs_time end = self->began + devs_ticks(sim, first_duration(plan, &plan->phases[number]));
    devs_sleep_until(ctx, end > self->run->now ? end : self->run->now);
}

/* The time since a vehicle was last on one of the phase's detectors. */
static double gap_at(traffic_run *run, const phase *shown)
{
    double latest = -INFINITY;
    for (int index = 0; index < shown->detector_count; index++) {
        const detector *loop = shown->detectors[index];
        record_lane(run, loop->lane, run->now);
        latest = greater(latest, run->detected[loop->number]);
    }
    return motion_seconds(run->now) - latest;
}

/* Of several phases that may follow, an actuated program takes the first whose detectors see traffic. */
static int next_phase(const signal_box *self)
{
    const phase *shown = &self->plan->phases[self->phase];
    for (int index = 0; self->plan->is_actuated && shown->next_count > 1 && index < shown->next_count; index++) {
        const phase *target = &self->plan->phases[shown->next[index]];
        for (int steps = 0; target->detector_count == 0 && steps < self->plan->phase_count; steps++)
            target = &self->plan->phases[target->next[0]];
        if (gap_at(self->run, target) < self->plan->max_gap)
            return shown->next[index];
    }
    return shown->next[0];
}

static void program_on_deadline(devs_context *ctx, void *state)
{
    signal_box *self = state;
    const signal_plan *plan = self->plan;
    const phase *shown = &plan->phases[self->phase];
    begin_acting(self->run, ctx);

    double left = shown->max_duration - motion_seconds(self->run->now - self->began);
    if (plan->is_actuated && left > 1e-6) {
        double extension = plan->max_gap - gap_at(self->run, shown);
        if (extension > 1e-6) {
            devs_sleep(ctx, lesser(greater(extension, LEAST_EXTENSION), left));
            return;
        }
    }
    show(self, next_phase(self));
    devs_sleep(ctx, first_duration(plan, &plan->phases[self->phase]));
}

static const devs_class program_class = {
    .name = "signal", .state_size = sizeof(signal_box), .start = program_on_start, .internal = program_on_deadline};

/* ---- A user's rule ---- */

static traffic_approach survey_approach(traffic_run *run, const lane *road)
{
    traffic_approach seen = {.nearest = INFINITY};
    for (const claim *held = road ? state_of_lane(run, road)->first : NULL; held; held = held->behind) {
        double position = claim_position(held, run->now);
        if (position < 0 || position > road->length)
            continue;
        seen.vehicles++;
        seen.nearest = lesser(seen.nearest, road->length - position);
        if (held->owner->is_waiting) {
            seen.standing++;
            seen.longest_wait = greater(seen.longest_wait, motion_seconds(run->now - held->owner->stood));
        }
    }
    return seen;
}

static void rule_on_wake(devs_context *ctx, void *state)
{
    signal_box *self = state;
    const signal_plan *plan = self->plan;
    begin_acting(self->run, ctx);
    for (int index = 0; index < plan->link_count; index++)
        self->approaches[index] = survey_approach(self->run, self->approach_lanes[index]);

    traffic_signal_request request = {.time = motion_seconds(self->run->now),
                                      .phase = self->phase,
                                      .elapsed = self->phase < 0 ? 0 : motion_seconds(self->run->now - self->began),
                                      .phase_count = plan->phase_count,
                                      .link_count = plan->link_count};
    traffic_signal_answer answer = plan->rule.decide(plan->rule.data, &request, self->approaches);
    if (answer.phase < 0 || answer.phase >= plan->phase_count) {
        devs_fail(ctx, "the rule of signal '%s' chose phase %d; choose one from 0 to %d", plan->id, answer.phase,
                  plan->phase_count - 1);
    } else if (!(answer.duration > 0)) {
        devs_fail(ctx, "the rule of signal '%s' gave a duration of %g s; give one above 0", plan->id, answer.duration);
    } else {
        if (answer.phase != self->phase)
            show(self, answer.phase);
        devs_sleep(ctx, answer.duration);
    }
}

/* The rule has changed its mind, and is asked at once. */
static void rule_on_interrupt(devs_context *ctx, void *state, const devs_interruption *interruption)
{
    (void)interruption;
    rule_on_wake(ctx, state);
}

static const devs_class rule_class = {.name = "signal",
                                      .state_size = sizeof(signal_box),
                                      .start = rule_on_wake,
                                      .internal = rule_on_wake,
                                      .interrupt = rule_on_interrupt};

static bool find_approaches(signal_box *box, int signal)
{
    traffic_run *run = box->run;
    box->approach_lanes = arena_take(&run->memory, (size_t)box->plan->link_count, sizeof *box->approach_lanes);
    box->approaches = arena_take(&run->memory, (size_t)box->plan->link_count, sizeof *box->approaches);
    if (!box->approach_lanes || !box->approaches)
        return false;
    for (const lane_link *link = run->scenario->links; link < run->scenario->links + run->scenario->link_count;
         link++) {
        if (link->signal == signal)
            box->approach_lanes[link->signal_index] = link->from;
    }
    return true;
}

void signals_add(traffic_run *run)
{
    for (int signal = 0; signal < run->scenario->signal_count; signal++) {
        signal_box box = {run, &run->scenario->signals[signal], &run->signals[signal], .phase = -1};
        chain_start(&box.state->waiting);
        if (box.plan->phase_count == 0)
            continue;
        const char *name = text_format(&run->memory, "signal %s", box.plan->id);
        if (!name || (box.plan->rule.decide && !find_approaches(&box, signal))) {
            devs_fail_no_memory(run->sim);
            return;
        }
        devs_add_controller(run->sim, run->model, box.plan->rule.decide ? &rule_class : &program_class, name, &box, 0);
    }
}
