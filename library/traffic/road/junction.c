#include "library/traffic/road/junction.h"

#include "library/traffic/road/claims.h"
#include "library/traffic/road/giving_way.h"
#include "library/traffic/road/signal.h"

/* Refuses unless the vehicle can fall in behind the last one on a lane that it would claim. */
static refusal check_order(const vehicle *car, const lane *road, double start)
{
    const claim *last = state_of_lane(car->run, road)->last;
    if (!last || last->owner == car)
        return GRANTED;
    motion_piece piece = motion_at(last->owner, car->run->now);
    if (piece.position >= last->clear)
        return GRANTED;

    motion_piece tail = tail_of(last, start, car->run->now);
    double short_of_tail = car->piece.position - tail.position;
    double short_of_limit = stop_point(car, car->piece) + LEAST_MOVE - limit_behind(car, last->owner, tail).position;
    double shortfall = greater(short_of_tail, short_of_limit);
    if (shortfall <= 0)
        return GRANTED;
    return refused_by(HOLD_ROOM, last->owner, lesser(piece.position + shortfall, last->clear));
}

/* One that cuts across is not in the order of the lane that the ways part from, so it parts from the others alone. */
static refusal check_parting(const vehicle *car, const lane_link *link)
{
    bool cuts_across = car->last->lane != link->from;
    for (const lane_link *other = link->from->exits; other < link->from->exits + link->from->exit_count; other++) {
        const claim *last = state_of_lane(car->run, other->way)->last;
        if (other == link || !last || !(cuts_across || last->cuts_across))
            continue;
        double parted = last->start + other->parting + last->owner->length;
        if (motion_at(last->owner, car->run->now).position < parted)
            return refused_by(HOLD_ROOM, last->owner, parted);
    }
    return GRANTED;
}

static bool claim_target(vehicle *car, const crossing *request)
{
    const lane_link *link = request->link;
    state_of_lane(car->run, link->to)->entered_by = link;
    return claims_extend(car, link->to, car->last->stage + 1, request->line + link->way->length, NULL);
}

static refusal look_first(const vehicle *car, const lane_link *link, char state, double line)
{
    if (state == 's' || state == 'w')
        return car->piece.speed > 0 ? refused_for(HOLD_LOOKING, INFINITY) : GRANTED;
    double blind = line - link->visibility - car->piece.position;
    if (state == 'Z' || blind <= SAME_PLACE || car->piece.speed == 0)
        return GRANTED;
    return refused_for(HOLD_LOOKING, motion_time_to_cover((motion_piece){0, car->piece.speed, -car->decel}, blind));
}

static refusal keep_follow_up_time(const crossing *request)
{
    const traffic_run *run = request->car->run;
    devs_time granted = state_of_lane(run, request->link->way)->granted;
    if (run->options.follow_up_time <= 0 || request->to < INFINITY || granted == DEVS_NEVER)
        return GRANTED;
    double early = run->options.follow_up_time - motion_seconds(run->now - granted);
    return early > 1e-6 ? refused_for(HOLD_LOOKING, early) : GRANTED;
}

static refusal give_way(const crossing *request, char state)
{
    if (state == 'w' || state == 'Z')
        return give_way_in_turn(request);
    refusal answer = keep_follow_up_time(request);
    return answer.kind != HOLD_NONE ? answer : give_way_to_priority(request, state_is_closed(state));
}

static refusal check_crossing(const crossing *request, char state)
{
    const lane_link *link = request->link;
    refusal answer = state_has_priority(state) ? GRANTED : give_way(request, state);
    if (answer.kind == HOLD_NONE)
        answer = zones_check(request);
    if (answer.kind == HOLD_NONE && request->to == INFINITY)
        answer = check_order(request->car, link->to, request->line + link->way->length);
    if (answer.kind == HOLD_NONE && request->to == INFINITY && !state_has_priority(state))
        state_of_lane(request->car->run, link->way)->granted = request->car->run->now;
    return answer;
}

static refusal ask_at_line(vehicle *car, const lane_link *link)
{
    char state = link_state(car->run, link);
    if (state_is_closed(state))
        return refused_for(HOLD_SIGNAL, INFINITY);

    const claim *held = car->last;
    bool is_minor = !state_has_priority(state);
    bool waits_inside = link->waiting_point > 0 && (is_minor || way_is_waited_on(car->run, link));
    crossing request = {car, link, held->start + held->lane->length, 0, waits_inside ? link->waiting_point : INFINITY};
    refusal answer = is_minor ? look_first(car, link, state, request.line) : GRANTED;
    if (answer.kind == HOLD_NONE && link->keeps_clear)
        answer = keep_junction_clear(car, link, held->stage + 1);
    if (answer.kind == HOLD_NONE)
        answer = check_order(car, link->way, request.line);
    if (answer.kind == HOLD_NONE)
        answer = check_parting(car, link);
    if (answer.kind == HOLD_NONE)
        answer = check_crossing(&request, state);
    if (answer.kind != HOLD_NONE)
        return answer;

    claims_leave_by(car, link);
    if (!claims_extend(car, link->way, held->stage, request.line, NULL))
        return refused_for(HOLD_BARRIER, INFINITY);
    car->last->cuts_across = held->lane != link->from;
    return waits_inside || claim_target(car, &request) ? GRANTED : refused_for(HOLD_BARRIER, INFINITY);
}

static bool is_held_by_moving_traffic(const refusal *answer, devs_time now)
{
    return answer->kind != HOLD_PRIORITY && answer->blocker && !is_standing(motion_at(answer->blocker, now));
}

static refusal ask_at_waiting_point(vehicle *car)
{
    const lane_link *link = car->last->lane->link;
    crossing request = {car, link, car->last->start, link->waiting_point, INFINITY};
    char state = link_state(car->run, link);
    refusal answer = check_crossing(&request, state);
    if (answer.kind == HOLD_NONE)
        return claim_target(car, &request) ? GRANTED : refused_for(HOLD_BARRIER, INFINITY);
    car->insists =
        (state_is_closed(state) || state_has_priority(state)) && is_held_by_moving_traffic(&answer, car->run->now);
    return answer;
}

static refusal ask_inside(vehicle *car)
{
    const claim *held = car->front->lane->link ? car->front : car->front->next;
    const lane_link *link = held->lane->link;
    crossing request = {car, link, held->start, car->authority - held->start,
                        held->next ? INFINITY : link->waiting_point};
    refusal answer = zones_check(&request);
    car->insists = is_held_by_moving_traffic(&answer, car->run->now);
    return answer;
}

/* Two vehicles that stand side by side, each in the lane that the other needs, would wait for ever. The one at its
 * dead end takes its link from where it stands. */
static const lane_link *link_across_deadlock(const vehicle *car)
{
    const claim *held = car->last;
    int shift = course_on(held)->shift;
    if (car->piece.speed > 0 || car->pressing == 0 || shift == 0)
        return NULL;

    const claim *head = claims_on(car->run, held->lane + car->pressing)->first;
    if (!head || head->next || head->owner->pressing != -car->pressing || !head->owner->is_waiting)
        return NULL;
    for (int lanes = car->pressing; lanes != shift + car->pressing; lanes += car->pressing) {
        if (course_on(held)[lanes].link)
            return course_on(held)[lanes].link;
    }
    return NULL;
}

const lane_link *junction_link_ahead(const vehicle *car)
{
    if (car->barrier == BARRIER_LINE)
        return course_on(car->last)->link;
    return car->barrier == BARRIER_DEAD_END ? link_across_deadlock(car) : NULL;
}

/* Where a lane fans out, a driver who sees a queue takes the shortest. */
static const lane_link *emptiest_link(const vehicle *car, const lane_link *usual)
{
    const lane_link *best = usual;
    int least = claims_on(car->run, usual->to)->count - 1;
    for (const lane_link *link = usual->from->exits; link < usual->from->exits + usual->from->exit_count; link++) {
        if (link_is_as_good(car->type->vehicle_class, car->last->stage, usual, link) &&
            claims_on(car->run, link->to)->count < least) {
            best = link;
            least = claims_on(car->run, link->to)->count;
        }
    }
    return best;
}

refusal junction_ask(vehicle *car)
{
    const lane_link *link = junction_link_ahead(car);
    if (car->barrier == BARRIER_LINE && course_on(car->last)->fans_out)
        link = emptiest_link(car, link);
    refusal answer = refused_for(HOLD_BARRIER, INFINITY);
    if (link)
        answer = ask_at_line(car, link);
    else if (car->barrier == BARRIER_WAITING_POINT)
        answer = ask_at_waiting_point(car);
    else if (car->barrier == BARRIER_INSIDE)
        answer = ask_inside(car);
    if (answer.kind == HOLD_NONE)
        claims_set_authority(car);
    return answer;
}

void junction_await_signal(vehicle *car)
{
    signal_await(car, &car->run->signals[junction_link_ahead(car)->signal]);
}

void junction_yield_zones(vehicle *car)
{
    const claim *held = car->front->lane->link ? car->front : car->front->next;
    if (!held || car->barrier == BARRIER_INSIDE || (held->next && held->next->next))
        return;

    const lane_link *link = held->lane->link;
    crossing ahead = {car, link, held->start, car->piece.position - held->start, car->authority - held->start};
    for (const conflict *zone = link->conflicts; zone < link->conflicts + link->conflict_count; zone++) {
        if (!zone->merges && crossing_covers(&ahead, zone->start)) {
            car->barrier = BARRIER_INSIDE;
            car->authority = car->piece.position;
            car->arrival = INFINITY;
            return;
        }
    }
}
