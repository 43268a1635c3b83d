/* A stock sleeps until it has left its tangent by a quantum, or meets a threshold. */
#include "library/dynamics/system.h"

#include <math.h>

/* Near zero the quantum stops shrinking with the value: at this part of the stock's peak, or at this size. */
static const double least_part_of_peak = 1e-3;
static const double least_size = 1e-12;

/* A stock at rest swings about its equilibrium, by less than this many quanta. */
static const double noise_quanta = 3;

/* So many turns within the noise, this close together, would keep the run from ever ending. */
static const int most_swings = 200000;
static const double least_swing_time = 1e-5;

const stock_curves *stock_as_published(const variable *stock)
{
    return stock->has_started ? devs_published(stock->system->sim, stock->model) : &stock->curves;
}

static double quantum_at(const variable *stock, double value)
{
    return stock->system->tolerance * greater(fabs(value), greater(stock->peak * least_part_of_peak, least_size));
}

double stock_quantum(const variable *stock)
{
    return quantum_at(stock, stock->curves.exact.piece.position);
}

static devs_time tick_after(devs_context *ctx, double units)
{
    double ticks_per_unit = (double)devs_ticks(devs_sim_of(ctx), 1);
    return motion_arrival(devs_now(ctx), units * (ticks_per_unit / MOTION_TICKS_PER_SECOND));
}

static void note_turn(devs_context *ctx, variable *self)
{
    swinging *swings = &self->swings;
    double value = self->curves.exact.piece.position;
    bool is_near = fabs(value - swings->around) <= 2 * noise_quanta * stock_quantum(self);
    if (is_near && ++swings->count < most_swings)
        return;
    if (is_near && devs_units(self->system->sim, devs_now(ctx) - swings->since) < most_swings * least_swing_time)
        devs_fail(ctx,
                  "it chatters at %.3g, where a rate switches on and off; let the rate fade, as in "
                  "fmin(rate, level / short_time), or switch it by a threshold",
                  value);
    *swings = (swinging){.since = devs_now(ctx), .around = value};
}

/* Flows that change at one instant are taken up one by one, so only a speed that has lasted can show a turn. */
static void catch_up(devs_context *ctx, variable *self)
{
    figures_follow(self);
    curve before = self->curves.exact;
    self->curves.exact = (curve){devs_now(ctx), curve_at(self->system, before, devs_now(ctx))};
    if (before.since == devs_now(ctx) || before.piece.speed == 0)
        return;
    if (before.piece.speed * self->swings.heading < 0)
        note_turn(ctx, self);
    self->swings.heading = before.piece.speed;
}

static void take_up_rate(variable *self, flow_end *end)
{
    motion_piece net = net_flow_after(end);
    self->curves.exact.piece.speed = net.speed;
    self->curves.exact.piece.accel = net.accel;
}

static void renew_tangent(devs_context *ctx, variable *self, bool has_jumped)
{
    self->curves.tangent = self->curves.exact;
    self->curves.tangent.piece.accel = 0;

    for (const variable_link *reader = self->readers; reader; reader = reader->next)
        devs_interrupt(ctx, reader->to->model, &has_jumped, sizeof has_jumped);
}

static void cross(devs_context *ctx, dynamics_system *system, threshold *line)
{
    line->is_beyond = !line->is_beyond;
    system->acting = ctx;
    if (line->is_beyond)
        line->action(ctx, line->data);
    system->acting = NULL;
}

static void jump(devs_context *ctx, variable *self, double value)
{
    double before = self->curves.exact.piece.position;
    self->curves.exact.piece.position = value;
    figures_follow(self);
    renew_tangent(ctx, self, value != before);

    /* Each threshold that the jump passed is due at once, when the new value has been published. */
    for (threshold *line = self->thresholds; line; line = line->next) {
        double past = (value - line->level) * line->direction;
        if (value != before)
            line->due = (past >= 0) != line->is_beyond ? devs_now(ctx) : DEVS_NEVER;
    }
}

/* A stock that no formula reads and no chart shows needs no tangent. */
static devs_time next_renewal(devs_context *ctx, const variable *self)
{
    if (!self->readers && !self->figures.points)
        return DEVS_NEVER;
    motion_piece tangent = curve_at(self->system, self->curves.tangent, devs_now(ctx));
    motion_piece lead = motion_lead(self->curves.exact.piece, tangent);
    double quantum = stock_quantum(self);
    return tick_after(ctx, lesser(motion_time_to_rise(lead, quantum), motion_time_to_fall(lead, -quantum)));
}

static void plan(devs_context *ctx, variable *self)
{
    motion_piece course = self->curves.exact.piece;
    if (!isfinite(course.position + course.speed + course.accel)) {
        devs_fail(ctx, "its value is no longer a finite number; check its flows, and what is set or added");
        return;
    }
    self->peak = greater(self->peak, fabs(course.position));
    self->renewal = next_renewal(ctx, self);
    devs_time deadline = self->renewal;
    for (threshold *line = self->thresholds; line; line = line->next) {
        bool must_rise = (line->direction > 0) != line->is_beyond;
        double level =
            line->level - (line->is_beyond ? line->direction * noise_quanta * quantum_at(self, line->level) : 0);
        if (line->due != devs_now(ctx))
            line->due = tick_after(ctx, (must_rise ? motion_time_to_rise : motion_time_to_fall)(course, level));
        deadline = earlier(deadline, line->due);
    }
    devs_publish(ctx, &self->curves, sizeof self->curves);
    devs_sleep_until(ctx, deadline);
}

static void stock_on_start(devs_context *ctx, void *state)
{
    variable *self = *(variable **)state;
    self->has_started = true;
    plan(ctx, self);
}

static void stock_on_deadline(devs_context *ctx, void *state)
{
    variable *self = *(variable **)state;
    catch_up(ctx, self);
    if (self->renewal <= devs_now(ctx))
        renew_tangent(ctx, self, false);
    for (threshold *line = self->thresholds; line; line = line->next) {
        if (line->due == devs_now(ctx)) {
            line->due = DEVS_NEVER;
            cross(ctx, self->system, line);
        }
    }
    plan(ctx, self);
}

static void stock_on_interrupt(devs_context *ctx, void *state, const devs_interruption *interruption)
{
    variable *self = *(variable **)state;
    const stock_interrupt *told = interruption->payload;
    catch_up(ctx, self);
    if (told->news == NEWS_RATE)
        take_up_rate(self, told->end);
    else if (told->news == NEWS_SET)
        jump(ctx, self, told->amount);
    else if (told->news == NEWS_INCREASE)
        jump(ctx, self, self->curves.exact.piece.position + told->amount);
    plan(ctx, self);
}

const devs_class dynamics_stock_class = {
    .name = "stock",
    .state_size = sizeof(variable *),
    .published_size = sizeof(stock_curves),
    .interrupt_size = sizeof(stock_interrupt),
    .start = stock_on_start,
    .internal = stock_on_deadline,
    .interrupt = stock_on_interrupt,
};
