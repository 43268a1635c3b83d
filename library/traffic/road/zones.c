#include "library/traffic/road/zones.h"

static double earliest_entry(const crossing *request, const conflict *zone)
{
    const vehicle *car = request->car;
    return time_to_drive(car, car->piece.speed, INFINITY, request->line + zone->start - car->piece.position);
}

/* How far a vehicle goes in `time`, at the least. */
static double sure_distance(const vehicle *foe, double speed, double time)
{
    time = lesser(time, speed * 2 * foe->braking);
    return (speed - foe->decel * time / 2) * time;
}

double zone_release(const crossing *request, const conflict *zone, const vehicle *foe, double foe_line)
{
    const vehicle *car = request->car;
    if (zone->merges) {
        double to_merge = request->line + request->link->way->length - car->piece.position;
        return foe_line + zone->foe->way->length - to_merge + foe->length;
    }

    double clear = foe_line + zone->foe_end + foe->length;
    motion_piece piece = motion_at(foe, car->run->now);
    double speed = piece.speed;
    if (piece.accel > 0) {
        double reached = sqrt(speed * speed + piece.accel * greater(clear - piece.position, 0));
        speed = lesser(reached, foe->final_speed);
    }
    return clear - sure_distance(foe, speed, earliest_entry(request, zone));
}

/* Nobody passes a foe that has no authority over the zone, so those behind it do not count. */
static refusal check_zone(const crossing *request, const conflict *zone, const claim *first)
{
    const vehicle *car = request->car;
    const claim *blocking = NULL;
    for (const claim *held = first; held; held = held->behind) {
        const vehicle *foe = held->owner;
        if (foe == car)
            continue;
        if (foe->authority <= held->start + zone->foe_start + SAME_PLACE) {
            if (foe->insists && car->barrier == BARRIER_LINE && (!zone->merges || !held->next))
                blocking = held;
            break;
        }
        if (zone->merges)
            continue;

        motion_piece piece = motion_at(foe, car->run->now);
        double left = held->start + zone->foe_end + foe->length - piece.position;
        if (left > 0 && (left > piece.speed * piece.speed * foe->braking ||
                         left > sure_distance(foe, piece.speed, earliest_entry(request, zone))))
            blocking = held;
    }
    if (!blocking)
        return GRANTED;
    return refused_by(HOLD_CROSSING, blocking->owner, zone_release(request, zone, blocking->owner, blocking->start));
}

refusal zones_check(const crossing *request)
{
    const lane_link *link = request->link;
    for (const conflict *zone = link->conflicts; zone < link->conflicts + link->conflict_count; zone++) {
        const claim *first = state_of_lane(request->car->run, zone->foe->way)->first;
        if (!first || !crossing_covers(request, zone->start))
            continue;
        refusal answer = check_zone(request, zone, first);
        if (answer.kind != HOLD_NONE)
            return answer;
    }
    return GRANTED;
}
