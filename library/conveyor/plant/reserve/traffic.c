#include "library/conveyor/plant/reserve/traffic.h"

#include "library/conveyor/plant/memory.h"

/* Wider than the tolerance with which loads choose, so that it covers all their choices. */
static const double equal_time_share = 1e-8;

/* A load that is about to leave a place. Loads of one stage are of one width class, and have the same ways. */
typedef struct visit {
    const equipment *place;
    const stage *stage; /* NULL if it may take any link */
    micrometres width;
    int line;
    bool seeks_store;
    size_t earlier; /* visit to the same place, or SIZE_MAX */
} visit;

/* ---- Members ---- */

/* Whether the leg is the one on which its load is to be stored, or was. */
static bool is_berth(const leg *claim)
{
    return claim->keeps || (claim->conveyor->is_store && claim->asked < claim->load->stored_at);
}

static bool counts_in(const zone *area, const leg *claim)
{
    return zone_of(claim->conveyor) == area && !is_berth(claim);
}

bool traffic_is_member(const zone *area, const load *item)
{
    if (!item->drive)
        return zone_of(item->holder) == area;
    for (const leg *claim = item->tail; claim; claim = claim->next)
        if (counts_in(area, claim))
            return true;
    return item->exit && zone_of(item->exit) == area;
}

static const leg *hindmost_leg_in(const zone *area, const load *item)
{
    const leg *claim = item->drive ? item->tail : NULL;
    while (claim && !counts_in(area, claim))
        claim = claim->next;
    return claim;
}

static void list_member(plant *site, load *item)
{
    load **entry = scratch_push(site, &site->reserving->members, sizeof *entry);
    if (entry)
        *entry = item;
}

load_list traffic_members(plant *site, const zone *area)
{
    scratch *members = &site->reserving->members;
    members->count = 0;
    for (int at = 0; at < area->place_count; at++) {
        const equipment *place = &site->equipment[area->places[at]];
        if (is_machine(place)) {
            load *user = place->held ? place->held : place->machine.reserved_for;
            if (user && !hindmost_leg_in(area, user))
                list_member(site, user);
            continue;
        }
        for (int line = 0; line < place->lines; line++)
            for (const leg *claim = place->line[line].first; claim; claim = claim->behind[line])
                if (claim->line == line && hindmost_leg_in(area, claim->load) == claim)
                    list_member(site, claim->load);
    }
    return (load_list){members->items, members->count};
}

/* ---- Where they may go ---- */

static void add_visit(plant *site, visit leaving)
{
    /* At a station it chooses its store anew, and may take any way to one that has room. */
    if (leaving.seeks_store && is_machine(leaving.place))
        leaving.stage = NULL;
    reserving *control = site->reserving;
    place_record *record = record_of(leaving.place);
    leaving.earlier = record->reached == control->study ? record->last_visit : SIZE_MAX;
    const visit *visits = control->visits.items;
    for (size_t at = leaving.earlier; at != SIZE_MAX; at = visits[at].earlier)
        if (!visits[at].stage || (visits[at].stage == leaving.stage && visits[at].line == leaving.line))
            return;
    visit *added = scratch_push(site, &control->visits, sizeof *added);
    if (!added)
        return;
    *added = leaving;
    record->reached = control->study;
    record->last_visit = control->visits.count - 1;
}

/* Adds a visit for each stage that the load may follow from there. */
static void add_visits(plant *site, visit leaving)
{
    const machine_plan *plan = &leaving.place->plan->machine;
    const stage *followed = leaving.stage;
    if (!followed || !followed->detours || leaving.place->kind != KIND_STATION || plan->branch_draw.count == 0) {
        add_visit(site, leaving);
        return;
    }
    for (int outcome = 0; outcome < plan->branch_draw.count; outcome++) {
        leaving.stage = followed->detours[plan->first_branch + outcome];
        add_visit(site, leaving);
    }
}

typedef struct line_span {
    int first, last;
} line_span;

/* The first lines on which the load may enter the far end of a link. */
static line_span lines_by(const visit *leaving, const layout_link *link)
{
    const equipment *to = &leaving->place->plant->equipment[link->to];
    int last = to->lines - lines_covered(to->plan, leaving->width);
    if (is_machine(leaving->place) || is_machine(to))
        return (line_span){0, last};
    int line = leaving->line + link->shift;
    return line >= 0 && line <= last ? (line_span){line, line} : (line_span){0, -1};
}

static double time_by(const plant *site, const visit *leaving, const layout_link *link, int line)
{
    return link->delay + leaving->stage->time_left[site->equipment[link->to].plan->node + line];
}

static double quickest_from(const plant *site, const visit *leaving)
{
    const equipment_plan *plan = leaving->place->plan;
    double quickest = INFINITY;
    for (const layout_link *link = plan->exits; link < plan->exits + plan->exit_count; link++) {
        line_span lines = lines_by(leaving, link);
        for (int line = lines.first; line <= lines.last; line++)
            quickest = lesser(quickest, time_by(site, leaving, link, line));
    }
    return quickest;
}

static void cross(plant *site, visit moving, int exit, int line)
{
    int to = moving.place->plan->exits[exit].to;
    record_of(moving.place)->links[exit].used = site->reserving->study;
    moving.place = &site->equipment[to];
    moving.line = line;
    if (moving.stage && moving.stage->goal == to) {
        moving.stage = moving.stage->next;
        if (!moving.stage)
            return;
    }
    add_visits(site, moving);
}

static void follow(plant *site, visit leaving)
{
    const equipment_plan *plan = leaving.place->plan;
    /* A load waits for those that are stored ahead of it, wherever they are bound. */
    if (leaving.place->is_store && leaving.place->claimed > 0)
        leaving.stage = NULL;
    double limit = leaving.stage ? quickest_from(site, &leaving) * (1 + equal_time_share) : INFINITY;
    for (int exit = 0; exit < plan->exit_count; exit++) {
        const layout_link *link = &plan->exits[exit];
        if (zone_of(&site->equipment[link->to]) != zone_of(leaving.place))
            continue;
        line_span lines = leaving.stage ? lines_by(&leaving, link) : (line_span){0, 0};
        for (int line = lines.first; line <= lines.last; line++)
            if (!leaving.stage || time_by(site, &leaving, link, line) <= limit)
                cross(site, leaving, exit, line);
    }
}

/* A route rule may send a load anywhere. */
static visit visit_of(const load *item, const equipment *place, const stage *followed, int line)
{
    return (visit){
        .place = place,
        .stage = place->plant->rules->route ? NULL : followed,
        .width = item->width,
        .line = line,
        .seeks_store = item->journey->stores != NULL,
    };
}

/* It may yet give up the legs that it has not entered, and choose again, so every leg counts. */
static void add_member(plant *site, const zone *area, const load *item)
{
    if (!item->drive) {
        visit leaving = visit_of(item, item->holder, item->stage, 0);
        if (item->request == REQUEST_NONE)
            add_visits(site, leaving);
        else
            add_visit(site, leaving);
        return;
    }
    for (const leg *claim = item->tail; claim; claim = claim->next)
        if (counts_in(area, claim))
            add_visit(site, visit_of(item, claim->conveyor, claim->stage, claim->line));
    if (item->exit && zone_of(item->exit) == area)
        add_visits(site, visit_of(item, item->exit, item->stage, 0));
}

void traffic_study(plant *site, load_list members, const load *newcomer, const way *path)
{
    reserving *control = site->reserving;
    const zone *area = zone_of(path->to);
    control->study++;
    control->visits.count = 0;
    add_visits(site, visit_of(newcomer, path->to, ways_stage_after(path), path->line));
    for (size_t at = 0; at < members.count; at++)
        add_member(site, area, members.loads[at]);
    for (size_t at = 0; at < control->visits.count; at++)
        follow(site, ((const visit *)control->visits.items)[at]);
}
