#include "library/traffic/road/claims.h"

#include "library/traffic/road/record.h"
#include "library/traffic/road/signal.h"

/* Vehicles stop this far short of a lane's end, so that their front is plainly on it. */
#define LINE_MARGIN 0.1

/* On a lane with more claims than this, a search starts from the vehicle's landmark. */
#define SHORT_LIST 12

static void unlist(traffic_run *run, claim *held)
{
    lane_state *state = state_of_lane(run, held->lane);
    *(held->ahead ? &held->ahead->behind : &state->first) = held->behind;
    *(held->behind ? &held->behind->ahead : &state->last) = held->ahead;
    state->count--;
    held->ahead = NULL;
    held->behind = NULL;
    held->is_listed = false;
}

void claim_unlist_cleared(traffic_run *run, claim *held)
{
    if (held->lane->detector_count > 0 || run->speeds)
        record_progress(held->owner, run->now);
    unlist(run, held);
}

lane_state *claims_on(traffic_run *run, const lane *road)
{
    lane_state *state = state_of_lane(run, road);
    while (state->first && state->first->next && claim_is_cleared(state->first, run->now))
        claim_unlist_cleared(run, state->first);
    return state;
}

/* The indices of the lanes on either side of one differ by two. */
static devs_model *landmark_for(vehicle *car, const lane *road)
{
    return &car->landmarks[road->index / 2 % 2];
}

static claim *landmark_on(vehicle *car, const lane *road)
{
    const vehicle *landmark = devs_state(car->run->sim, *landmark_for(car, road));
    for (claim *held = landmark ? landmark->rear : NULL; held; held = held->next) {
        if (held->lane == road && held->is_listed)
            return held;
    }
    return NULL;
}

neighbours claims_around(vehicle *car, const lane *road, double position)
{
    const lane_state *state = claims_on(car->run, road);
    devs_time now = car->run->now;
    bool is_long = state->count > SHORT_LIST && position > 0;
    claim *from = is_long ? landmark_on(car, road) : NULL;
    if (!from)
        from = 2 * position > road->length ? state->first : state->last;
    if (!from)
        return (neighbours){0};

    neighbours found;
    if (claim_position(from, now) > position) {
        while (from->behind && claim_position(from->behind, now) > position)
            from = from->behind;
        found = (neighbours){from, from->behind};
    } else {
        while (from->ahead && claim_position(from->ahead, now) <= position)
            from = from->ahead;
        found = (neighbours){from->ahead, from};
    }
    if (is_long)
        *landmark_for(car, road) = from->owner->model;
    if (found.ahead && found.ahead->owner == car)
        found.ahead = found.ahead->ahead;
    if (found.behind && found.behind->owner == car)
        found.behind = found.behind->behind;
    return found;
}

bool claims_extend(vehicle *car, const lane *road, const stage *at, double start, claim *behind)
{
    traffic_run *run = car->run;
    claim *held = pool_take_from(&run->claims, &run->memory, sizeof *held);
    if (!held) {
        devs_fail_no_memory(run->sim);
        return false;
    }

    lane_state *state = state_of_lane(run, road);
    *held = (claim){.ahead = behind ? behind->ahead : state->last,
                    .behind = behind,
                    .owner = car,
                    .start = start,
                    .clear = road->link ? start + road->length + car->length : INFINITY,
                    .lane = road,
                    .stage = at,
                    .speed = cruising_speed(car, road),
                    .has_lanes_beside = road->edge && road->edge->lane_count > 1,
                    .must_leave = road->edge && course_must_be_left(&at->courses[road->index]),
                    .is_listed = true};
    *(held->ahead ? &held->ahead->behind : &state->first) = held;
    *(behind ? &behind->ahead : &state->last) = held;
    state->count++;

    *(car->last ? &car->last->next : &car->rear) = held;
    car->last = held;
    car->log.mark = lesser(car->log.mark, start - SAME_PLACE);
    if (road->detector_count > 0)
        signals_note_claim(run, road);
    return true;
}

/* No claim is cleared before one ahead of it, since its front has by then passed the furthest parting. */
void claims_leave_by(vehicle *car, const lane_link *link)
{
    claim *held = car->last;
    double parting = greater(link->parting + car->length, state_of_lane(car->run, held->lane)->parting);
    held->clear = held->start + held->lane->length + parting;
}

barrier barrier_on(const vehicle *car, const lane *road, const stage *at)
{
    double end = road->length - lesser(LINE_MARGIN, road->length / 2);
    const course *ahead = &at->courses[road->index];
    if (ahead->link)
        return (barrier){BARRIER_LINE, end};
    if (at->stop)
        return (barrier){road == at->stop->lane ? BARRIER_STOP : BARRIER_DEAD_END, lesser(at->stop->end, end)};
    if (!at->is_last)
        return (barrier){BARRIER_DEAD_END, end};
    if (ahead->reach == INFINITY)
        return (barrier){BARRIER_NONE, INFINITY};
    return (barrier){BARRIER_DEAD_END, lesser(car->arrival_position, end)};
}

void claims_pass_stop(vehicle *car)
{
    car->last->stage++;
    car->last->must_leave = course_must_be_left(course_on(car->last));
    claims_set_authority(car);
}

void claims_set_authority(vehicle *car)
{
    const claim *held = car->last;
    barrier end = held->lane->link ? (barrier){BARRIER_WAITING_POINT, held->lane->link->waiting_point}
                                   : barrier_on(car, held->lane, held->stage);
    const lane_link *link = end.kind == BARRIER_LINE ? course_on(held)->link : NULL;
    car->zipper = link && link->state == 'Z' ? held->start + held->lane->length - link->visibility : INFINITY;
    car->barrier = end.kind;
    car->authority = held->start + end.position;
    car->arrival =
        end.kind == BARRIER_NONE ? held->start + lesser(car->arrival_position, held->lane->length) : INFINITY;
}

void claims_wind_odometer(vehicle *car, double distance)
{
    car->piece.position += distance;
    for (claim *held = car->rear; held; held = held->next) {
        held->start += distance;
        held->clear += distance;
    }
    claims_set_authority(car);
}

static void free_claim(traffic_run *run, claim *held)
{
    if (held->is_listed)
        unlist(run, held);
    pool_give(&run->claims, held, sizeof *held);
}

void claims_drop_cleared(vehicle *car)
{
    while (car->rear != car->front && car->piece.position >= car->rear->clear) {
        claim *held = car->rear;
        car->rear = held->next;
        free_claim(car->run, held);
    }
}

void claims_drop_from(vehicle *car, claim *first)
{
    claim **end = &car->rear;
    car->last = NULL;
    while (*end != first) {
        car->last = *end;
        end = &car->last->next;
    }
    *end = NULL;

    while (first) {
        claim *held = first;
        first = held->next;
        free_claim(car->run, held);
    }
}
