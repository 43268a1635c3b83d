#include "library/traffic/road/lane_change.h"

#include "library/traffic/road/courtesy.h"
#include "library/traffic/road/fitting.h"
#include "library/traffic/road/foresight.h"
#include "library/traffic/road/record.h"
#include "library/traffic/road/urges.h"
#include "library/traffic/road/waking.h"

/* The share of the usual time margins that a vehicle insists on when it is pressed. */
#define PRESSING_MARGIN 0.5

#define ROUTE_RETRY 1.0
#define NEXT_CHANGE 1.0
#define HELD_UP_LOOK_INTERVAL 5.0
#define SETTLING_TIME 4.0

static berth berth_on(const vehicle *car, const lane *road, double share_of_tau)
{
    const claim *front = car->front;
    double position = (car->piece.position - front->start) * road->length / front->lane->length;
    double share = share_of_tau / greater(car->type->lc_assertive, 0.1);
    return (berth){road, front->stage, car->piece.position - position, share * car->tau, share};
}

static void move_to(vehicle *car, const berth *place)
{
    traffic_run *run = car->run;
    record_leaving(car, false);
    announce_leaving(car, car->front);
    courtesy_dismiss_helper(car);
    courtesy_withdraw(car);
    claims_drop_from(car, car->front);
    car->front = NULL;
    if (!fitting_take(car, place))
        return;

    record_joining(car, false);
    run->totals.lane_changes++;
    car->gain[0] = car->gain[1] = car->keep_right = 0;
    car->look_interval = SETTLING_TIME;
    car->pressing = 0;
    car->changed = run->now;
    car->next_look = motion_arrival(run->now, SETTLING_TIME);
}

/* ---- For the route ---- */

/* Falling in behind one that stands and needs this very lane would block both. */
static bool is_worth_following(const vehicle *car, const fit *found)
{
    const vehicle *other = found->refusal.blocker;
    if (!other->is_waiting || other->pressing != -car->pressing)
        return true;
    return stop_point(car, car->piece) + car->min_gap <=
           other->piece.position + found->offset - other->length + LEAST_MOVE;
}

static void change_for_route(vehicle *car, const course *ahead, lane_wish *wish)
{
    double rest = NEXT_CHANGE - motion_seconds(car->run->now - car->changed);
    if (rest > 1e-6) {
        wish->delay = rest;
        return;
    }

    int side = ahead->shift > 0 ? 1 : -1;
    bool presses = foresight_is_pressed(car, ahead);
    berth place = berth_on(car, car->front->lane + side, presses ? PRESSING_MARGIN : 1);
    fit found = fitting_check(car, &place);
    if (found.fits) {
        move_to(car, &place);
        return;
    }

    wish->delay = presses ? ROUTE_RETRY : LOOK_INTERVAL;
    wish->refusal = found.refusal;
    if (!presses)
        return;
    car->pressing = side;
    courtesy_ask(car, found.beside.behind, place.start);
    if (found.is_ahead && is_worth_following(car, &found)) {
        wish->lead = found.refusal.blocker;
        wish->lead_offset = found.offset;
    }
}

/* ---- For speed, and to keep right ---- */

/* A change is no worse than staying if it leaves as much room ahead as the vehicle has now. */
static bool try_by_choice(vehicle *car, berth *place)
{
    const claim *ahead = car->front->ahead;
    if (ahead && car->piece.speed > 0) {
        motion_piece tail = tail_of(ahead, car->front->start, car->run->now);
        double room = limit_behind(car, ahead->owner, tail).position - stop_point(car, car->piece);
        place->time_ahead = lesser(place->time_ahead, greater(room, 0) / car->piece.speed);
    }
    if (!fitting_check(car, place).fits)
        return false;
    move_to(car, place);
    return true;
}

static void change_by_choice(vehicle *car)
{
    devs_time now = car->run->now;
    const claim *front = car->front;
    double elapsed = lesser(motion_seconds(now - car->looked), LONGEST_LOOK_INTERVAL);
    double own = urge_prospect(car, front->lane, front->ahead, front->start);
    car->looked = now;
    car->next_look = motion_arrival(now, LOOK_INTERVAL);
    car->look_interval = LONGEST_LOOK_INTERVAL;

    for (int side = 1; side >= -1; side -= 2) {
        bool makes_room = car->favoured && car->favoured->pressing == side;
        const lane *road = side < 0 || makes_room || own < front->speed - 0.1 ? foresight_open_lane(car, side) : NULL;
        if (!road) {
            car->gain[side > 0] = 0;
            continue;
        }
        berth place = berth_on(car, road, 1);
        if ((makes_room || urge_is_felt(car, &place, own, elapsed)) && try_by_choice(car, &place))
            return;
    }
}

void lane_change_consider(vehicle *car, lane_wish *wish)
{
    const claim *front = car->front;
    car->pressing = 0;
    if (front->has_lanes_beside && car->barrier != BARRIER_INSIDE) {
        if (front->must_leave && foresight_wants_to_leave(car, front))
            change_for_route(car, course_on(front), wish);
        else if (car->run->now >= car->next_look)
            change_by_choice(car);
    }
    if (car->pressing == 0)
        courtesy_dismiss_helper(car);
}

/* How soon a vehicle that nothing else wakes should look beside it again; INFINITY if it has no reason to. */
static double look_interval(const vehicle *car, const claim *held)
{
    if (car->piece.speed < 1 || car->hold != HOLD_NONE)
        return INFINITY;
    if (car->gain[0] + car->gain[1] > 0)
        return LOOK_INTERVAL;
    double interval = held->lane->index > 0 ? car->look_interval : INFINITY;
    return !car->is_free && car->piece.speed < held->speed - 0.1 ? lesser(interval, HELD_UP_LOOK_INTERVAL) : interval;
}

/* For a vehicle that is where it would change for its route, but may not have tried to. */
static double time_to_next_try(const vehicle *car, const lane_wish *wish)
{
    if (wish->refusal.blocker)
        return INFINITY;
    if (car->changed == car->run->now)
        return NEXT_CHANGE;
    return car->piece.speed > 0 ? LOOK_INTERVAL : INFINITY;
}

void lane_change_look_ahead(const vehicle *car, lane_wish *wish)
{
    for (const claim *held = car->front; held; held = held->next) {
        if (!held->must_leave)
            continue;
        double wanting = greater(foresight_point(car, held->lane, course_on(held), held->start), held->start);
        if (wanting <= car->piece.position + SAME_PLACE)
            wish->delay = lesser(wish->delay, time_to_next_try(car, wish));
        else if (wanting < held->start + held->lane->length)
            wish->odometer = lesser(wish->odometer, wanting);
    }
    if (car->last->has_lanes_beside)
        wish->delay = lesser(wish->delay, look_interval(car, car->last));
}
