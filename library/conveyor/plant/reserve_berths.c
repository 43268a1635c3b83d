#include "library/conveyor/plant/reserve_berths.h"

#include "library/conveyor/plant/store_room.h"

static equipment *store_at(const plant *site, const zone *area, int at)
{
    return &site->equipment[area->stores[at]];
}

bool berths_note_newcomer(plant *site, const load *newcomer, const way *path)
{
    const zone *area = zone_of(path->to);
    if (area->store_count == 0)
        return false;
    paths_trace_newcomer(site, newcomer, path);
    bool has_business = false;
    for (int at = 0; at < area->store_count; at++) {
        const equipment *store = store_at(site, area, at);
        record_of(store)->newcomer_passes = paths_passes(store);
        record_of(store)->newcomer_stays = paths_stays(store);
        has_business |= paths_passes(store) || paths_stays(store);
    }
    return has_business;
}

/* Whether the loads of the last trace and the newcomer want a store, one to pass it and the other to stay. */
static bool crosses_newcomer(const plant *site, const zone *area)
{
    for (int at = 0; at < area->store_count; at++) {
        const equipment *store = store_at(site, area, at);
        const place_record *record = record_of(store);
        if ((record->newcomer_passes && paths_stays(store)) || (record->newcomer_stays && paths_passes(store)))
            return true;
    }
    return false;
}

equipment *berths_crossed(plant *site, const zone *area)
{
    for (int at = 0; at < area->store_count; at++) {
        paths_trace_stock(site, store_at(site, area, at));
        if (crosses_newcomer(site, area))
            return store_at(site, area, at);
    }
    return NULL;
}

/* ---- Room ---- */

typedef struct berth {
    equipment *store; /* NULL if the load is bound for none of the zone's */
    unsigned lines;   /* bit n is set if it can make line n its first */
} berth;

/* Of a load that is bound for `store`, and is to follow a stage from a line of `place`. */
static berth berth_from(const zone *area, equipment *store, const stage *followed, const equipment *place, int line)
{
    if (!store || zone_of(store) != area)
        return (berth){0};
    bool has_table = followed && followed->store_line && !is_machine(place);
    int fixed = has_table ? followed->store_line[place->plan->node + line] : -1;
    return (berth){store, fixed >= 0 ? 1U << fixed : (1U << CONVEYOR_MAX_LINES) - 1};
}

static berth berth_of_newcomer(const load *item, const way *path)
{
    if (path->keeps)
        return (berth){path->to, 1U << path->line};
    equipment *store = path->store ? path->store : item->booked;
    berth goal = berth_from(zone_of(path->to), store, path->stage, path->to, path->line);
    goal.lines &= goal.store ? record_of(store)->newcomer_stays : 0;
    return goal;
}

static berth berth_of_member(plant *site, const zone *area, const load *item)
{
    berth goal = item->drive && !item->exit
                     ? berth_from(area, item->booked, item->last->stage, item->last->conveyor, item->last->line)
                     : berth_from(area, item->booked, NULL, NULL, 0);
    if (goal.store) {
        paths_trace_member(site, area, item);
        goal.lines &= paths_stays(goal.store);
    }
    return goal;
}

static double taken_up(const equipment *store, const load *item)
{
    return item->length + store->gap + (double)store->plan->conveyor.overlap;
}

/* Even if other visitors, of that length in all, come first and onto the same lines. */
static bool has_room(berth goal, const load *item, double others)
{
    if (others > 0 && record_of(goal.store)->keeps_file)
        return false;
    load all = *item;
    all.length += others;
    for (int line = 0; line + lines_covered(goal.store->plan, item->width) <= goal.store->lines; line++)
        if ((goal.lines >> line & 1) && store_has_room(goal.store, &all, line, ROOM_NOW))
            return true;
    return false;
}

equipment *berths_full(const load *newcomer, const way *path)
{
    berth goal = berth_of_newcomer(newcomer, path);
    return goal.lines && !has_room(goal, newcomer, 0) ? goal.store : NULL;
}

static bool has_room_among_visitors(berth goal, const load *item)
{
    if (!goal.lines || record_of(goal.store)->visitors < 2 || !record_of(goal.store)->newcomer_stays)
        return true;
    return has_room(goal, item, record_of(goal.store)->demand - taken_up(goal.store, item));
}

static void count_visitor(const equipment *store, const load *item)
{
    record_of(store)->visitors++;
    record_of(store)->demand += taken_up(store, item);
}

bool berths_suffice(plant *site, load_list members, const load *newcomer, const way *path)
{
    const zone *area = zone_of(path->to);
    for (int at = 0; at < area->store_count; at++) {
        const equipment *store = store_at(site, area, at);
        record_of(store)->visitors = record_of(store)->newcomer_stays != 0;
        record_of(store)->demand = record_of(store)->newcomer_stays ? taken_up(store, newcomer) : 0;
    }
    for (size_t member = 0; member < members.count; member++) {
        paths_trace_member(site, area, members.loads[member]);
        if (crosses_newcomer(site, area))
            return false;
        for (int at = 0; at < area->store_count; at++)
            if (paths_stays(store_at(site, area, at)))
                count_visitor(store_at(site, area, at), members.loads[member]);
    }
    for (size_t member = 0; member < members.count; member++)
        if (!has_room_among_visitors(berth_of_member(site, area, members.loads[member]), members.loads[member]))
            return false;
    return has_room_among_visitors(berth_of_newcomer(newcomer, path), newcomer);
}

load *berths_visitor(plant *site, const equipment *store)
{
    const zone *area = zone_of(store);
    load_list members = paths_members(site, area);
    for (size_t at = 0; at < members.count; at++) {
        paths_trace_member(site, area, members.loads[at]);
        if (paths_stays(store))
            return members.loads[at];
    }
    return NULL;
}
