#include "library/traffic/road/giving_way.h"

#include "library/traffic/road/claims.h"
#include "library/traffic/road/comers.h"

/* After waiting this long, a driver takes any gap that the others can brake for. */
#define TIME_TO_IMPATIENCE 180.0

/* Added to the time that it takes to get across. Both are fitted to SUMO's capacities. */
#define GAP_MARGIN 0.35
#define ROUNDABOUT_GAP_MARGIN (-0.4)

/* The most by which a driver is taken to exceed a limit, when looking for those who come. */
#define SPEEDING 1.5

/* Vehicles this near to equally far from a zipper go in the order of their waiting. */
#define LEVEL 0.05

#define MOST_LANES_BEYOND 32

static const conflict *zone_with(const lane_link *link, const lane_link *foe)
{
    for (const conflict *zone = link->conflicts; zone < link->conflicts + link->conflict_count; zone++) {
        if (zone->foe == foe)
            return zone;
    }
    return NULL;
}

static refusal wait_for(const crossing *request, const conflict *zone, const comer *foe)
{
    double line = foe->piece.position + foe->distance;
    bool by_the_clock = !zone || request->car->run->options.critical_gap > 0;
    return refused_by(HOLD_PRIORITY, foe->who, by_the_clock ? line : zone_release(request, zone, foe->who, line));
}

/* How long before a vehicle with priority reaches its line the driver has to start. One that merges into faster traffic
 * also needs the time that it loses in getting up to that speed. */
static double needed_gap(const crossing *request, const lane_link *major)
{
    const vehicle *car = request->car;
    const lane_link *link = request->link;
    double gap = car->run->options.critical_gap;
    if (gap <= 0) {
        double distance = request->line + link->way->length + car->length - car->piece.position;
        double top = cruising_speed(car, link->way);
        double time = time_to_drive(car, car->piece.speed, top, distance);
        double deficit = greater(major->way->speed - lesser(car->piece.speed + car->accel * time, top), 0);
        double catching_up = major->to == link->to ? deficit * deficit / (2 * car->accel * major->way->speed) : 0;
        gap = time + car->type->timegap_minor + catching_up +
              (link->to->edge->is_in_roundabout ? ROUNDABOUT_GAP_MARGIN : GAP_MARGIN);
    }
    double waited = car->is_waiting ? motion_seconds(car->run->now - car->stood) : 0;
    double impatience = car->type->impatience + waited / TIME_TO_IMPATIENCE;
    return gap * (1 - lesser(greater(impatience, 0), 1));
}

/* One that has been let onto the link, and is still before its line. */
static comer committed_comer(traffic_run *run, const lane_link *link)
{
    const claim *held = state_of_lane(run, link->way)->last;
    if (!held)
        return (comer){0};
    motion_piece piece = motion_at(held->owner, run->now);
    double distance = held->start - piece.position;
    return distance > SAME_PLACE && !is_standing(piece) ? (comer){held->owner, piece, distance} : (comer){0};
}

/* Behind a vehicle with priority, a driver joins a road only once that one has left the junction by the margin. */
static refusal let_draw_ahead(const crossing *request, const lane_link *major)
{
    const vehicle *car = request->car;
    const lane_state *target = state_of_lane(car->run, major->to);
    if (target->entered_by != major || !target->last || request->to < INFINITY || major->to->edge->is_in_roundabout ||
        car->run->options.critical_gap > 0)
        return GRANTED;

    vehicle *ahead = target->last->owner;
    motion_piece piece = motion_at(ahead, car->run->now);
    double to_line = time_to_drive(car, car->piece.speed, INFINITY, request->line - car->piece.position);
    double release = target->last->start + ahead->length + piece.speed * (car->type->timegap_minor - to_line);
    return piece.position >= release - LEVEL || is_standing(piece) ? GRANTED
                                                                   : refused_by(HOLD_PRIORITY, ahead, release);
}

refusal give_way_to_priority(const crossing *request, bool only_oncoming)
{
    traffic_run *run = request->car->run;
    const lane_link *link = request->link;

    for (const priority *major = link->gives_way_to; major < link->gives_way_to + link->gives_way_count; major++) {
        refusal answer = major->link->to == link->to ? let_draw_ahead(request, major->link) : GRANTED;
        if (answer.kind != HOLD_NONE)
            return answer;
        comer foe = committed_comer(run, major->link);
        if ((only_oncoming && !major->is_oncoming) || (!foe.who && state_is_closed(link_state(run, major->link))))
            continue;
        const lane *approach = major->link->from;
        double gap = needed_gap(request, major->link);
        if (!foe.who)
            foe = nearest_moving_comer(request->car, major->link, gap * approach->speed * SPEEDING);
        if (!foe.who || foe.who == request->car ||
            time_to_drive(foe.who, foe.piece.speed, cruising_speed(foe.who, approach), foe.distance) >= gap)
            continue;

        const conflict *zone = zone_with(link, major->link);
        if (zone ? crossing_covers(request, zone->start) : request->to == INFINITY)
            return wait_for(request, zone, &foe);
    }
    return GRANTED;
}

static bool has_waited_longer(const vehicle *foe, const vehicle *car)
{
    if (!foe->is_waiting)
        return false;
    devs_time since = car->is_waiting ? car->stood : car->run->now;
    return foe->stood != since ? foe->stood < since : foe->serial < car->serial;
}

static bool goes_first(const crossing *request, const comer *foe)
{
    const vehicle *car = request->car;
    if (request->link->state != 'Z')
        return foe->who->hold != HOLD_NONE && foe->who->hold != HOLD_ROOM && has_waited_longer(foe->who, car);
    double nearer = request->line - car->piece.position - foe->distance;
    return nearer > LEVEL ? !is_standing(foe->piece) || foe->who->hold != HOLD_NONE
                          : nearer > -LEVEL && has_waited_longer(foe->who, car);
}

refusal give_way_in_turn(const crossing *request)
{
    const vehicle *car = request->car;
    const lane_link *link = request->link;
    double range = request->line - car->piece.position + 1;
    for (const conflict *zone = link->conflicts; zone < link->conflicts + link->conflict_count; zone++) {
        if (zone->foe->state != link->state)
            continue;
        comer foe = nearest_comer(car->run, zone->foe, range);
        if (foe.who && foe.who != car && goes_first(request, &foe))
            return wait_for(request, zone, &foe);
    }
    return GRANTED;
}

/* Whether the vehicle must be expected to stop where its authority ends. One that only has to give way is not, or
 * vehicles would cross a pair of close junctions one at a time. */
static bool is_going_to_stop(const vehicle *car)
{
    if (car->hold != HOLD_NONE)
        return car->hold != HOLD_LOOKING;
    return car->barrier == BARRIER_STOP ||
           (car->barrier == BARRIER_LINE && state_is_closed(link_state(car->run, course_on(car->last)->link)));
}

/* Moving vehicles are taken to pack up behind the first that stands, or that is going to stop. A later junction that
 * is kept clear has no room for them. */
refusal keep_junction_clear(const vehicle *car, const lane_link *link, const stage *beyond)
{
    double needed = car->length + car->min_gap;
    double start = 0;
    double counted_to = -INFINITY;
    for (int lanes = 0; link && lanes < MOST_LANES_BEYOND; lanes++) {
        for (const claim *held = state_of_lane(car->run, link->to)->last; held; held = held->ahead) {
            vehicle *other = held->owner;
            motion_piece piece = motion_at(other, car->run->now);
            double offset = start - held->start;
            if (piece.position >= held->clear)
                break;
            if (other == car || piece.position + offset <= counted_to + SAME_PLACE)
                continue;

            double rest = stop_point(other, piece);
            if (rest + offset - other->length >= needed)
                return GRANTED;
            if (is_standing(piece))
                return refused_by(HOLD_ROOM, other, rest + LEVEL);
            if (other->authority + offset - other->length < needed && is_going_to_stop(other))
                return refused_by(HOLD_ROOM, other, other->authority + LEVEL);
            needed += other->length + other->min_gap;
            counted_to = piece.position + offset;
        }
        start += link->to->length;
        if (start >= needed)
            break;
        link = beyond->courses[link->to->index].link;
        start += link ? link->way->length : 0;
        needed += link && link->keeps_clear ? link->way->length : 0;
        beyond++;
    }
    return GRANTED;
}
