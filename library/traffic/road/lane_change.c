#include "library/traffic/road/lane_change.h"

#include "library/traffic/road/courtesy.h"
#include "library/traffic/road/fitting.h"
#include "library/traffic/road/foresight.h"
#include "library/traffic/road/obstacles.h"
#include "library/traffic/road/record.h"
#include "library/traffic/road/urges.h"
#include "library/traffic/road/waking.h"

/* The share of the usual time margins that a vehicle insists on when it is pressed. */
#define PRESSING_MARGIN 0.5

/* A driver presses to get round an obstacle from this many seconds and metres before it. */
#define OBSTACLE_PRESSING_SECONDS 5.0
#define OBSTACLE_PRESSING_METRES 30.0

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

/* The margins are the same wherever the edge begins. */
static fit check_gap(vehicle *car, const berth *place)
{
    fit found = fitting_check(car, place);
    if (found.fits)
        fitting_check_comers(car, place, &found);
    return found;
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

/* ---- Mandatory changes: for the route, and round an obstacle ---- */

/* Falling in behind one that stands and needs this very lane would block both. */
static bool is_worth_following(const vehicle *car, const fit *found)
{
    const vehicle *other = found->refusal.blocker;
    if (!other->is_waiting || other->pressing != -car->pressing)
        return true;
    return stop_point(car, car->piece) + car->min_gap <=
           other->piece.position + found->offset - other->length + LEAST_MOVE;
}

static void change_of_necessity(vehicle *car, int side, bool presses, lane_wish *wish)
{
    double rest = NEXT_CHANGE - motion_seconds(car->run->now - car->changed);
    if (rest > 1e-6) {
        wish->delay = rest;
        return;
    }

    berth place = berth_on(car, car->front->lane + side, presses ? PRESSING_MARGIN : 1);
    fit found = check_gap(car, &place);
    if (found.fits) {
        move_to(car, &place);
        return;
    }

    wish->delay = presses ? ROUTE_RETRY : LOOK_INTERVAL;
    wish->refusal = found.refusal;
    if (!presses)
        return;
    car->pressing = side;
    courtesy_ask(car, found.behind, found.behind_start);
    if (found.is_ahead && is_worth_following(car, &found)) {
        wish->lead = found.refusal.blocker;
        wish->lead_offset = found.offset;
    }
}

static obstacle obstacle_in_sight(const vehicle *car, const lane *road)
{
    if (car->run->obstacle_count == 0)
        return (obstacle){0};
    double range = car->piece.position + obstacle_sight(car);
    obstacle ahead = obstacle_along(car, road, range);
    return ahead.tail <= range + SAME_PLACE ? ahead : (obstacle){0};
}

/* Whether the vehicle keeps off a lane beside it until it is past an obstacle there. */
static bool stays_to_pass(const vehicle *car, const lane *road, lane_wish *wish)
{
    obstacle ahead = obstacle_in_sight(car, road);
    vehicle *other = NULL;
    if (!ahead.who || !obstacle_can_be_passed(car, &ahead, car->front->lane, &other))
        return false;
    wish->odometer = ahead.front + ahead.who->min_gap + car->length;
    return true;
}

/* The side that the route needs comes first, and then the outer one. Returns 0 if no lane leads past. */
static int side_to_pass_on(const vehicle *car, const obstacle *ahead, vehicle **other)
{
    const claim *front = car->front;
    class_set own_class = car->type->vehicle_class;
    int side = front->must_leave && course_on(front)->shift < 0 ? -1 : 1;
    for (int tried = 0; tried < 2; tried++, side = -side) {
        const lane *road = lane_beside(front->lane, side, own_class);
        for (; road; road = lane_beside(road, side, own_class)) {
            if (obstacle_can_be_passed(car, ahead, road, other))
                return side;
        }
    }
    return 0;
}

/* Returns whether there is an obstacle that the vehicle can go round. If others bar the way, it waits for one. */
static bool change_for_obstacle(vehicle *car, lane_wish *wish)
{
    obstacle ahead = obstacle_in_sight(car, car->front->lane);
    if (!ahead.who)
        return false;
    vehicle *other = NULL;
    int side = side_to_pass_on(car, &ahead, &other);
    if (side == 0) {
        if (other)
            wish->refusal = refused_by(HOLD_ROOM, other, other->piece.position + LEAST_MOVE);
        return false;
    }
    double near = car->piece.speed * OBSTACLE_PRESSING_SECONDS + OBSTACLE_PRESSING_METRES;
    change_of_necessity(car, side, ahead.tail - car->piece.position < near, wish);
    return true;
}

/* Returns whether the route needs a change now. */
static bool change_for_route(vehicle *car, lane_wish *wish)
{
    const claim *front = car->front;
    if (!front->must_leave || !foresight_wants_to_leave(car, front))
        return false;
    const course *ahead = course_on(front);
    int side = ahead->shift > 0 ? 1 : -1;
    if (!stays_to_pass(car, front->lane + side, wish))
        change_of_necessity(car, side, foresight_is_pressed(car, ahead), wish);
    return true;
}

/* ---- Discretionary changes: for speed, and to keep right ---- */

/* A change is no worse than staying if it leaves as much room ahead as the vehicle has now. */
static bool try_by_choice(vehicle *car, berth *place)
{
    const claim *ahead = car->front->ahead;
    if (ahead && car->piece.speed > 0) {
        motion_piece tail = tail_of(ahead, car->front->start, car->run->now);
        double room = limit_behind(car, ahead->owner, tail).position - stop_point(car, car->piece);
        place->time_ahead = lesser(place->time_ahead, greater(room, 0) / car->piece.speed);
    }
    if (!check_gap(car, place).fits)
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
        if (!road || obstacle_in_sight(car, road).who) {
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
    if (front->has_lanes_beside && car->barrier != BARRIER_INSIDE && !change_for_obstacle(car, wish) &&
        !change_for_route(car, wish) && car->run->now >= car->next_look)
        change_by_choice(car);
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

/* Wakes the vehicle where an obstacle on its claims comes into sight, or soon if it has just changed to its lane. */
static void look_out_for_obstacles(const vehicle *car, lane_wish *wish)
{
    for (const claim *held = car->front; held; held = held->next) {
        if (!held->has_lanes_beside)
            continue;
        obstacle ahead = obstacle_on_lane(car, held->lane, held->start);
        double seen = greater(ahead.tail - obstacle_sight(car), held->start);
        if (seen > car->piece.position + SAME_PLACE)
            wish->odometer = lesser(wish->odometer, seen);
        else if (car->changed == car->run->now)
            wish->delay = lesser(wish->delay, NEXT_CHANGE);
    }
}

void lane_change_look_ahead(const vehicle *car, lane_wish *wish)
{
    if (car->run->obstacle_count > 0)
        look_out_for_obstacles(car, wish);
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
