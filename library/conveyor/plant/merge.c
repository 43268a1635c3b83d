#include "library/conveyor/plant/merge.h"

#include "library/conveyor/plant/alarm.h"

/* Loads that are due this close together come at once. */
static const double same_moment = 1e-6;

static int rank_of(const equipment *to, const equipment *feeder)
{
    return layout_link_to(feeder->plan, index_of(to))->rank;
}

static bool is_within_slug(const equipment *to)
{
    return to->fitted->merge.feeder && to->fitted->merge.loads < merge_of(to)->slug;
}

/* Round robin is a slug of one. */
static int place_in_line(const equipment *to, const equipment *feeder)
{
    const merge_state *state = &to->fitted->merge;
    int count = to->plan->feeder_count;
    if (merge_of(to)->rule == CONVEYOR_PRIORITY || !state->feeder)
        return rank_of(to, feeder);
    return (rank_of(to, feeder) - state->rank + count - !is_within_slug(to)) % count;
}

bool merge_goes_before(const equipment *to, const equipment *a, const equipment *b)
{
    return place_in_line(to, a) < place_in_line(to, b);
}

/* The seconds, at present speeds, until the next load on a feeder reaches its end. One that has been refused speaks
 * for itself. */
static double seconds_to_next_load(const equipment *feeder)
{
    double soonest = INFINITY;
    for (int line = 0; line < feeder->lines; line++) {
        const leg *claim = feeder->line[line].first;
        while (claim && (claim->next || claim->load->exit))
            claim = claim->behind[line];
        if (!claim || claim->keeps || claim->load->request == REQUEST_REFUSED)
            continue;
        motion_piece front = drive_motion(claim->load->drive, feeder->plant->now);
        double distance = leg_end(claim) - front.position;
        if (distance <= claim->load->drive->tolerance && claim->load->request == REQUEST_RAISED)
            soonest = 0;
        else if (front.speed > 0)
            soonest = lesser(soonest, greater(distance, 0) / front.speed);
    }
    return soonest;
}

static void hold_until(verdict *result, devs_time time)
{
    result->why = HINDRANCE_TURN;
    result->retry = earlier(result->retry, time);
}

static void give_way_to(const equipment *feeder, double horizon, verdict *result)
{
    double seconds = seconds_to_next_load(feeder);
    if (seconds < greater(horizon - same_moment, same_moment))
        hold_until(result, alarm_time_after(feeder->plant, seconds) + 1);
}

void merge_judge(const approach *coming, verdict *result)
{
    const plant *site = coming->site;
    const equipment *to = coming->path->to;
    const merge_plan *plan = merge_of(to);
    const merge_state *state = &to->fitted->merge;
    if (state->feeder && state->feeder != coming->from) {
        devs_time switched = alarm_time_from(site, state->clear, plan->switch_over);
        if (plan->switch_over > 0 && switched > site->now)
            hold_until(result, switched);
        if (is_within_slug(to))
            give_way_to(state->feeder, 0, result);
    }
    for (int rank = 0; plan->rule == CONVEYOR_PRIORITY && rank < coming->path->link->rank; rank++)
        give_way_to(&site->equipment[plan->feeders[rank].from], plan->lookahead, result);
}

void merge_note_grant(const leg *claim)
{
    const equipment *to = claim->conveyor;
    merge_state *state = &to->fitted->merge;
    bool goes_on = state->feeder == claim->from;
    state->loads = goes_on ? state->loads + is_within_slug(to) : 1;
    state->feeder = claim->from;
    state->rank = rank_of(to, claim->from);
}

void merge_note_entry(const plant *site, const leg *claim)
{
    const equipment *to = claim->conveyor;
    double speed = claim->previous ? lesser(to->speed, claim->from->speed) : to->speed;
    to->fitted->merge.clear = alarm_time_after(site, claim->load->length / speed + to->gap / to->speed);
}
