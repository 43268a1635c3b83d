#include "library/traffic/road/sight.h"

#include "base/array.h"
#include "library/traffic/road/claims.h"
#include "library/traffic/road/record.h"

#include <stdio.h>

/* An overlap that is more than rounding. */
#define COLLISION_DEPTH 1e-3

/* A vehicle looks past its stop point for this long a drive, and this much further. */
#define SIGHT_SECONDS 3.0
#define SIGHT_METRES 10.0

static leader *add(view *seen, leader_kind kind, vehicle *other, motion_piece piece, double offset)
{
    traffic_run *run = seen->car->run;
    if (!ARRAY_RESERVE(run->leaders, run->leader_capacity, seen->count + 1)) {
        devs_fail_no_memory(run->sim);
        return NULL;
    }

    leader *added = &run->leaders[seen->count++];
    added->who = other;
    added->kind = kind;
    added->own = piece;
    added->parts_at = INFINITY;
    piece.position += offset - other->length;
    added->limit = limit_behind(seen->car, other, piece);
    return added;
}

/* The invariants rule it out, so nothing that follows can be trusted. */
static void report_collision(const claim *own, double overlap)
{
    const vehicle *car = own->owner;
    char name[128];
    snprintf(name, sizeof name, "%s", vehicle_name(car));
    car->run->totals.collisions++;
    devs_fail(car->run->ctx,
              "collision: '%s' has run %.2f m into '%s' at %.1f m of lane '%s'. This is a fault of Rouse, not of the "
              "scenario; please report it, and use another seed meanwhile",
              name, overlap, vehicle_name(own->ahead->owner), car->piece.position - own->start, own->lane->id);
}

static bool ways_part(const claim *own, const claim *ahead)
{
    if (!ahead->next || own->lane->link)
        return false;
    return ahead->next->lane->link != (own->next ? own->next->lane->link : course_on(own)->link);
}

void sight_along_claims(view *seen, const claim *first)
{
    vehicle *car = seen->car;
    traffic_run *run = car->run;
    for (const claim *own = first; own; own = own->next) {
        claim *ahead = own->ahead;
        if (!ahead || ahead->owner == car)
            continue;
        if (ahead->owner == seen->last_seen) {
            if (seen->count > 0 && ways_part(own, ahead))
                run->leaders[seen->count - 1].parts_at = ahead->clear;
            continue;
        }

        motion_piece piece = motion_at(ahead->owner, run->now);
        if (piece.position >= ahead->clear - SAME_PLACE) {
            while (own->ahead)
                claim_unlist_cleared(run, own->ahead);
            continue;
        }
        double offset = own->start - ahead->start;
        double overlap = car->piece.position - (piece.position + offset - ahead->owner->length);
        if (overlap > COLLISION_DEPTH)
            report_collision(own, overlap);
        leader *added = add(seen, LEADER_CLAIMED, ahead->owner, piece, offset);
        if (!added)
            return;
        if (ways_part(own, ahead))
            added->parts_at = ahead->clear;
        seen->last_seen = ahead->owner;
    }
}

/* Returns whether the search is over. A vehicle whose tail is before the authority is merging from elsewhere, and is
 * reckoned with at the barrier. */
static bool peek_at(view *seen, const lane *road, double start)
{
    const claim *last = state_of_lane(seen->car->run, road)->last;
    if (!last || last->owner == seen->car)
        return false;
    motion_piece piece = motion_at(last->owner, seen->car->run->now);
    if (piece.position >= last->clear)
        return false;

    double offset = start - last->start;
    if (last->owner != seen->last_seen && piece.position + offset - last->owner->length > seen->car->authority)
        add(seen, LEADER_BEYOND, last->owner, piece, offset);
    return true;
}

static void peek_ahead(view *seen, const lane_link *link, double range)
{
    const claim *last = seen->car->last;
    const stage *at = last->stage;
    double start = last->lane->link ? last->start : last->start + last->lane->length;
    while (link && start < range) {
        if (link->way != last->lane && peek_at(seen, link->way, start))
            return;
        start += link->way->length;
        if (peek_at(seen, link->to, start))
            return;
        start += link->to->length;
        at++;
        link = at->courses[link->to->index].link;
    }
}

static void see_zipper(view *seen, const lane_link *link, double line)
{
    vehicle *car = seen->car;
    for (const conflict *zone = link->conflicts; zone < link->conflicts + link->conflict_count; zone++) {
        if (!zone->merges)
            continue;
        const lane *other = zone->foe->from;
        double start = line - other->length;
        const claim *ahead = claims_around(car, other, car->piece.position - start).ahead;
        if (ahead && ahead->owner->hold != HOLD_BARRIER && course_on(ahead)->link == zone->foe)
            sight_beside(seen, ahead->owner, start - ahead->start);
    }
}

bool sight_parts_at_line(const vehicle *car)
{
    return car->last->ahead && ways_part(car->last, car->last->ahead);
}

void sight_beyond_claims(view *seen)
{
    const vehicle *car = seen->car;
    if (car->barrier != BARRIER_LINE && car->barrier != BARRIER_WAITING_POINT)
        return;

    const claim *last = car->last;
    const lane_link *link = last->lane->link ? last->lane->link : course_on(last)->link;
    double range = stop_point(car, car->piece) + car->piece.speed * SIGHT_SECONDS + SIGHT_METRES;
    if (!last->ahead && car->authority < range)
        peek_ahead(seen, link, range);
    if (car->piece.position >= car->zipper - SAME_PLACE)
        see_zipper(seen, link, last->start + last->lane->length);
}

void sight_beside(view *seen, vehicle *other, double offset)
{
    add(seen, LEADER_BESIDE, other, motion_at(other, seen->car->run->now), offset);
}
