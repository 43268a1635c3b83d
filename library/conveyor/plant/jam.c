/* A *party* is a drive, or a load that a source or station holds. It can move if all its *needs* can be met. A need is
 * met by any one of its *options*, and an option opens if all its blockers can move. Whatever moves, waits for a
 * time or a rule, or is stored, can move. The parties outside the least fixed point of this are jammed. */
#include "library/conveyor/plant/jam.h"

#include "library/conveyor/plant/clearance.h"
#include "library/conveyor/plant/interlock.h"
#include "library/conveyor/plant/memory.h"
#include "library/conveyor/plant/reserve.h"
#include "library/conveyor/plant/sorter.h"
#include "library/conveyor/plant/store_stock.h"
#include "library/conveyor/plant/survey.h"
#include "library/conveyor/plant/waiting.h"

/* One blocker of one option. A party's waits lie together, grouped by need and option. */
typedef struct wait {
    load *waiting, *blocker;
    size_t party; /* the blocker's */
    bool opens_need, opens_option;
    bool is_courtesy;
    bool is_hold;        /* of admit: reserve */
    load *to_call;       /* if the courtesy is that this load is not called off yet */
    bool takes_load_off; /* a machine does that while the drive stands, which changes everything */
} wait;

typedef struct party {
    load *first_load;
    size_t first_wait, end_wait;
    bool can_move;
    bool is_on_path;
} party;

static party *parties(const plant *site)
{
    return site->search_nodes.items;
}

static wait *waits(const plant *site)
{
    return site->search_edges.items;
}

void jam_suspect(plant *site, load *item)
{
    if (site->can_jam)
        chain_append(&site->suspects, &item->suspect);
}

/* ---- Who waits for whom ---- */

/* Returns false if memory is short. */
static bool find_party(plant *site, load *member, size_t *index)
{
    load *first = member->drive ? member->drive->loads : member;
    if (first->mark != site->mark) {
        party *found = scratch_push(site, &site->search_nodes, sizeof *found);
        if (!found)
            return false;
        *found = (party){.first_load = first};
        first->mark = site->mark;
        first->search_index = site->search_nodes.count - 1;
    }
    *index = first->search_index;
    return true;
}

static void add_wait(plant *site, wait entry)
{
    if (!find_party(site, entry.blocker, &entry.party))
        return;
    wait *added = scratch_push(site, &site->search_edges, sizeof entry);
    if (added)
        *added = entry;
}

/* A need whose options are being listed. */
typedef struct need {
    load *waiting;
    size_t first_wait;
    bool is_met;
} need;

static need open_need(const plant *site, load *waiting)
{
    return (need){waiting, site->search_edges.count, false};
}

static void close_need(plant *site, const need *listed)
{
    if (listed->is_met)
        site->search_edges.count = listed->first_wait;
}

static void add_option(plant *site, const need *listing, load *const *blockers, int count, wait kind)
{
    for (int at = 0; at < count; at++) {
        kind.waiting = listing->waiting;
        kind.blocker = blockers[at];
        kind.opens_need = site->search_edges.count == listing->first_wait;
        kind.opens_option = at == 0;
        add_wait(site, kind);
    }
}

static void add_sole_need(plant *site, load *waiting, load *blocker)
{
    need listing = open_need(site, waiting);
    add_option(site, &listing, &blocker, 1, (wait){0});
}

/* A load that is ready counts as able to move, unless every sink that could call it first waits for another load. */
static void add_options_of_call_off(plant *site, need *listing, wait kind)
{
    const conveyor_plan *plan = &kind.to_call->last->conveyor->plan->conveyor;
    kind.is_courtesy = !site->rules->call_off;
    listing->is_met |= plan->caller_count == 0;
    for (int at = 0; at < plan->caller_count; at++)
        listing->is_met |= !store_has_called_enough(&site->equipment[plan->callers[at]]);
    for (int at = 0; at < plan->caller_count && !listing->is_met; at++) {
        chain *called = &site->equipment[plan->callers[at]].machine.called;
        for (chain *link = called->next; link != called; link = link->next)
            add_option(site, listing, &(load *){OWNER_OF(link, load, called)}, 1, kind);
    }
}

/* A store changes only when a dwell time ends, a load is called off, or one that is not at rest in it moves. */
static void add_options_of_store(plant *site, need *listing, const equipment *store, wait kind)
{
    for (int line = 0; line < store->lines; line++) {
        for (const leg *claim = store->line[line].first; claim; claim = claim->behind[line]) {
            listing->is_met |= claim->load->stock == STOCK_DWELLING;
            if (claim->line == line && claim->load->stock == STOCK_NONE)
                add_option(site, listing, &claim->load, 1, kind);
        }
    }
    kind.to_call = store_next_out(store, listing->waiting);
    load *newcomer = kind.to_call ? store_awaited_by(kind.to_call) : NULL;
    kind.is_courtesy = true;
    if (newcomer)
        add_option(site, listing, &newcomer, 1, kind);
    else if (kind.to_call)
        add_options_of_call_off(site, listing, kind);
}

static void add_options_of_hold(plant *site, need *listing, const way *path)
{
    load_list awaited = reserve_awaited(site, path);
    listing->is_met |= awaited.count == 0;
    for (size_t at = 0; at < awaited.count; at++)
        listing->is_met |= awaited.loads[at]->drive && !awaited.loads[at]->drive->stuck;
    for (size_t at = 0; at < awaited.count && !listing->is_met; at++)
        add_option(site, listing, &awaited.loads[at], 1,
                   (wait){.is_hold = true, .takes_load_off = is_machine(path->to)});
}

static void add_options_of_sorter(plant *site, need *listing)
{
    size_t rank = 0;
    for (load *awaited; (awaited = sorter_awaited(listing->waiting, rank)); rank++)
        add_option(site, listing, &awaited, 1, (wait){0});
    listing->is_met |= rank == 0;
}

/* Returns whether a machine is sure to take the load. */
static bool add_options_of_ways(plant *site, need *listing)
{
    load *item = listing->waiting;
    way_list found = ways_possible(site, item);
    for (way *path = found.ways; path < found.ways + found.count; path++) {
        if (path->link->rides && item->rider && item->request == REQUEST_NONE)
            continue;
        clearance_judge(site, item, path);
        bool is_held = site->reserving && reserve_hold(site, item, path);
        const verdict *result = &path->verdict;
        wait kind = {.is_courtesy = result->why != HINDRANCE_SPACE || found.is_choosy,
                     .takes_load_off = is_machine(path->to)};
        if (path->link->rides && !path->lacks_room)
            add_options_of_sorter(site, listing);
        else if (is_held)
            add_options_of_hold(site, listing, path);
        else if (result->why == HINDRANCE_ROOM || path->lacks_room)
            add_options_of_store(site, listing, path->lacks_room ? path->store : path->to, (wait){0});
        else if (result->blocker_count > 0)
            add_option(site, listing, result->blockers, result->blocker_count, kind);
        else if (is_machine(path->to))
            return true;
        else
            listing->is_met = true;
    }
    return false;
}

static bool add_need_of_way(plant *site, load *item)
{
    need listing = open_need(site, item);
    bool is_taken = add_options_of_ways(site, &listing);
    close_need(site, &listing);
    return is_taken;
}

/* A load that goes round a loop needs any of the diverts that it will try. Returns whether it is sure to get off. */
static bool add_need_of_exit(plant *site, load *item)
{
    need listing = open_need(site, item);
    equipment *first = item->holder;
    bool is_free = false;
    do {
        equipment *next = sorter_exit_after(site, item);
        is_free = !next || add_options_of_ways(site, &listing);
        item->holder = is_free ? first : next;
    } while (item->holder != first);
    close_need(site, &listing);
    return is_free;
}

/* Returns whether the load is sure to be called off. */
static bool add_need_of_call_off(plant *site, load *item)
{
    need listing = open_need(site, item);
    add_options_of_store(site, &listing, item->last->conveyor, (wait){.takes_load_off = true});
    return listing.is_met;
}

static void add_needs_on_lines(plant *site, load *item)
{
    for (const leg *claim = item->tail; claim; claim = claim->next) {
        load *creeper = survey_creeper(claim);
        if (creeper)
            add_sole_need(site, item, creeper);
        for (int line = claim->line; line < leg_end_line(claim) && !claim->slips; line++) {
            const leg *ahead = claim->ahead[line];
            if (ahead && leg_is_followed(ahead) && ahead->load->drive != item->drive &&
                survey_slack(site, claim, ahead) <= item->drive->tolerance)
                add_sole_need(site, item, ahead->load);
        }
    }
}

/* Returns whether the party can move, whatever its blockers do. */
static bool add_needs(plant *site, load *first)
{
    const drive *group = first->drive;
    if (first->rider && first->request == REQUEST_NONE)
        return add_need_of_exit(site, first);
    if (!group)
        return first->request == REQUEST_NONE || add_need_of_way(site, first);
    if (!group->stuck)
        return true;
    double reached = group->piece.position + group->tolerance;
    for (load *item = first; item; item = item->next_in_drive) {
        add_needs_on_lines(site, item);
        if (item->exit || leg_end(item->last) > reached)
            continue;
        bool is_sure_to_go = item->last->keeps ? add_need_of_call_off(site, item) : add_need_of_way(site, item);
        if (is_sure_to_go)
            return true;
    }
    return false;
}

static void explore(plant *site)
{
    site->mark++;
    site->search_nodes.count = 0;
    site->search_edges.count = 0;
    size_t index;
    while (!chain_is_empty(&site->suspects))
        find_party(site, OWNER_OF(chain_take(&site->suspects), load, suspect), &index);
    for (size_t at = 0; at < site->search_nodes.count; at++) {
        size_t first_wait = site->search_edges.count;
        bool can_move = add_needs(site, parties(site)[at].first_load);
        party *explored = &parties(site)[at]; /* only now, since finding others may have moved it */
        explored->first_wait = first_wait;
        explored->end_wait = site->search_edges.count;
        explored->can_move = can_move;
    }
}

/* ---- The fixed point ---- */

/* Moves `*cursor` past one option. Returns the first of its blockers that cannot move, or NULL if it is open. */
static const wait *pass_option(const plant *site, const wait **cursor, const wait *end)
{
    const wait *closed = NULL;
    do {
        const wait *entry = (*cursor)++;
        if (!closed && !parties(site)[entry->party].can_move)
            closed = entry;
    } while (*cursor < end && !(*cursor)->opens_option);
    return closed;
}

/* A blocker that cannot move, in a need of the party that no option meets; or NULL if the party can move. */
static const wait *unmet_wait(const plant *site, const party *waiting)
{
    const wait *unmet = NULL;
    const wait *end = waits(site) + waiting->end_wait;
    for (const wait *entry = waits(site) + waiting->first_wait; entry < end;) {
        const wait *first_closed = NULL;
        bool is_met = false;
        do {
            bool takes_load_off = entry->takes_load_off;
            const wait *closed = pass_option(site, &entry, end);
            if (!closed && takes_load_off)
                return NULL;
            is_met |= !closed;
            if (!first_closed)
                first_closed = closed;
        } while (entry < end && !entry->opens_need);
        if (!unmet && !is_met)
            unmet = first_closed;
    }
    return unmet;
}

/* Sweeps both ways, since a queue may have been found from either end. Returns a jammed party, or NULL. */
static party *find_jammed(plant *site)
{
    size_t count = site->search_nodes.count;
    for (bool backward = true;; backward = !backward) {
        party *jammed = NULL;
        bool has_changed = false;
        for (size_t step = 0; step < count; step++) {
            party *each = &parties(site)[backward ? count - 1 - step : step];
            if (each->can_move)
                continue;
            each->can_move = each->first_wait == each->end_wait || !unmet_wait(site, each);
            has_changed |= each->can_move;
            jammed = each->can_move ? jammed : each;
        }
        if (!has_changed || !jammed)
            return jammed;
    }
}

static party *next_in_cycle(const plant *site, const party *waiting)
{
    return &parties(site)[unmet_wait(site, waiting)->party];
}

static party *find_cycle(const plant *site, party *jammed)
{
    for (; !jammed->is_on_path; jammed = next_in_cycle(site, jammed))
        jammed->is_on_path = true;
    return jammed;
}

/* ---- What to do about it ---- */

static const wait *courteous_wait(const plant *site, const party *waiting)
{
    for (size_t at = waiting->first_wait; at < waiting->end_wait && !waiting->can_move; at++)
        if (waits(site)[at].is_courtesy && !parties(site)[waits(site)[at].party].can_move)
            return &waits(site)[at];
    return NULL;
}

static const wait *hopeless_hold(const plant *site)
{
    for (const party *each = parties(site); each < parties(site) + site->search_nodes.count; each++)
        for (size_t at = each->first_wait; at < each->end_wait && !each->can_move; at++)
            if (waits(site)[at].is_hold && !parties(site)[waits(site)[at].party].can_move)
                return &waits(site)[at];
    return NULL;
}

static bool excuse_one(plant *site, party *cycle)
{
    const wait *excused = courteous_wait(site, cycle);
    for (party *each = next_in_cycle(site, cycle); each != cycle && !excused; each = next_in_cycle(site, each))
        excused = courteous_wait(site, each);
    for (size_t at = 0; at < site->search_nodes.count && !excused; at++)
        excused = courteous_wait(site, &parties(site)[at]);
    if (!excused)
        excused = hopeless_hold(site);
    if (!excused)
        return false;
    if (excused->to_call) {
        store_call_early(site, excused->to_call);
    } else {
        if (excused->is_hold)
            reserve_waive(site, excused->waiting);
        else
            excused->waiting->goes_regardless = true;
        if (excused->waiting->request == REQUEST_REFUSED)
            waiting_put_forward(site, excused->waiting);
    }
    for (size_t at = 0; at < site->search_nodes.count; at++)
        if (!parties(site)[at].can_move)
            jam_suspect(site, parties(site)[at].first_load);
    return true;
}

static int place_of(const load *item)
{
    return index_of(item->drive ? item->front->conveyor : item->holder);
}

static conveyor_wait_reason reason_of(const wait *link)
{
    return link->takes_load_off && link->waiting->stock != STOCK_NONE ? CONVEYOR_WAITS_FOR_CALL
                                                                      : CONVEYOR_WAITS_FOR_SPACE;
}

static void record_wait(plant *site, const load *waiting, const load *awaited, conveyor_wait_reason reason)
{
    conveyor_wait *entry = scratch_push(site, &site->cycle, sizeof *entry);
    const equipment *eye = reason == CONVEYOR_WAITS_FOR_SPACE ? interlock_eye_between(waiting, awaited) : NULL;
    if (entry)
        *entry = (conveyor_wait){place_of(waiting), eye ? index_of(eye) : place_of(awaited), waiting->number,
                                 waiting->type, eye ? CONVEYOR_WAITS_FOR_EYE : reason};
}

/* Of a queue on one conveyor, only the first load is named. */
static void record_jam(plant *site, party *cycle)
{
    party *each = cycle;
    do {
        const wait *link = unmet_wait(site, each);
        each = next_in_cycle(site, each);
        const load *next_waiting = unmet_wait(site, each)->waiting;
        if (place_of(link->waiting) != place_of(link->blocker))
            record_wait(site, link->waiting, link->blocker, reason_of(link));
        if (place_of(link->blocker) != place_of(next_waiting))
            record_wait(site, link->blocker, next_waiting, CONVEYOR_IS_TIED);
    } while (each != cycle);
    const wait *first = unmet_wait(site, cycle);
    if (site->cycle.count == 0)
        record_wait(site, first->waiting, first->blocker, reason_of(first));
    site->jam = (conveyor_jam){devs_units(site->sim, site->now), site->cycle.items, (int)site->cycle.count};
    devs_pause(site->sim);
}

void jam_search(plant *site)
{
    explore(site);
    party *jammed = find_jammed(site);
    if (!jammed)
        return;
    party *cycle = find_cycle(site, jammed);
    if (!excuse_one(site, cycle) && !site->jam.cycle)
        record_jam(site, cycle);
}

const conveyor_jam *conveyor_plant_jam(const conveyor_plant *site)
{
    return site->jam.cycle ? &site->jam : NULL;
}
