/* A flow fits a line to its formula, and sleeps for as long as the line holds. */
#include "library/dynamics/system.h"

#include <math.h>

/* A formula of time gives no notice of a pulse. So no step is longer than this part of the time so far, nor than the
 * shortest pulse yet, down to the second part. */
static const double most_part_of_time = 1.0 / 2000;
static const double least_part_of_time = 1e-6;

/* A rate that leaves its line by this part of its peak has jumped. */
static const double part_of_jump = 1e-3;

static double walk_to(variable *self, double ahead, bool is_exact)
{
    dynamics_system *system = self->system;
    devs_time now = devs_clock(system->sim);
    if (self->kind == VARIABLE_TIME) {
        system->is_moving = true;
        return devs_units(system->sim, now) + ahead;
    }
    if (holds_amount(self)) {
        const stock_curves *curves = stock_as_published(self);
        motion_piece piece = curve_at(system, is_exact ? curves->exact : curves->tangent, now);
        system->is_moving |= piece.speed != 0;
        return motion_after(piece, ahead).position;
    }
    if (self->visit == system->walk)
        return self->value;

    const dynamics_formula *formula = &self->formula;
    double inputs[DYNAMICS_MOST_INPUTS];
    double product = 1;
    for (int at = 0; at < formula->input_count; at++) {
        inputs[at] = walk_to(system->variables[formula->inputs[at]], ahead, is_exact);
        product *= inputs[at];
    }
    self->visit = system->walk;
    self->value = formula->function ? formula->function(inputs, formula->data) : product;
    return self->value;
}

double formula_value(variable *self, double ahead, bool is_exact)
{
    self->system->walk++;
    self->system->is_moving = false;
    return walk_to(self, ahead, is_exact);
}

/* An amount that neither end would notice. It lets a step pass a zero or a jump of the rate. */
static double negligible_amount(const variable *self)
{
    double quantum = INFINITY;
    for (int end = 0; end < 2; end++)
        if (self->ends[end].stock)
            quantum = lesser(quantum, stock_quantum(self->ends[end].stock));
    return quantum * self->system->tolerance;
}

/* The line meets the formula now and at two thirds of the step, so it carries the right amount even if the rate is
 * quadratic. The step is halved until the line is within the tolerance at its end too. Returns the slope. */
static double fit_line(variable *self, double rate)
{
    double negligible = negligible_amount(self);
    for (; self->step > 1; self->step /= 2) {
        double step = devs_units(self->system->sim, self->step);
        double slope = (formula_value(self, step * 2 / 3, false) - rate) / (step * 2 / 3);
        double miss = fabs(formula_value(self, step, false) - (rate + slope * step));
        if (miss <= self->system->tolerance * fabs(rate) || miss * step <= negligible)
            return slope;
    }
    return 0;
}

static void note_jump(variable *self, double rate, devs_time now)
{
    pulses *seen = &self->pulses;
    double jump = rate - self->amount.piece.speed;
    double surprise = rate - curve_at(self->system, self->amount, now).speed;
    seen->peak = greater(seen->peak, fabs(rate));
    if (lesser(fabs(jump), 4 * fabs(surprise)) <= part_of_jump * seen->peak || now == self->amount.since)
        return;
    if (jump * seen->last_jump < 0 && (seen->shortest == 0 || now - seen->last_time < seen->shortest))
        seen->shortest = now - seen->last_time;
    seen->last_jump = jump;
    seen->last_time = now;
}

static void keep_step_within_pulses(variable *self, double rate, devs_time now)
{
    note_jump(self, rate, now);
    double so_far = greater((double)now, (double)devs_ticks(self->system->sim, 1));
    double longest = most_part_of_time * so_far;
    if (self->pulses.shortest > 0)
        longest = lesser(longest, greater((double)self->pulses.shortest, least_part_of_time * so_far));
    self->step = earlier(self->step, (devs_time)ceil(longest));
}

static void plan(devs_context *ctx, variable *self)
{
    double rate = formula_value(self, 0, false);
    bool is_steady = !self->system->is_moving;
    if (!isfinite(rate)) {
        devs_fail(ctx, "its rate is %g; guard the formula, for a stock may overshoot a bound by a quantum", rate);
        return;
    }
    devs_time now = devs_now(ctx);
    if (self->reads_time && self->has_function)
        keep_step_within_pulses(self, rate, now);
    double flowed = curve_at(self->system, self->amount, now).position;
    self->amount = (curve){now, {flowed, rate, is_steady ? 0 : fit_line(self, rate)}};
    devs_publish(ctx, &self->amount, sizeof self->amount);
    for (flow_end *end = self->ends; end < self->ends + 2; end++)
        if (end->stock)
            devs_interrupt(ctx, end->stock->model, &(stock_interrupt){NEWS_RATE, .end = end}, sizeof(stock_interrupt));
    devs_sleep_until(ctx, is_steady || self->step >= DEVS_NEVER - now ? DEVS_NEVER : now + self->step);
}

static void flow_on_start(devs_context *ctx, void *state)
{
    (void)state;
    devs_sleep(ctx, 0);
}

static void flow_on_deadline(devs_context *ctx, void *state)
{
    variable *self = *(variable **)state;
    if (self->step < DEVS_NEVER / 2)
        self->step *= 2;
    plan(ctx, self);
}

/* A step that has grown while an input was shut says nothing of a function once it is open. */
static void flow_on_interrupt(devs_context *ctx, void *state, const devs_interruption *interruption)
{
    variable *self = *(variable **)state;
    bool has_jumped = *(const bool *)interruption->payload;
    bool was_shut = self->amount.piece.speed == 0 && self->amount.piece.accel == 0;
    if (self->has_function && (has_jumped || (was_shut && self->reads_time)))
        self->step = 1;
    plan(ctx, self);
}

const devs_class dynamics_flow_class = {
    .name = "flow",
    .state_size = sizeof(variable *),
    .published_size = sizeof(curve),
    .interrupt_size = sizeof(bool),
    .start = flow_on_start,
    .internal = flow_on_deadline,
    .interrupt = flow_on_interrupt,
};
