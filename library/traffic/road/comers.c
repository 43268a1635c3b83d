#include "library/traffic/road/comers.h"

#include "library/traffic/road/claims.h"

/* Bounds the search where many very short lanes branch. */
#define MOST_LANES_SEARCHED 96

typedef struct search {
    traffic_run *run;
    const lane_link *goal;
    bool must_move;
    int lanes_left;
    comer found; /* without a vehicle, its distance is the range */
} search;

static bool heads_for(const claim *held, const lane_link *goal, int links_between)
{
    const stage *at = held->stage;
    const lane_link *link = course_on(held)->link;
    for (; link && links_between > 0; links_between--) {
        at++;
        link = at->courses[link->to->index].link;
    }
    return link == goal;
}

static bool is_going_nowhere(const claim *held, motion_piece piece)
{
    const vehicle *car = held->owner;
    if (car->hold == HOLD_SIGNAL)
        return car->wake > car->run->now;
    return is_standing(piece) || car->hold == HOLD_BARRIER;
}

/* `beyond` is the distance from the lane's end to the goal's line. */
static void search_lane(search *hunt, const lane *road, double beyond, int links_between)
{
    traffic_run *run = hunt->run;
    for (const claim *held = claims_on(run, road)->first; held; held = held->behind) {
        if (held->next)
            continue;
        motion_piece piece = motion_at(held->owner, run->now);
        double distance = held->start + road->length + beyond - piece.position;
        if (distance >= hunt->found.distance || (hunt->must_move && is_going_nowhere(held, piece)))
            return;
        if (heads_for(held, hunt->goal, links_between)) {
            hunt->found = (comer){held->owner, piece, distance};
            return;
        }
    }

    for (int index = 0; index < road->entry_count; index++) {
        const lane_link *entry = road->entries[index];
        double further = beyond + road->length + entry->way->length;
        if (further >= hunt->found.distance || (hunt->must_move && !state_has_priority(link_state(run, entry))))
            continue;
        if (hunt->lanes_left-- <= 0)
            return;
        search_lane(hunt, entry->from, further, links_between + 1);
    }
}

static comer find(traffic_run *run, const lane_link *link, double range, bool must_move)
{
    search hunt = {run, link, must_move, MOST_LANES_SEARCHED, {.distance = range}};
    search_lane(&hunt, link->from, 0, 0);
    return hunt.found;
}

comer nearest_comer(traffic_run *run, const lane_link *link, double range)
{
    return find(run, link, range, false);
}

comer nearest_moving_comer(traffic_run *run, const lane_link *link, double range)
{
    return find(run, link, range, true);
}
