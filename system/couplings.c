/* `couple`, and the system's own `inputs` and `outputs`. */
#include "base/array.h"
#include "base/spelling.h"
#include "base/text.h"
#include "system/reading.h"

#include <rouse/summary.h>
#include <stdlib.h>
#include <string.h>

#define MOST_OWN_PORTS 1000

static const char *const side_names[] = {"input", "output"};

typedef struct written_coupling {
    rouse_coupling names;
    coupling_plan ends;
    int line;
} written_coupling;

typedef struct wiring {
    reading *reading;
    system_draft *system;
    written_coupling *items;
    size_t count, capacity;
    name_map seen;
} wiring;

/* ---- Finding a port ---- */

static port_plan *port_named(const port_list *list, const char *name)
{
    for (int at = 0; at < list->count; at++)
        if (strcmp(list->plans[at].name, name) == 0)
            return &list->plans[at];
    return NULL;
}

/* The one port for entities, or NULL. */
static port_plan *only_port(const port_list *list)
{
    port_plan *found = NULL;
    for (int at = 0; at < list->count; at++) {
        if (found && list->plans[at].carries_entities)
            return NULL;
        found = list->plans[at].carries_entities ? &list->plans[at] : found;
    }
    return found;
}

static void refuse_port(rouse_problem *problem, const part_draft *part, side which, const char *name, rouse_place place)
{
    const port_list *list = &part->plan->ports[which];
    spelling search = {.word = name ? name : ""};
    for (int at = 0; at < list->count; at++)
        if (name || list->plans[at].carries_entities)
            spelling_offer(&search, list->plans[at].name);
    const char *advice = search.known_count > 0 ? spelling_advice(&search, "`check` on a system lists the ports")
                         : part->inner          ? "name them in its file, under `inputs` and `outputs`"
                                                : "it has none";
    if (!name)
        rouse_refuse(problem, place, "say which %s of '%s' is meant, as in %s.PORT; %s", side_names[which],
                     part->part->name, part->part->name, advice);
    else if (port_named(&part->plan->ports[which == INPUTS ? OUTPUTS : INPUTS], name))
        rouse_refuse(problem, place, "'%.200s' is an %s of '%s', and an %s is needed here; %s", name,
                     side_names[which == INPUTS], part->part->name, side_names[which], advice);
    else
        rouse_refuse(problem, place, "the part '%s' has no %s '%.200s'; %s", part->part->name, side_names[which], name,
                     advice);
}

/* PART.PORT, or PART if that has only one. NULL after a problem. */
static port_plan *find_port(const wiring *self, const char *start, const char *end, side which, rouse_place place)
{
    rouse_problem *problem = self->reading->problem;
    const char *dot = memchr(start, '.', (size_t)(end - start));
    const char *part_name = text_trimmed(&self->reading->scratch, start, dot ? dot : end);
    const char *name = dot ? text_trimmed(&self->reading->scratch, dot + 1, end) : NULL;
    if (!part_name || (dot && !name))
        rouse_fail_no_memory(problem);
    else if (!*part_name)
        rouse_refuse(problem, place, "a part's name is missing; write PART.PORT");
    if (problem->blame != ROUSE_NO_PROBLEM)
        return NULL;

    const part_draft *part = find_part(self->reading, self->system, part_name, place);
    if (!part)
        return NULL;
    port_plan *found = name ? port_named(&part->plan->ports[which], name) : only_port(&part->plan->ports[which]);
    if (!found)
        refuse_port(problem, part, which, name, place);
    return found;
}

static const port_spec *spec_of(const wiring *self, const port_plan *port, side which)
{
    return &self->system->plan->plans[port->part].ports[which].specs[port->position];
}

static bool check_types(const wiring *self, const port_spec *first, const port_spec *second, rouse_place place)
{
    static const char entities[] = "process_offering";
    return (first->size == second->size && strcmp(first->type, second->type) == 0) ||
           rouse_refuse(self->reading->problem, place, "'%s' carries %s, but '%s' carries %s; join ports of one type",
                        first->name, strcmp(first->type, entities) == 0 ? "entities" : first->type, second->name,
                        strcmp(second->type, entities) == 0 ? "entities" : second->type);
}

/* ---- Adding a coupling ---- */

static bool check_is_new(wiring *self, const rouse_coupling *names, rouse_place place)
{
    reading *owner = self->reading;
    const char *key = print(owner, &owner->scratch, "%d %p %d %p", names->from.part, (const void *)names->from.name,
                            names->to.part, (const void *)names->to.name);
    int earlier = key ? name_map_find(&self->seen, key) : -1;
    if (earlier >= 0 && self->items)
        return rouse_refuse(owner->problem, place, "'%s' is coupled to '%s' on line %d already; keep one of the two",
                            names->from.name, names->to.name, self->items[earlier].line);
    return (key && name_map_put(&self->seen, key, (int)self->count)) || rouse_fail_no_memory(owner->problem);
}

/* One of the ends is NULL if that is the system's own port `own`. */
static bool add_coupling(wiring *self, coupling_plan ends, const char *own, rouse_place place)
{
    reading *owner = self->reading;
    owner->coupling_count += (ends.from ? ends.from->reach : 1) * (ends.to ? ends.to->reach : 1);
    if (owner->coupling_count > MOST_COUPLINGS)
        return rouse_refuse(owner->problem, place,
                            "with the ports of inner systems written out, this passes the limit of %s couplings; "
                            "couple fewer ports to each other",
                            rouse_count(MOST_COUPLINGS).text);

    rouse_coupling names = {{ROUSE_WHOLE, own}, {ROUSE_WHOLE, own}};
    if (ends.from)
        names.from = (rouse_port){ends.from->part, ends.from->name};
    if (ends.to)
        names.to = (rouse_port){ends.to->part, ends.to->name};
    if (!check_is_new(self, &names, place))
        return false;
    if (!ARRAY_RESERVE(self->items, self->capacity, self->count + 1))
        return rouse_fail_no_memory(owner->problem);
    self->items[self->count++] = (written_coupling){names, ends, place.line};
    return true;
}

static void mark_coupled(port_plan *port, int depth)
{
    port->coupled_depth = depth > port->coupled_depth ? depth : port->coupled_depth;
    for (int at = 0; at < port->inner_count; at++)
        mark_coupled(port->inner[at], depth);
}

static bool couple(wiring *self, port_plan *from, port_plan *to, rouse_place place)
{
    if (!check_types(self, spec_of(self, from, OUTPUTS), spec_of(self, to, INPUTS), place) ||
        !add_coupling(self, (coupling_plan){from, to}, NULL, place))
        return false;
    from->couplings++;
    to->couplings++;
    mark_coupled(from, self->system->plan->depth);
    mark_coupled(to, self->system->plan->depth);
    return true;
}

/* What stands between two arrows names both an input and an output. */
static bool read_chain(wiring *self, const node *chain)
{
    const char *rest = NULL;
    if (chain->shape == NODE_TEXT)
        text_split(chain->text, document_arrows, &rest);
    if (!rest)
        return rouse_refuse(self->reading->problem, chain->place,
                            "a coupling is an output, an arrow and an input, as in `plant.dock -> roads.delivery`");

    port_plan *from = NULL;
    node tail = *chain;
    for (rest = chain->text; rest;) {
        const char *start = text_skip_spaces(rest);
        const char *end = text_split(start, document_arrows, &rest);
        tail.place = document_place_within(&tail, start);
        tail.text = start;
        tail.quoted = false;

        port_plan *to = from ? find_port(self, start, end, INPUTS, tail.place) : NULL;
        if (from && !(to && couple(self, from, to, tail.place)))
            return false;
        from = rest ? find_port(self, start, end, OUTPUTS, tail.place) : NULL;
        if (rest && !from)
            return false;
    }
    return true;
}

/* ---- The system's own ports ---- */

static bool add_inner_port(wiring *self, const node *written, side which, port_plan *own, port_spec *spec)
{
    if (written->shape != NODE_TEXT)
        return rouse_refuse(self->reading->problem, written->place, "write PART.PORT here, or a list of such ports");
    port_plan *inner = find_port(self, written->text, written->text + strlen(written->text), which, written->place);
    if (!inner)
        return false;

    const port_spec *type = spec_of(self, inner, which);
    if (own->inner_count == 0)
        *spec = (port_spec){own->name, type->type, type->size, 0};
    own->carries_entities = inner->carries_entities;
    own->inner[own->inner_count++] = inner;
    own->reach += inner->reach;
    coupling_plan ends = which == INPUTS ? (coupling_plan){NULL, inner} : (coupling_plan){inner, NULL};
    return check_types(self, spec, type, written->place) && add_coupling(self, ends, own->name, written->place);
}

static bool read_own_port(wiring *self, const entry *given, side which, int position)
{
    reading *owner = self->reading;
    port_list *list = &self->system->plan->ports[which];
    port_plan *own = &list->plans[position];
    bool is_list = given->value->shape == NODE_LIST;
    size_t count = is_list ? given->value->count : 1;
    if (count == 0 || !*given->key->text)
        return rouse_refuse(owner->problem, given->key->place,
                            "give a name and a part's port, as in `goods: plant.in`");

    *own = (port_plan){.position = position,
                       .name = print(owner, owner->memory, "%s", given->key->text),
                       .coupled_depth = NOT_COUPLED,
                       .inner = take(owner, owner->memory, count, sizeof(port_plan *))};
    for (size_t i = 0; i < count; i++)
        if (!own->name || !own->inner ||
            !add_inner_port(self, is_list ? given->value->entries[i].value : given->value, which, own,
                            &list->specs[position]))
            return false;
    return true;
}

static bool read_own_ports(wiring *self, side which, const char *key, const char *example)
{
    reading *owner = self->reading;
    const node *map = document_collection(document_find(self->system->root, key), NODE_MAP, example, owner->problem);
    if (map && map->count > MOST_OWN_PORTS)
        return rouse_refuse(owner->problem, map->place,
                            "these pass the limit of %s %s; let one stand for a list of ports",
                            rouse_count(MOST_OWN_PORTS).text, key);

    port_list *list = &self->system->plan->ports[which];
    list->count = map ? (int)map->count : 0;
    list->specs = take(owner, owner->memory, (size_t)list->count + 1, sizeof *list->specs);
    list->plans = take(owner, owner->memory, (size_t)list->count, sizeof *list->plans);
    for (int at = 0; map && at < list->count && owner->problem->blame == ROUSE_NO_PROBLEM; at++)
        read_own_port(self, &map->entries[at], which, at);
    return owner->problem->blame == ROUSE_NO_PROBLEM;
}

/* ---- All of them ---- */

static void adopt_inner_ports(system_plan *plan)
{
    for (int part = 0; part < plan->structure.part_count; part++) {
        part_plan *each = &plan->plans[part];
        for (side which = INPUTS; each->inner && which < SIDE_COUNT; which++) {
            each->ports[which] = each->inner->ports[which];
            for (int at = 0; at < each->ports[which].count; at++)
                each->ports[which].plans[at].part = part;
        }
    }
}

static bool keep_couplings(const wiring *self)
{
    system_plan *plan = self->system->plan;
    rouse_coupling *names = take(self->reading, self->reading->memory, self->count, sizeof *names);
    plan->ends = take(self->reading, self->reading->memory, self->count, sizeof *plan->ends);
    if (!names || !plan->ends)
        return false;
    for (size_t i = 0; i < self->count; i++) {
        names[i] = self->items[i].names;
        plan->ends[i] = self->items[i].ends;
    }
    plan->structure.couplings = names;
    plan->structure.coupling_count = (int)self->count;
    return true;
}

static bool read_all(wiring *self)
{
    const entry *section = document_find(self->system->root, "couple");
    const node *list =
        document_collection(section, NODE_LIST, "- plant.dock -> roads.delivery", self->reading->problem);
    for (size_t i = 0; list && i < list->count; i++)
        if (!read_chain(self, list->entries[i].value))
            return false;
    return read_own_ports(self, INPUTS, "inputs", "inputs: {goods: plant.in}") &&
           read_own_ports(self, OUTPUTS, "outputs", "outputs: {done: plant.out}") && keep_couplings(self);
}

bool read_couplings(reading *self, system_draft *system)
{
    wiring state = {.reading = self, .system = system};
    adopt_inner_ports(system->plan);
    bool is_read = read_all(&state);
    name_map_release(&state.seen);
    free(state.items);
    return is_read;
}
