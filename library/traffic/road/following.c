#include "library/traffic/road/following.h"

/* Closing up over a shorter time than this multiplies the events in stop-and-go traffic. */
#define LEAST_HORIZON 3.0

/* An acceleration is kept if the law asks for one this close to it. */
#define SAME_ACCEL 0.3

/* A follower copies its leader's acceleration while it trails by `tau` to within these. */
#define LOCK_SPEED 0.05
#define LOCK_DISTANCE 0.25
#define UNLOCK_DISTANCE 0.5

/* The share of full braking with which a vehicle drops back behind one beside it. */
#define GENTLE_BRAKING 0.25

typedef enum manner {
    CLOSING,  /* for the horizon */
    LOCKED,   /* until it drifts off */
    GUARDING, /* for the reaction time */
    RESTING   /* it stops, or stands, behind a limit that stands */
} manner;

typedef struct response {
    double accel;
    manner manner;
} response;

/* The acceleration that puts the stop point `distance` ahead of the front's present place after `time`. */
static double aim(const vehicle *car, double distance, double time)
{
    double speed = car->piece.speed;
    if (distance <= speed * speed * car->braking + 2 * SAME_PLACE)
        return -car->decel;
    if (2 * distance <= speed * time)
        return -speed * speed / (2 * distance);
    double slowing = car->decel * time / 2;
    return (sqrt(slowing * slowing + car->decel * (2 * distance - speed * time)) - slowing - speed) / time;
}

static motion_piece stop_point_after(const vehicle *car, double accel, double time)
{
    motion_piece piece = {car->piece.position, car->piece.speed, accel};
    return motion_after(stop_point_motion(piece, car->braking), time);
}

/* It does while the leader stands, or brakes as hard as the follower reckons with. */
static bool limit_stands(const leader *ahead)
{
    return fabs(ahead->limit.speed) + fabs(ahead->limit.accel) < 1e-9;
}

/* Over (v + vl) / b, one piece joins a cruising leader exactly. The leader's piece is not trusted past its end. */
static double horizon_for(const vehicle *car, const leader *ahead)
{
    double joining = greater(LEAST_HORIZON, (car->piece.speed + ahead->own.speed) * 2 * car->braking);
    double remaining = motion_seconds(ahead->who->until - car->run->now);
    return greater(car->tau, lesser(joining, car->tau + remaining));
}

static bool can_lock(const vehicle *car, const leader *ahead)
{
    return fabs(car->piece.speed + ahead->own.accel * car->tau - ahead->own.speed) < LOCK_SPEED &&
           ahead->own.speed > 0 && car->piece.speed + ahead->own.accel > 0 && ahead->own.accel >= -car->decel &&
           fabs(stop_point_after(car, ahead->own.accel, car->tau).position - ahead->limit.position) < LOCK_DISTANCE;
}

static response close_up(const vehicle *car, const leader *ahead)
{
    if (can_lock(car, ahead))
        return (response){ahead->own.accel, LOCKED};

    bool stands = limit_stands(ahead);
    double room = motion_after(ahead->limit, ahead->horizon - car->tau).position - car->piece.position;
    if (car->piece.speed == 0 && room < LEAST_MOVE)
        return (response){0, stands ? RESTING : CLOSING};

    double accel = aim(car, room, ahead->horizon);
    if (stands && (2 * room <= car->piece.speed * ahead->horizon + SAME_PLACE ||
                   stop_point(car, car->piece) >= ahead->limit.position - 2 * SAME_PLACE))
        return (response){accel, RESTING};
    bool keeps = car->piece.accel != 0 && fabs(accel - car->piece.accel) < SAME_ACCEL;
    return (response){keeps ? car->piece.accel : accel, CLOSING};
}

static response respond(const vehicle *car, const leader *ahead, double free_accel)
{
    response wish = close_up(car, ahead);
    double room = ahead->limit.position - car->piece.position;
    if (ahead->kind == LEADER_BESIDE && stop_point(car, car->piece) > ahead->limit.position + LEAST_MOVE) {
        double gently = -GENTLE_BRAKING * car->decel;
        return car->piece.speed > 0 ? (response){greater(wish.accel, gently), GUARDING} : wish;
    }
    if (wish.manner == RESTING)
        return wish;

    double accel = lesser(wish.accel, free_accel);
    bool stops_first = car->piece.speed + accel * car->reaction < 0;
    if (!stops_first && stop_point_after(car, accel, car->reaction).position <= ahead->limit.position)
        return wish;
    double guard = aim(car, room, car->reaction);
    return guard < wish.accel ? (response){guard, GUARDING} : wish;
}

/* How long until the stop point is `slack` past where the limit was `lag` earlier; `lag` at the least. */
static double time_to_catch(motion_piece stop, const leader *ahead, double lag, double slack)
{
    return lag + motion_time_to_rise(motion_lead(motion_after(stop, lag), ahead->limit), slack);
}

static double time_while_bound(const vehicle *car, motion_piece stop, const leader *ahead, manner how)
{
    if (how == RESTING)
        return INFINITY;
    if (how == GUARDING)
        return ahead->kind == LEADER_BESIDE ? car->tau : car->reaction;

    double delay = ahead->horizon;
    if (how == LOCKED) {
        motion_piece error = motion_lead(motion_after(stop, car->tau), ahead->limit);
        double drift =
            lesser(motion_time_to_rise(error, UNLOCK_DISTANCE), motion_time_to_fall(error, -UNLOCK_DISTANCE));
        delay = greater(drift, car->tau);
    }
    return lesser(delay, time_to_catch(stop, ahead, car->reaction, SAME_PLACE));
}

static double time_while_unbound(const vehicle *car, motion_piece stop, const leader *ahead)
{
    double caught = time_to_catch(stop, ahead, car->tau, SAME_PLACE);
    if (caught >= ahead->horizon && ahead->limit.accel >= 0)
        return caught;
    return lesser(greater(caught, ahead->horizon), time_to_catch(stop, ahead, car->reaction, SAME_PLACE));
}

following follow_leaders(const view *seen, double free_accel)
{
    const vehicle *car = seen->car;
    leader *leaders = car->run->leaders;
    following result = {free_accel, INFINITY, NULL};
    manner how = CLOSING;
    for (size_t i = 0; i < seen->count; i++) {
        leader *ahead = &leaders[i];
        ahead->horizon = horizon_for(car, ahead);
        response wish = respond(car, ahead, free_accel);
        if (wish.accel < result.accel || (wish.manner == LOCKED && wish.accel == result.accel)) {
            result.accel = wish.accel;
            result.binding = ahead;
            how = wish.manner;
        }
    }
    if (car->piece.speed == 0)
        result.accel = greater(result.accel, 0);

    motion_piece stop = stop_point_after(car, result.accel, 0);
    for (size_t i = 0; i < seen->count; i++) {
        const leader *ahead = &leaders[i];
        if (!result.binding || ahead != result.binding) {
            result.delay = lesser(result.delay, time_while_unbound(car, stop, ahead));
            continue;
        }
        result.delay = lesser(result.delay, time_while_bound(car, stop, ahead, how));
        if (ahead->parts_at < INFINITY)
            result.delay = lesser(result.delay, motion_time_to_rise(ahead->own, ahead->parts_at) + 1e-6);
    }
    return result;
}
