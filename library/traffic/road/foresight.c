#include "library/traffic/road/foresight.h"

/* For each change that its route needs, a driver starts to look for a gap this long before the dead end. */
#define FORESIGHT_TO_KERB 15.0
#define FORESIGHT_OUTWARD 20.0

/* And presses, by falling in behind and asking to be let in, from this many seconds and metres before it. */
#define PRESSING_SECONDS 10.0
#define PRESSING_METRES 40.0

/* On a fast road it presses from this many seconds for each m/s above a town's speed, however slowly it goes. */
#define FAST_PRESSING 1.1
#define TOWN_SPEED 13.9

/* A change can be put off if there are this many metres for it beyond the lane. It is, if within the next so many
 * metres the other lane has four times the vehicles, and eight more. */
#define LATER_CHANCE 100.0
#define QUEUE_SIGHT 150.0
#define QUEUE_RATIO 4
#define QUEUE_EXCESS 8

/* Nobody chooses a lane that the route has to leave within this many times that foresight. */
#define LEAST_STAY 2.0

/* What a vehicle in a queue takes up, to judge the queue's length from afar. */
#define QUEUE_SPACING 7.5

/* The distance that the vehicle allows for each change that a course needs. */
static double foresight_on(const vehicle *car, const lane *road, const course *ahead)
{
    double seconds = (ahead->shift < 0 ? FORESIGHT_TO_KERB : FORESIGHT_OUTWARD) * greater(car->type->lc_strategic, 0);
    return greater(seconds * cruising_speed(car, road), PRESSING_METRES) + 2 * car->length;
}

double foresight_point(const vehicle *car, const lane *road, const course *ahead, double start)
{
    double foresight = foresight_on(car, road, ahead);
    double queue = state_of_lane(car->run, road + ahead->shift)->count * QUEUE_SPACING;
    return start + ahead->reach - foresight * ahead->changes - lesser(queue, foresight);
}

/* The vehicles on a lane, and on those that follow it for a block or so. */
static int traffic_along(const traffic_run *run, const lane *road, const stage *at)
{
    int count = state_of_lane(run, road)->count;
    for (double length = road->length; length < QUEUE_SIGHT && at->courses[road->index].link; at++) {
        road = at->courses[road->index].link->to;
        count += state_of_lane(run, road)->count;
        length += greater(road->length, QUEUE_SPACING);
    }
    return count;
}

/* Nobody joins a much longer queue for a change that can be made beyond the next junction. If all did, one lane would
 * fill block after block beside empty ones. */
static bool can_put_off(const vehicle *car, const lane *road, const stage *at)
{
    const course *ahead = &at->courses[road->index];
    if (ahead->reach - road->length < LATER_CHANCE * ahead->changes)
        return false;
    return traffic_along(car->run, road + ahead->shift, at) >=
           QUEUE_EXCESS + QUEUE_RATIO * traffic_along(car->run, road, at);
}

bool foresight_is_pressed(const vehicle *car, const course *ahead)
{
    double left = car->front->start + ahead->reach - car->piece.position;
    double on_fast_road = car->front->speed * (car->front->speed - TOWN_SPEED) * FAST_PRESSING;
    return left < (greater(car->piece.speed * PRESSING_SECONDS, on_fast_road) + PRESSING_METRES) * ahead->changes ||
           (car->barrier == BARRIER_DEAD_END && car->authority - stop_point(car, car->piece) < PRESSING_METRES);
}

bool foresight_wants_to_leave(const vehicle *car, const claim *front)
{
    const course *ahead = course_on(front);
    return foresight_is_pressed(car, ahead) ||
           (car->piece.position >= foresight_point(car, front->lane, ahead, front->start) - 1 &&
            !can_put_off(car, front->lane, front->stage));
}

const lane *foresight_open_lane(const vehicle *car, int side)
{
    const claim *front = car->front;
    const lane *road = lane_beside(front->lane, side, car->type->vehicle_class);
    if (!road)
        return NULL;
    const course *ahead = &front->stage->courses[road->index];
    if (ahead->is_trap)
        return NULL;
    if (!course_must_be_left(ahead) || ahead->shift * side > 0 || can_put_off(car, road, front->stage))
        return road;
    double stay = LEAST_STAY * foresight_on(car, road, ahead);
    return car->piece.position + stay < foresight_point(car, road, ahead, front->start) ? road : NULL;
}
