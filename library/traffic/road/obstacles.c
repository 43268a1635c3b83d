#include "library/traffic/road/obstacles.h"

#include "library/traffic/road/claims.h"

/* A driver heeds an obstacle from this long before it, at the speed that it wants, and this much further. */
#define SIGHT_SECONDS 10.0
#define SIGHT_METRES 20.0

void obstacle_add(vehicle *car)
{
    chain_append(&state_of_lane(car->run, car->front->lane)->obstacles, &car->obstructing);
    car->run->obstacle_count++;
}

void obstacle_remove(vehicle *car)
{
    chain_remove(&car->obstructing);
    car->run->obstacle_count--;
}

double obstacle_sight(const vehicle *car)
{
    return car->front->speed * SIGHT_SECONDS + SIGHT_METRES;
}

obstacle obstacle_on_lane(const vehicle *car, const lane *road, double start)
{
    obstacle first = {NULL, INFINITY, INFINITY};
    const chain *obstacles = &state_of_lane(car->run, road)->obstacles;
    for (chain *link = obstacles->next; link != obstacles; link = link->next) {
        vehicle *other = OWNER_OF(link, vehicle, obstructing);
        double front = start + other->piece.position - other->front->start;
        if (front > car->piece.position && front < first.front)
            first = (obstacle){other, front - other->length, front};
    }
    return first;
}

/* Without an obstacle, `tail` is the dead end that the lanes lead to, or INFINITY. */
obstacle obstacle_along(const vehicle *car, const lane *road, double range)
{
    const stage *at = car->front->stage;
    for (double start = car->front->start; start < range; at++) {
        obstacle first = obstacle_on_lane(car, road, start);
        const lane_link *link = at->courses[road->index].link;
        if (!link) {
            barrier end = barrier_on(car, road, at);
            double goal = start + (end.kind == BARRIER_NONE ? car->arrival_position : end.position);
            if (first.who && first.tail - car->min_gap < goal)
                return first;
            return (obstacle){NULL, end.kind == BARRIER_DEAD_END ? goal : INFINITY, INFINITY};
        }
        if (first.who)
            return first;
        start += road->length + link->way->length;
        road = link->to;
    }
    return (obstacle){NULL, INFINITY, INFINITY};
}

bool obstacle_can_be_passed(const vehicle *car, const obstacle *ahead, const lane *road, vehicle **other)
{
    double back_in = ahead->front + ahead->who->min_gap + car->length;
    obstacle next = obstacle_along(car, road, back_in + car->min_gap);
    if (next.tail - (next.who ? car->min_gap : 0) >= back_in)
        return !car->front->stage->courses[road->index].is_trap;
    if (next.who)
        *other = next.who;
    return false;
}
