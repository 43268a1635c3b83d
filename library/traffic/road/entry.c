#include "library/traffic/road/entry.h"

#include "library/traffic/road/fitting.h"

#define RANDOM_TRIES 10
#define MOST_SLOWINGS 8

/* A vehicle that may enter anywhere on a lane has no one blocker to wait for. It tries again after this, for
 * each so many gaps that it has looked at. */
#define RETRY 1.0
#define GAPS_A_RETRY 30.0

/* A tail starts this far into the lane. */
#define BASE_MARGIN 0.1

typedef struct entry_speed {
    double speed;
    bool may_be_lowered; /* for the vehicle ahead. For the road ahead, any is */
} entry_speed;

double lane_mean_speed(traffic_run *run, const lane *road)
{
    const lane_state *state = claims_on(run, road);
    double sum = 0;
    for (const claim *held = state->first; held; held = held->behind)
        sum += motion_at(held->owner, run->now).speed;
    return state->count > 0 ? sum / state->count : road->speed;
}

static entry_speed choose_speed(vehicle *car, choice speed)
{
    double cruising = cruising_speed(car, car->lane);
    const claim *last = claims_on(car->run, car->lane)->last;
    switch (speed.kind) {
    case SPEED_RANDOM:
        return (entry_speed){cruising * devs_uniform(&car->booking.random), true};
    case SPEED_MAX:
        return (entry_speed){cruising, true};
    case SPEED_DESIRED:
        return (entry_speed){cruising, false};
    case SPEED_LIMIT:
        return (entry_speed){lesser(car->lane->speed, car->type->max_speed), false};
    case SPEED_LAST:
        return (entry_speed){last ? lesser(cruising, motion_at(last->owner, car->run->now).speed) : cruising, false};
    case SPEED_AVERAGE:
        return (entry_speed){lesser(cruising, lane_mean_speed(car->run, car->lane)), false};
    default:
        return (entry_speed){lesser(speed.value, car->type->max_speed), false};
    }
}

static double furthest_position(const vehicle *car)
{
    double end = lesser(car->lane->length, barrier_on(car, car->lane, car->stage).position);
    return car->stage->is_last && car->arrival_position > 0 ? lesser(end, car->arrival_position) : end;
}

static refusal try_at(vehicle *car, double position, entry_speed wish)
{
    position = lesser(greater(position, 0), furthest_position(car));
    berth place = {car->lane, car->stage, car->piece.position - position, car->tau, 1};
    car->piece.speed = wish.speed;
    fit found = fitting_check(car, &place);
    for (int tries = 0; tries < MOST_SLOWINGS && !found.fits && found.top_speed >= 0; tries++) {
        if (found.refusal.blocker && !wish.may_be_lowered)
            break;
        car->piece.speed = found.top_speed;
        found = fitting_check(car, &place);
    }

    if (found.fits)
        fitting_check_comers(car, &place, &found);
    refusal answer = found.refusal;
    if (!found.fits && !answer.blocker)
        answer = refused_for(HOLD_ROOM, RETRY);
    if (answer.kind == HOLD_NONE && !fitting_take(car, &place))
        answer = refused_for(HOLD_BARRIER, INFINITY);
    if (answer.kind != HOLD_NONE)
        car->piece.speed = 0;
    return answer;
}

/* As near behind the owner of `ahead` as the speed allows. */
static double position_behind(const vehicle *car, const claim *ahead, double speed)
{
    motion_piece tail = tail_of(ahead, 0, car->run->now);
    double by_speed = limit_behind(car, ahead->owner, tail).position - speed * (speed * car->braking + car->tau);
    return lesser(by_speed, tail.position - car->min_gap);
}

/* At the lane's start, or else behind any vehicle on it, or else at its end. */
static refusal try_anywhere(vehicle *car, entry_speed wish)
{
    double base = car->length + BASE_MARGIN;
    refusal answer = try_at(car, base, wish);
    const claim *ahead = state_of_lane(car->run, car->lane)->last;
    for (; answer.kind != HOLD_NONE && ahead; ahead = ahead->ahead) {
        double speed =
            wish.may_be_lowered ? lesser(wish.speed, motion_at(ahead->owner, car->run->now).speed) : wish.speed;
        double position = position_behind(car, ahead, speed);
        if (position > base && try_at(car, position, wish).kind == HOLD_NONE)
            return GRANTED;
    }
    if (answer.kind == HOLD_NONE)
        return answer;

    double before_end = furthest_position(car) - wish.speed * wish.speed * car->braking;
    if (before_end > base && try_at(car, before_end, wish).kind == HOLD_NONE)
        return GRANTED;
    answer.delay = RETRY * greater(1, state_of_lane(car->run, car->lane)->count / GAPS_A_RETRY);
    return answer;
}

static refusal try_at_random(vehicle *car, entry_speed wish, int tries)
{
    while (tries-- > 0) {
        if (try_at(car, furthest_position(car) * devs_uniform(&car->booking.random), wish).kind == HOLD_NONE)
            return GRANTED;
    }
    return refused_for(HOLD_ROOM, RETRY);
}

refusal entry_try(vehicle *car, choice position, choice speed)
{
    entry_speed wish = choose_speed(car, speed);
    const claim *last = state_of_lane(car->run, car->lane)->last;
    switch (position.kind) {
    case CHOICE_GIVEN:
        return try_at(car, position.value < 0 ? car->lane->length + position.value : position.value, wish);
    case POSITION_RANDOM:
        return try_at_random(car, wish, 1);
    case POSITION_RANDOM_FREE:
        return try_at_random(car, wish, RANDOM_TRIES).kind == HOLD_NONE ? GRANTED : try_anywhere(car, wish);
    case POSITION_FREE:
        return try_anywhere(car, wish);
    case POSITION_LAST:
        return try_at(car, last ? position_behind(car, last, wish.speed) : INFINITY, wish);
    case POSITION_STOP:
        return try_at(car, car->stage->stop ? INFINITY : car->length + BASE_MARGIN, wish);
    default:
        return try_at(car, car->length + BASE_MARGIN, wish);
    }
}
