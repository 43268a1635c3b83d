#include "library/conveyor/plant/reserve/reserve.h"

#include "library/conveyor/plant/alarm.h"
#include "library/conveyor/plant/reserve/circle.h"
#include "library/conveyor/plant/reserve/lanes.h"
#include "library/conveyor/plant/waiting.h"

#include <stdlib.h>

/* Flows that cannot share a zone take it in batches, since it must drain between them. */
static const double laps_per_batch = 2;

bool reserve_set_up(plant *site)
{
    if (!site->layout->has_loop && !lanes_can_tangle(site))
        return true;
    reserving *control = arena_take(&site->memory, 1, sizeof *control);
    place_record *places = arena_take(&site->memory, (size_t)site->equipment_count, sizeof *places);
    if (!control || !places)
        return false;
    *control = (reserving){.places = places, .has_own_rules = site->has_rules};
    site->reserving = control;
    site->has_rules |= site->layout->has_loop;
    lanes_set_up(site);
    if (!zones_find(site))
        return false;
    /* A stored load must be admitted anew. */
    for (equipment *place = site->equipment; place < site->equipment + site->equipment_count; place++) {
        if (place->is_store && zone_of(place)) {
            place->has_plain_exit = false;
            place->runs_on = false;
        }
    }
    return true;
}

void reserve_release(plant *site)
{
    if (!site->reserving)
        return;
    free(site->reserving->members.items);
    free(site->reserving->visits.items);
    free(site->reserving->queue.items);
}

static void review(plant *site, zone *area)
{
    area->epoch++;
    waiting_review(site, &site->waiting_for_rule);
}

/* The zone of which the way would make the load a member, or NULL. */
static zone *zone_joined(const load *item, const way *path)
{
    zone *area = zone_of(path->to);
    return area && !path->keeps && !traffic_is_member(area, item) ? area : NULL;
}

static bool is_favoured(const zone *area, const load *item)
{
    return load_outpost(item) == area->favoured && area->favoured->plant->now < area->favoured_until;
}

static bool must_give_way(const zone *area, const load *item)
{
    const load *first = area->turn.holder;
    if (!first || first == item)
        return false;
    return is_favoured(area, first) == is_favoured(area, item) ? first->asked <= item->asked : is_favoured(area, first);
}

static bool admits(plant *site, const zone *area, const load *item, const way *path)
{
    load_list members = traffic_members(site, area);
    if (members.count == 0)
        return true;
    if (must_give_way(area, item))
        return false;
    double longest = item->length;
    for (size_t at = 0; at < members.count; at++)
        longest = greater(longest, members.loads[at]->length);
    traffic_study(site, members, item, path);
    return !circle_can_fill(site, area, members.count + 1, longest);
}

/* After a batch, the load that has been held longest goes next, so that no flow starves another. */
static void take_turn(zone *area, load *item)
{
    if (item->reservation || must_give_way(area, item))
        return;
    if (area->turn.holder)
        area->turn.holder->reservation = NULL;
    area->turn.holder = item;
    item->reservation = &area->turn;
}

bool reserve_hold(plant *site, load *item, way *path)
{
    lanes_judge(item, path);
    zone *area = zone_joined(item, path);
    if (!area || item->reservation == &site->reserving->waiver || path->verdict.why == HINDRANCE_RULE)
        return false;
    const equipment *from = load_outpost(item);
    gate *last = &record_of(from)->links[path->link - from->plan->exits].gates[path->line];
    if (last->number != item->number || last->epoch != area->epoch || last->stage != path->stage)
        *last = (gate){item->number, area->epoch, path->stage, admits(site, area, item, path)};
    if (last->admits)
        return false;
    if (item->request != REQUEST_NONE)
        take_turn(area, item);
    path->verdict = (verdict){.why = HINDRANCE_RULE, .retry = DEVS_NEVER};
    return true;
}

load_list reserve_awaited(plant *site, const way *path)
{
    return traffic_members(site, zone_of(path->to));
}

void reserve_waive(plant *site, load *item)
{
    if (item->reservation)
        reserve_forget(site, item);
    item->reservation = &site->reserving->waiver;
}

void reserve_note_grant(const plant *site, const load *item, const way *path)
{
    zone *area = zone_joined(item, path);
    if (!area)
        return;
    area->epoch++;
    if (area->turn.holder == item && site->now >= area->favoured_until) {
        area->favoured = load_outpost(item);
        area->favoured_until = alarm_time_after(site, laps_per_batch * area->lap);
    }
}

void reserve_note_leaving(plant *site, const equipment *place)
{
    if (zone_of(place))
        review(site, zone_of(place));
}

void reserve_forget(plant *site, load *item)
{
    reservation *held = item->reservation;
    item->reservation = NULL;
    if (!held->zone)
        return;
    held->holder = NULL;
    review(site, held->zone);
}
