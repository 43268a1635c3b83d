#include "library/traffic/road/lane_change.h"

#include "library/traffic/road/courtesy.h"
#include "library/traffic/road/fitting.h"
#include "library/traffic/road/record.h"
#include "library/traffic/road/waking.h"

/* For each change that its route needs, a driver starts to look for a gap this long before the dead end. */
#define FORESIGHT_TO_KERB 15.0
#define FORESIGHT_OUTWARD 20.0

/* And presses, by falling in behind and asking to be let in, from this many seconds and metres before it. */
#define PRESSING_SECONDS 10.0
#define PRESSING_METRES 40.0

/* Nobody chooses a lane that the route has to leave within this many times that foresight. */
#define LEAST_STAY 2.0

/* What a vehicle in a queue takes up, to judge the queue's length from afar. */
#define QUEUE_SPACING 7.5

#define ROUTE_RETRY 1.0
#define NEXT_CHANGE 1.0
#define LOOK_INTERVAL 2.0
#define IDLE_LOOK_INTERVAL 5.0
#define SETTLING_TIME 4.0

/* The gain in speed, as a share of the faster lane's and summed over seconds, that is worth a change. */
#define GAIN_OUTWARD 0.1
#define GAIN_TO_KERB 0.4
#define LEAST_SPEED_COMPARED 10.0
#define ANTICIPATION 2.0

/* Above 60 km/h nobody changes to the kerb side in order to pass. */
#define FASTEST_UNDERTAKING (60 / 3.6)

/* A driver keeps right after this long, if that lane stays free for this many seconds for each m/s of speed. */
#define KEEP_RIGHT_TIME 5.0
#define KEEP_RIGHT_FREE_TIME 7.0

static berth berth_on(const vehicle *car, const lane *road, double share_of_tau)
{
    const claim *front = car->front;
    double position = (car->piece.position - front->start) * road->length / front->lane->length;
    double share = share_of_tau / greater(car->type->lc_assertive, 0.1);
    return (berth){road, front->stage, car->piece.position - position, share * car->tau, share};
}

static void forget_urges(vehicle *car)
{
    car->gain[0] = car->gain[1] = car->keep_right = 0;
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
    forget_urges(car);
    car->pressing = 0;
    car->changed = run->now;
    car->next_look = motion_arrival(run->now, SETTLING_TIME);
}

/* ---- For the route ---- */

/* The distance that the vehicle allows for each change that a course needs. */
static double foresight_on(const vehicle *car, const lane *road, const course *ahead)
{
    double seconds = (ahead->shift < 0 ? FORESIGHT_TO_KERB : FORESIGHT_OUTWARD) * greater(car->type->lc_strategic, 0);
    return greater(seconds * cruising_speed(car, road), PRESSING_METRES) + 2 * car->length;
}

/* The odometer from which the vehicle wants to leave a lane. */
static double wanting_point(const vehicle *car, const lane *road, const course *ahead, double start)
{
    double foresight = foresight_on(car, road, ahead);
    double queue = state_of_lane(car->run, road + ahead->shift)->count * QUEUE_SPACING;
    return start + ahead->reach - foresight * ahead->changes - lesser(queue, foresight);
}

static bool is_pressed(const vehicle *car, const course *ahead)
{
    double left = car->front->start + ahead->reach - car->piece.position;
    return left < (car->piece.speed * PRESSING_SECONDS + PRESSING_METRES) * ahead->changes ||
           (car->barrier == BARRIER_DEAD_END && car->authority - stop_point(car, car->piece) < PRESSING_METRES);
}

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
    bool presses = is_pressed(car, ahead);
    berth place = berth_on(car, car->front->lane + side, presses ? 0.5 : 1);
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

/* The lane beside, if the route lets the vehicle stay on it for a while. */
static const lane *open_lane(const vehicle *car, int side)
{
    const claim *front = car->front;
    const lane *road = lane_beside(front->lane, side, car->type->vehicle_class);
    if (!road)
        return NULL;
    const course *ahead = &front->stage->courses[road->index];
    if (ahead->is_trap)
        return NULL;
    if (ahead->shift == 0 || ahead->shift * side > 0)
        return road;
    double stay = LEAST_STAY * foresight_on(car, road, ahead);
    return car->piece.position + stay < wanting_point(car, road, ahead, front->start) ? road : NULL;
}

/* The speed that the vehicle could keep for a few seconds, behind `ahead` or with nobody there. */
static double prospect(const vehicle *car, const lane *road, const claim *ahead, double start)
{
    double cruising = cruising_speed(car, road);
    if (!ahead)
        return cruising;
    motion_piece tail = motion_at(ahead->owner, car->run->now);
    if (tail.position >= ahead->clear)
        return cruising;
    tail.position += start - ahead->start - ahead->owner->length;
    double room = limit_behind(car, ahead->owner, tail).position + tail.speed * ANTICIPATION - car->piece.position;
    return lesser(cruising, speed_to_stop_within(car, room, car->tau + ANTICIPATION));
}

/* How fast the urge to keep right grows, where 1 is enough. */
static double keep_right_rate(const vehicle *car, const berth *place, const claim *ahead)
{
    double cruising = cruising_speed(car, place->lane);
    const course *onward = &place->stage->courses[place->lane->index];
    double wanted = KEEP_RIGHT_FREE_TIME * greater(car->piece.speed, 1);
    double free = lesser(wanted, (place->start + onward->reach - car->piece.position) / cruising);
    if (ahead) {
        motion_piece other = motion_at(ahead->owner, car->run->now);
        double gap = other.position + place->start - ahead->start - ahead->owner->length - car->piece.position;
        if (other.speed < cruising)
            free = lesser(free, greater(gap - cruising * car->tau, 0) / (cruising - other.speed));
    }
    return car->type->lc_keep_right * free / (wanted * KEEP_RIGHT_TIME);
}

/* A change is no worse than staying if it leaves as much room ahead as the vehicle has now. */
static bool try_by_choice(vehicle *car, berth *place)
{
    const claim *ahead = car->front->ahead;
    if (ahead && car->piece.speed > 0) {
        motion_piece tail = motion_at(ahead->owner, car->run->now);
        tail.position += car->front->start - ahead->start - ahead->owner->length;
        double room = limit_behind(car, ahead->owner, tail).position - stop_point(car, car->piece);
        place->time_ahead = lesser(place->time_ahead, greater(room, 0) / car->piece.speed);
    }
    if (!fitting_check(car, place).fits)
        return false;
    move_to(car, place);
    return true;
}

/* Adds to the urges towards one side, and says whether one is strong enough. `own` is the prospect where it is. */
static bool feels_urge(vehicle *car, const berth *place, double own, double elapsed)
{
    bool is_outward = place->lane > car->front->lane;
    const claim *ahead = claims_around(car, place->lane, car->piece.position - place->start).ahead;
    double other = prospect(car, place->lane, ahead, place->start);
    double gain = (other - own) / greater(other, LEAST_SPEED_COMPARED) * car->type->lc_speed_gain;
    double *urge = &car->gain[is_outward];
    *urge = gain > 0.01 ? *urge + gain * lesser(elapsed, LOOK_INTERVAL) : 0;
    if (is_outward)
        return *urge > GAIN_OUTWARD;

    if (other > own - 0.5)
        car->keep_right += keep_right_rate(car, place, ahead) * elapsed;
    return (car->keep_right >= 1 && other > own - 0.5) ||
           (*urge > GAIN_TO_KERB && car->piece.speed < FASTEST_UNDERTAKING);
}

static void change_by_choice(vehicle *car)
{
    devs_time now = car->run->now;
    const claim *front = car->front;
    double elapsed = lesser(motion_seconds(now - car->looked), IDLE_LOOK_INTERVAL);
    double own = prospect(car, front->lane, front->ahead, front->start);
    car->looked = now;
    car->next_look = motion_arrival(now, NEXT_CHANGE);

    for (int side = 1; side >= -1; side -= 2) {
        bool makes_room = car->favoured && car->favoured->pressing == side;
        const lane *road = side < 0 || makes_room || own < front->speed - 0.1 ? open_lane(car, side) : NULL;
        if (!road) {
            car->gain[side > 0] = 0;
            continue;
        }
        berth place = berth_on(car, road, 1);
        if ((makes_room || feels_urge(car, &place, own, elapsed)) && try_by_choice(car, &place))
            return;
    }
}

static bool has_lanes_beside(const claim *held)
{
    return held->lane->edge && held->lane->edge->lane_count > 1;
}

lane_wish lane_change_consider(vehicle *car)
{
    lane_wish wish = {.delay = INFINITY, .odometer = INFINITY, .refusal = GRANTED};
    const claim *front = car->front;
    car->pressing = 0;
    if (has_lanes_beside(front) && car->barrier != BARRIER_INSIDE) {
        const course *ahead = course_on(front);
        if (ahead->shift != 0 &&
            (is_pressed(car, ahead) || car->piece.position >= wanting_point(car, front->lane, ahead, front->start) - 1))
            change_for_route(car, ahead, &wish);
        else if (car->run->now >= car->next_look)
            change_by_choice(car);
    }
    if (car->pressing == 0)
        courtesy_dismiss_helper(car);
    return wish;
}

/* How soon a vehicle that nothing else wakes should look beside it again; INFINITY if it has no reason to. */
static double look_interval(const vehicle *car, const claim *held)
{
    if (car->piece.speed < 1 || car->hold != HOLD_NONE)
        return INFINITY;
    if (car->gain[0] > 0 || car->gain[1] > 0 || car->keep_right >= 1)
        return LOOK_INTERVAL;
    bool is_held_up = !car->is_free && car->piece.speed < held->speed - 0.1;
    bool may_keep_right = held->lane->index > 0 && lane_beside(held->lane, -1, car->type->vehicle_class);
    return is_held_up || may_keep_right ? IDLE_LOOK_INTERVAL : INFINITY;
}

void lane_change_look_ahead(const vehicle *car, lane_wish *wish)
{
    for (const claim *held = car->front; held; held = held->next) {
        if (!has_lanes_beside(held))
            continue;
        const course *ahead = course_on(held);
        if (ahead->shift != 0) {
            double wanting = greater(wanting_point(car, held->lane, ahead, held->start), held->start);
            if (wanting > car->piece.position + SAME_PLACE && wanting < held->start + held->lane->length)
                wish->odometer = lesser(wish->odometer, wanting);
            else if (wanting <= car->piece.position + SAME_PLACE && wish->delay == INFINITY)
                wish->delay = NEXT_CHANGE;
        }
        if (!held->next)
            wish->delay = lesser(wish->delay, look_interval(car, held));
    }
}
