/* A drive's *slack* behind a leader is the distance from its own stopping point to the leader's. It never lets slack
 * fall below zero. The exact way to use it all up would be a curve, so a drive that catches up brakes in steps, each
 * halving the difference in speed, and then copies the leader's acceleration. */
#include "library/conveyor/plant/planner.h"

/* Shares of the top speed: the last step ends at the leader's speed once the difference is below this. */
static const double last_step_share = 0.02;

/* Shares of twice the braking distance: slack below this is not worth closing. It exceeds what the last step leaves. */
static const double margin_share = 0.03;

/* Round a ring, loads can come to copy each other in a circle. A drive whose plan has changed this often within one
 * tick holds its speed where it may. If that does not settle it, it gives up speeding up for a moment. */
enum {
    CHANGES_IN_A_CIRCLE = 12,
    CHANGES_IN_AN_UNSETTLED_CIRCLE = 24
};
static const double moment = 0.01;

/* A plan in the making. */
typedef struct draft {
    motion_plan plan;
    const drive *group;
    devs_time now;
    double top;
    double speed_tolerance;
    double end_speed;
    double end_position; /* NAN if it follows from the speed */
    bool is_in_circle;
} draft;

static void review_by(draft *next, devs_time time)
{
    next->plan.review = earlier(next->plan.review, time);
}

/* Ends an accelerating or braking piece at its end speed. */
static void end_at_speed(draft *next)
{
    motion_piece piece = next->plan.piece;
    if (piece.accel == 0)
        return;
    double seconds = (next->end_speed - piece.speed) / piece.accel;
    double position = isnan(next->end_position) ? motion_after(piece, seconds).position : next->end_position;
    next->plan.end_time = motion_arrival(next->now, seconds);
    next->plan.end = (motion_piece){position, next->end_speed, 0};
}

/* ---- Where speed changes at once ---- */

static void keep_up_with_touching(draft *next, const survey *view)
{
    motion_piece *piece = &next->plan.piece;
    for (size_t at = 0; at < view->leader_count; at++) {
        const leader *ahead = &view->leaders[at];
        double slack = ahead->bound.position - piece->position;
        bool is_slower = ahead->speed < piece->speed - next->speed_tolerance ||
                         (ahead->speed <= piece->speed + next->speed_tolerance && ahead->accel < piece->accel);
        if (slack > next->group->tolerance || !is_slower)
            continue;
        if (slack >= -next->group->tolerance)
            piece->position = ahead->bound.position;
        piece->speed = ahead->speed;
        piece->accel = ahead->accel;
    }
}

static void end_at_stop(draft *next, double stop)
{
    motion_piece piece = next->plan.piece;
    double seconds = motion_time_to_rise(piece, stop);
    devs_time arrival = motion_arrival(next->now, seconds);
    if (arrival < next->plan.end_time) {
        next->plan.end_time = arrival;
        next->plan.end = (motion_piece){stop, piece.speed + piece.accel * seconds, 0};
    }
}

static void plan_jumps(draft *next, const survey *view, double ceiling)
{
    motion_piece *piece = &next->plan.piece;
    double distance = view->stop - piece->position;
    piece->accel = 0;
    if (distance <= next->group->tolerance) {
        if (distance >= -next->group->tolerance)
            piece->position = view->stop;
        piece->speed = 0;
        return;
    }
    piece->speed = ceiling;
    keep_up_with_touching(next, view);
    next->end_speed = piece->accel > 0 ? ceiling : 0;
    end_at_speed(next);
    end_at_stop(next, view->stop);
    for (size_t at = 0; at < view->leader_count; at++) {
        motion_piece slack = motion_lead(view->leaders[at].bound, *piece);
        if (fabs(slack.speed) <= next->speed_tolerance)
            slack.speed = 0;
        review_by(next, motion_deadline(next->now, motion_time_to_fall(slack, 0)));
    }
}

/* ---- Where it ramps ---- */

/* Lowers the acceleration to `accel`. If that is braking, it is needed down to `end_speed`. */
static void restrain(draft *next, double accel, double end_speed, double end_position)
{
    bool is_sooner = accel == next->plan.piece.accel && accel < 0 && end_speed >= next->end_speed &&
                     (end_speed > next->end_speed || isnan(next->end_position));
    if (accel >= next->plan.piece.accel && !is_sooner)
        return;
    next->plan.piece.accel = accel;
    if (accel < 0) {
        next->end_speed = end_speed;
        next->end_position = end_position;
    }
}

/* How far it can go at its present speed before it must brake for the limit. */
static double room_before(motion_piece piece, speed_limit limit)
{
    return limit.at - piece.position - (piece.speed * piece.speed - limit.speed * limit.speed) / (2 * limit.rate);
}

static void obey_limit(draft *next, speed_limit limit)
{
    motion_piece *piece = &next->plan.piece;
    double room = room_before(*piece, limit);
    if (room > next->group->tolerance)
        return;
    bool is_exact = room >= -next->group->tolerance;
    if (piece->speed > limit.speed + next->speed_tolerance) {
        restrain(next, -limit.rate, limit.speed, is_exact ? limit.at : NAN);
        return;
    }
    restrain(next, 0, 0, NAN);
    if (limit.speed == 0) {
        piece->speed = 0;
        piece->position = is_exact ? limit.at : piece->position;
    }
}

static void review_for_limit(draft *next, speed_limit limit)
{
    motion_piece piece = next->plan.piece;
    double room = room_before(piece, limit);
    double pace = 1 + piece.accel / limit.rate;
    if (room > next->group->tolerance && pace > 0)
        review_by(next, motion_deadline(next->now, motion_time_to_cover(piece, room / pace)));
}

typedef enum following {
    FOLLOW_FREELY,
    FOLLOW_CLOSELY,
    FOLLOW_STEPPING_DOWN,
    FOLLOW_FALLING_BACK
} following;

static motion_piece slack_behind(const draft *next, const leader *ahead)
{
    return motion_lead(ahead->bound, motion_stopping_point(next->plan.piece, next->group->rate));
}

static double margin_behind(const draft *next, const leader *ahead)
{
    double closing = greater(next->plan.piece.speed - ahead->speed, 0);
    return (margin_share * next->top * next->top + 2 * ahead->speed * closing) / next->group->rate +
           next->group->tolerance;
}

static bool is_closing(const draft *next, const leader *ahead)
{
    return next->plan.piece.speed > ahead->speed + next->speed_tolerance;
}

static following way_of_following(const draft *next, const leader *ahead, double slack)
{
    if (slack < -next->group->tolerance)
        return FOLLOW_FALLING_BACK;
    if (slack <= next->group->tolerance && is_closing(next, ahead))
        return FOLLOW_STEPPING_DOWN;
    return slack <= margin_behind(next, ahead) ? FOLLOW_CLOSELY : FOLLOW_FREELY;
}

/* The acceleration with which a drive that is no faster than its leader loses no slack. */
static double copied_accel(const draft *next, const leader *ahead)
{
    double rate = next->group->rate;
    if (ahead->accel <= 0)
        return greater(ahead->accel, -rate);
    return next->is_in_circle ? 0 : ahead->accel * (rate / ahead->rate);
}

/* ---- Drawing apart: a drive brakes until a ramp back to the leader's speed would leave the wider gap ---- */

static bool draws_apart(const draft *next, const leader *ahead)
{
    return ahead->spaced.speed > 0 && !next->is_in_circle;
}

/* By how much it is faster than the motion that it aims at. */
static double excess_speed(const draft *next, const leader *ahead)
{
    double excess = next->plan.piece.speed - ahead->spaced.speed;
    return fabs(excess) <= next->speed_tolerance ? 0 : excess;
}

/* How far behind that motion a ramp to its speed would leave the drive. It holds until the two speeds meet. */
static motion_piece spare_spacing(const draft *next, const leader *ahead)
{
    motion_piece piece = next->plan.piece;
    double excess = excess_speed(next, ahead);
    double ramp = excess > 0 || (excess == 0 && piece.accel > 0) ? next->group->rate : -next->group->rate;
    double pace = 1 + piece.accel / ramp;
    return (motion_piece){ahead->spaced.position - piece.position - excess * excess / (2 * ramp), -excess * pace,
                          -piece.accel * pace};
}

static void draw_apart(draft *next, const leader *ahead)
{
    double spare = spare_spacing(next, ahead).position;
    double excess = excess_speed(next, ahead);
    if (spare < -next->group->tolerance || (spare <= next->group->tolerance && excess > 0))
        restrain(next, -next->group->rate, 0, NAN);
    else if (spare <= margin_share * next->top * next->top / next->group->rate && excess == 0)
        restrain(next, 0, 0, NAN);
}

static void review_for_spacing(draft *next, const leader *ahead)
{
    motion_piece spare = spare_spacing(next, ahead);
    double excess = excess_speed(next, ahead);
    if (excess * next->plan.piece.accel < 0)
        review_by(next, motion_arrival(next->now, -excess / next->plan.piece.accel));
    if (spare.position < -next->group->tolerance)
        review_by(next, motion_arrival(next->now, motion_time_to_rise(spare, 0)));
    else if (spare.position > next->group->tolerance)
        review_by(next, motion_arrival(next->now, motion_time_to_fall(spare, 0)));
}

/* ---- Keeping to all of these ---- */

static void obey_leader(draft *next, const leader *ahead)
{
    double slack = slack_behind(next, ahead).position;
    if (draws_apart(next, ahead)) {
        draw_apart(next, ahead);
        if (slack > next->group->tolerance && excess_speed(next, ahead) < 0)
            return;
    }
    switch (way_of_following(next, ahead, slack)) {
    case FOLLOW_FREELY:
        break;
    case FOLLOW_CLOSELY:
        restrain(next, next->is_in_circle && slack > next->group->tolerance ? 0 : copied_accel(next, ahead), 0, NAN);
        break;
    case FOLLOW_STEPPING_DOWN:
    case FOLLOW_FALLING_BACK:
        restrain(next, -next->group->rate, 0, NAN);
        break;
    }
}

static double time_of_step(const draft *next, const leader *ahead)
{
    double closing = next->plan.piece.speed - ahead->speed;
    double easing = ahead->accel - next->plan.piece.accel;
    if (easing <= 0)
        return INFINITY;
    return (closing < last_step_share * next->top ? closing : closing / 2) / easing;
}

static void review_for_leader(draft *next, const leader *ahead)
{
    motion_piece slack = slack_behind(next, ahead);
    following how = way_of_following(next, ahead, slack.position);
    if (draws_apart(next, ahead))
        review_for_spacing(next, ahead);
    if (how == FOLLOW_FALLING_BACK) {
        review_by(next, motion_arrival(next->now, motion_time_to_rise(slack, 0)));
        return;
    }
    if (how == FOLLOW_STEPPING_DOWN) {
        review_by(next, motion_arrival(next->now, time_of_step(next, ahead)));
        return;
    }
    if (how == FOLLOW_CLOSELY)
        review_by(next, motion_arrival(next->now, motion_time_to_rise(slack, 2 * margin_behind(next, ahead))));
    bool loses_none = !is_closing(next, ahead) && next->plan.piece.accel <= copied_accel(next, ahead);
    if (!loses_none && next->plan.piece.accel > -next->group->rate)
        review_by(next, motion_deadline(next->now, motion_time_to_fall(slack, 0)));
}

/* Sheds the rounding error in a speed that is meant to be another's. */
static void settle_speed(draft *next, const survey *view, double ceiling)
{
    double *speed = &next->plan.piece.speed;
    for (size_t at = 0; at < view->leader_count && !next->is_in_circle; at++)
        if (fabs(*speed - view->leaders[at].speed) <= next->speed_tolerance)
            *speed = view->leaders[at].speed;
    if (fabs(*speed - ceiling) <= next->speed_tolerance)
        *speed = ceiling;
    *speed = greater(lesser(*speed, view->top), 0);
}

static void plan_ramps(draft *next, const survey *view, double ceiling)
{
    motion_piece *piece = &next->plan.piece;
    double rate = next->group->rate;
    settle_speed(next, view, ceiling);
    piece->accel = piece->speed < ceiling ? rate : piece->speed > ceiling ? -rate : 0;
    next->end_speed = ceiling;

    speed_limit stop = {view->stop, 0, rate};
    obey_limit(next, stop);
    for (int at = 0; at < view->limit_count; at++)
        obey_limit(next, view->limits[at]);
    for (size_t at = 0; at < view->leader_count; at++)
        obey_leader(next, &view->leaders[at]);
    if (next->is_in_circle && next->group->changes > CHANGES_IN_AN_UNSETTLED_CIRCLE) {
        restrain(next, next->group->piece.accel, 0, NAN);
        review_by(next, motion_arrival(next->now, moment));
    }
    if (piece->accel < 0 && piece->speed <= next->speed_tolerance)
        *piece = (motion_piece){piece->position, 0, 0};

    end_at_speed(next);
    review_for_limit(next, stop);
    for (int at = 0; at < view->limit_count; at++)
        review_for_limit(next, view->limits[at]);
    for (size_t at = 0; at < view->leader_count; at++)
        review_for_leader(next, &view->leaders[at]);
}

motion_plan planner_plan(const drive *group, motion_piece motion, const survey *view, devs_time now)
{
    draft next = {
        .plan = {.piece = motion, .end_time = DEVS_NEVER, .review = DEVS_NEVER},
        .group = group,
        .now = now,
        .top = view->top,
        .speed_tolerance = speed_tolerance(group->rate),
        .end_position = NAN,
        .is_in_circle = group->since == now && group->changes > CHANGES_IN_A_CIRCLE,
    };
    double ceiling = view->wants_to_move ? lesser(view->top, view->cap) : 0;
    if (group->rate == INFINITY)
        plan_jumps(&next, view, ceiling);
    else
        plan_ramps(&next, view, ceiling);
    review_by(&next, next.plan.end_time);
    return next.plan;
}
