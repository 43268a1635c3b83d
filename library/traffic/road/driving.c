#include "library/traffic/road/driving.h"

#include "library/traffic/road/claims.h"
#include "library/traffic/road/courtesy.h"
#include "library/traffic/road/following.h"
#include "library/traffic/road/gridlock.h"
#include "library/traffic/road/junction.h"
#include "library/traffic/road/lane_change.h"
#include "library/traffic/road/record.h"
#include "library/traffic/road/waking.h"

#define SAME_SPEED 1e-6

/* A vehicle that stands this near to a barrier is at it. */
#define AT_BARRIER 0.01

typedef struct plan {
    double accel;
    double speed;      /* that it keeps to */
    double delay;      /* it thinks again after this, */
    double odometer;   /* when its front is here, */
    double stop_point; /* or when its stop point is here */
} plan;

static bool is_at_barrier(const vehicle *car)
{
    return stop_point(car, car->piece) >= car->authority - (car->piece.speed > 0 ? SAME_PLACE : AT_BARRIER);
}

/* Nobody asks for a way that a leader keeps them from using. */
static refusal check_room(const view *seen)
{
    const vehicle *car = seen->car;
    double needed = stop_point(car, car->piece) + LEAST_MOVE;
    for (const leader *ahead = car->run->leaders; ahead < car->run->leaders + seen->count; ahead++) {
        if (ahead->limit.position < needed) {
            double release = ahead->own.position + needed - ahead->limit.position;
            return refused_by(HOLD_ROOM, ahead->who, lesser(release, ahead->parts_at));
        }
    }
    return GRANTED;
}

static refusal pass_barriers(view *seen)
{
    vehicle *car = seen->car;
    while (is_at_barrier(car)) {
        const claim *last = car->last;
        bool is_passable = car->barrier != BARRIER_STOP && car->barrier != BARRIER_DEAD_END;
        refusal answer = is_passable ? check_room(seen) : GRANTED;
        if (answer.kind == HOLD_NONE)
            answer = junction_ask(car);
        if (answer.kind != HOLD_NONE)
            return answer;
        sight_along_claims(seen, last->next);
    }
    return GRANTED;
}

/* Returns whether a limit from `start` on binds already; if not, the plan wakes in time to brake for it. */
static bool heed_limit(const vehicle *car, plan *next, double start, double limit)
{
    if (limit >= next->speed)
        return false;
    double braking_point = start + limit * limit * car->braking;
    if (stop_point(car, car->piece) < braking_point - SAME_PLACE) {
        next->stop_point = lesser(next->stop_point, braking_point);
        return false;
    }
    next->speed = limit;
    return true;
}

/* Sets the speed and the acceleration for an empty road. Returns the odometer at which the speed rises. */
static double heed_limits(const vehicle *car, plan *next)
{
    double rise = INFINITY;
    next->speed = car->front->speed;
    for (const claim *held = car->front->next; held; held = held->next) {
        if (heed_limit(car, next, held->start, held->speed))
            rise = INFINITY;
        else if (held->speed > next->speed)
            rise = lesser(rise, held->start);
    }
    heed_limit(car, next, car->arrival, car->arrival_speed);

    double excess = car->piece.speed - next->speed;
    next->accel = excess < -SAME_SPEED ? car->accel : excess > SAME_SPEED ? -car->decel : 0;
    return rise;
}

static void see_neighbours(view *seen, const lane_wish *wish)
{
    vehicle *car = seen->car;
    if (wish->lead)
        sight_beside(seen, wish->lead, wish->lead_offset);
    if (car->favoured && !courtesy_is_possible(car))
        courtesy_withdraw(car);
    if (car->favoured)
        sight_beside(seen, car->favoured, car->favoured_at);
}

static void follow(view *seen, const lane_wish *wish, plan *next)
{
    vehicle *car = seen->car;
    stop_watching(car);
    sight_beyond_claims(seen);
    see_neighbours(seen, wish);

    following law = follow_leaders(seen, next->accel);
    car->is_free = !law.binding;
    car->is_unhindered = law.accel == next->accel;
    car->rethink = motion_deadline(car->run->now, law.delay);
    next->accel = law.accel;
    if (law.binding && law.binding->kind != LEADER_CLAIMED)
        watch_leader(car, law.binding->who);
}

/* Whether all that the vehicle has just come to see is the one that it was following already. Its interrupts came a
 * little later while it had no lane in common with it, so one that may be pending is brought forward. */
static bool knows_leaders(const view *seen)
{
    vehicle *car = seen->car;
    if (seen->count == 0)
        return true;
    const leader *ahead = car->run->leaders;
    if (seen->count > 1 || ahead->who != car->watched || ahead->parts_at < INFINITY)
        return false;

    stop_watching(car);
    if (motion_seconds(car->rethink - car->run->now) <= car->tau) {
        double delay = motion_time_to_rise(stop_point_motion(car->piece, car->braking), ahead->limit.position);
        car->rethink = earlier(car->rethink, motion_deadline(car->run->now, delay));
    }
    return true;
}

/* A wake for a barrier, a limit or a look aside leaves the acceleration alone unless it brings something new. So the
 * law does not depend on where edges end, and is not worked out for nothing. */
static bool may_keep_accel(const vehicle *car, const lane_wish *wish)
{
    return car->run->now < car->rethink && car->hold == HOLD_NONE && car->piece.speed > 0 && !wish->lead &&
           !car->favoured && !(is_at_barrier(car) && sight_parts_at_line(car));
}

/* The one whose motion the vehicle's plan allows for, on its last claim. A cleared claim proves nothing, as it stays
 * listed while its owner sleeps, after those that came between have gone. */
static const vehicle *known_leader(const vehicle *car)
{
    const claim *ahead = car->last->ahead;
    return ahead && !claim_is_cleared(ahead, car->run->now) ? ahead->owner : NULL;
}

/* Full braking keeps the stop point where it is. */
static void plan_to_hold(vehicle *car, const refusal *answer, plan *next)
{
    stop_watching(car);
    if (answer->kind == HOLD_SIGNAL)
        junction_await_signal(car);
    next->accel = car->piece.speed > 0 ? -car->decel : 0;
    next->speed = INFINITY;
    next->delay = watch_refusal(car, answer);
}

static void plan_motion(vehicle *car, const lane_wish *wish, plan *next)
{
    bool keeps = may_keep_accel(car, wish);
    view seen = {.car = car};
    if (!keeps)
        sight_along_claims(&seen, car->rear);
    else
        seen.last_seen = known_leader(car);

    refusal answer = pass_barriers(&seen);
    car->hold = answer.kind;
    if (answer.kind != HOLD_NONE) {
        plan_to_hold(car, &answer, next);
        return;
    }

    next->stop_point = car->authority;
    double rise = heed_limits(car, next);
    double free_accel = next->accel;
    bool is_at_zipper = car->piece.position >= car->zipper - SAME_PLACE;
    if (keeps && free_accel == car->free_accel && !is_at_zipper && knows_leaders(&seen)) {
        next->accel = car->piece.accel;
    } else {
        if (keeps) {
            seen = (view){.car = car};
            sight_along_claims(&seen, car->rear);
        }
        follow(&seen, wish, next);
    }
    car->free_accel = free_accel;
    bool cruises = next->accel == 0 && car->piece.speed >= next->speed - SAME_SPEED;
    next->odometer = lesser(car->arrival, cruises ? rise : INFINITY);
    if (!is_at_zipper)
        next->odometer = lesser(next->odometer, car->zipper);
}

static void plan_lane_change(vehicle *car, lane_wish *wish, plan *next)
{
    lane_change_look_ahead(car, wish);
    bool can_watch = !chain_is_linked(&car->watching) || car->watched == wish->refusal.blocker;
    if (car->piece.speed == 0 && next->accel == 0 && wish->refusal.blocker)
        wish->delay = can_watch ? watch_refusal(car, &wish->refusal) : INFINITY;
    next->delay = lesser(next->delay, wish->delay);
    next->odometer = lesser(next->odometer, wish->odometer);
}

static void adopt(vehicle *car, const plan *next)
{
    devs_time now = car->run->now;
    motion_piece *piece = &car->piece;
    piece->accel = next->accel;
    car->final_speed = next->accel > 0 || piece->speed > next->speed + SAME_SPEED ? next->speed : 0;
    car->until = next->accel == 0 ? DEVS_NEVER : motion_arrival(now, (car->final_speed - piece->speed) / next->accel);

    double delay = next->delay;
    if (next->stop_point < INFINITY)
        delay = lesser(delay, motion_time_to_rise(stop_point_motion(*piece, car->braking), next->stop_point));
    if (next->odometer < INFINITY)
        delay = lesser(delay, motion_time_to_rise(*piece, next->odometer));
    car->rethink = earlier(car->hold == HOLD_NONE ? car->rethink : DEVS_NEVER, car->until);
    car->wake = earlier(car->rethink, motion_deadline(now, delay));
}

static void note_waiting(vehicle *car)
{
    bool waits = is_standing(car->piece);
    if (waits && !car->is_waiting) {
        car->stood = car->run->now;
        record_halt(car);
    } else if (!waits && car->is_waiting) {
        record_moving_off(car);
        car->is_gridlocked = false;
    }
    car->is_waiting = waits;
    if (!waits)
        return;
    if (car->piece.speed == 0)
        junction_yield_zones(car);
    car->wake = earlier(car->wake, gridlock_next_patrol(car));
}

void drive(vehicle *car)
{
    double accel_before = car->piece.accel;
    hold_kind hold_before = car->hold;
    bool insisted = car->insists;
    car->insists = false;

    lane_wish wish = {.delay = INFINITY, .odometer = INFINITY, .refusal.delay = INFINITY};
    lane_change_consider(car, &wish);
    if (!car->front)
        return;
    plan next = {.delay = INFINITY, .odometer = INFINITY, .stop_point = INFINITY};
    plan_motion(car, &wish, &next);
    plan_lane_change(car, &wish, &next);
    adopt(car, &next);
    note_waiting(car);

    if (car->piece.accel != accel_before)
        announce_motion(car, accel_before);
    else if (car->hold != hold_before || car->insists != insisted)
        announce_intent(car);
}
