/* The ways out of a node. */
#include "simnet_compat/reader/reading.h"

#include <math.h>
#include <string.h>

typedef struct exits {
    reading *reading;
    const node_plan *from;
    branch_plan *branches;
    int count;
} exits;

select_rule simnet_select_rule(reading *self, phrase *rule)
{
    static const char *const names[] = {"POR", "ROT", "RAN", "HBC", "LBC", "HIC", "LIC", NULL};
    phrase start = *rule;
    int found = phrase_among(phrase_take_name(rule), names);
    if (found >= 0 && (rule->length == 0 || (phrase_skip(rule, "(") && phrase_drop(rule, ')'))))
        return (select_rule)found;
    simnet_refuse(
        self, start,
        "this field is for a select rule: POR, ROT, RAN, HBC, LBC, HIC or LIC, as in POR(Q1,Q2); correct it, or "
        "count the ';' before it");
    rule->length = 0;
    return SELECT_POR;
}

static int destination_of(exits *self, phrase name)
{
    reading *reader = self->reading;
    if (phrase_is(name, "TERM"))
        return TERM;
    if (name.length == 0)
        simnet_refuse(reader, name, "a destination is missing; name a node, or TERM");
    int to = simnet_find(reader, &reader->node_numbers, name, "node");
    const node_plan *plan = to >= 0 ? &reader->network->nodes[to] : NULL;
    if (plan && plan->kind == NODE_SOURCE)
        simnet_refuse(reader, name, "%s is a source, which nothing can enter; name another node", plan->name);
    if (plan && plan->kind == NODE_QUEUE && self->from->kind == NODE_QUEUE)
        simnet_refuse(reader, name, "a queue cannot feed a queue; put a facility or an auxiliary before %s",
                      plan->name);
    return to;
}

static const expression *chance_of(reading *self, phrase text)
{
    const expression *chance = simnet_expression(self, text, WITH_STATE | WITH_TRANSACTION);
    if (chance && chance->operation == OP_NUMBER && (chance->number < 0 || chance->number > 1))
        simnet_refuse(self, text, "a probability of %g is impossible; give one from 0 to 1", chance->number);
    return chance;
}

/* Reads NODE/TYPE, and the field of conditions, which for the type P holds the probability. */
static branch_plan *add_branch(exits *self, phrase destination, phrase condition)
{
    static const char *const letters[] = {"A", "P", "D", "L", "S", "C", NULL}; /* by branch_type, and then C */
    reading *reader = self->reading;
    branch_plan *branch = &self->branches[self->count++];
    *branch = (branch_plan){.place = phrase_place(destination)};
    branch->to = destination_of(self, phrase_take_until(&destination, '/'));
    int type = destination.length > 0 ? phrase_among(destination, letters) : BRANCH_ALWAYS;
    branch->type = type < 0 ? BRANCH_CHANCE : type > BRANCH_SELECTED ? BRANCH_ALWAYS : (branch_type)type;
    if (type < 0 && destination.length == 1 && *destination.text >= 'A')
        simnet_refuse(reader, destination, "this type of branch is not known; write A, C, P, D, L, S or a probability");
    if (condition.length == 0 && (type == BRANCH_CHANCE || type > BRANCH_SELECTED))
        simnet_refuse(reader, destination, "this type needs its %s in the next field; add it",
                      type == BRANCH_CHANCE ? "probability" : "condition");
    if (branch->type == BRANCH_CHANCE)
        branch->chance = chance_of(reader, type < 0 ? destination : condition);
    if (condition.length > 0 && type != BRANCH_CHANCE)
        branch->condition = simnet_condition(reader, condition);
    return branch;
}

static node_set recorded_of(reading *self, phrase list)
{
    int *numbers = simnet_take(self, list.length, sizeof *numbers);
    node_set set = {numbers, 0};
    while (numbers && list.length > 0 && !has_failed(self)) {
        phrase name = phrase_take_until(&list, ',');
        int number = numbers[set.count++] = simnet_find(self, &self->variable_numbers, name, "variable");
        if (number >= 0 && self->network->variables[number].kind != VARIABLE_OBSERVED)
            simnet_refuse(self, name, "only a variable that is OBS.BASED is recorded on a branch; remove it here");
    }
    return set;
}

static void read_branch(exits *self, phrase rest)
{
    reading *reader = self->reading;
    phrase destination = phrase_take_until(&rest, ';');
    phrase condition = phrase_take_until(&rest, ';');
    phrase actions = phrase_take_until(&rest, ';');
    phrase recorded = phrase_take_until(&rest, ';');
    if (phrase_drop(&condition, '%'))
        simnet_refuse(reader, condition, "this is the field of conditions; put one more ';' before assignments");
    phrase_drop(&condition, '?');
    phrase_drop(&actions, '%');
    phrase_drop(&recorded, '%');
    branch_plan *branch = add_branch(self, destination, condition);
    branch->is_written = true;
    branch->actions = actions.length > 0 && !has_failed(reader) ? simnet_actions(reader, actions) : NULL;
    branch->recorded = recorded_of(reader, recorded);
    while (phrase_skip(&rest, ";"))
        continue;
    if (rest.length > 0)
        simnet_refuse_part(reader, rest, "resources");
}

static bool is_candidate(const branch_plan *branch)
{
    return branch->type == BRANCH_ALWAYS || branch->type == BRANCH_SELECTED;
}

/* Moves the branch to the first node of Q1+F1 into position `rank`, and makes one if there is none. */
static void add_alternative(exits *self, phrase members, int rank)
{
    reading *reader = self->reading;
    phrase rest = members;
    phrase first = phrase_take_until(&rest, '+');
    int to = destination_of(self, first);
    int at = rank;
    while (at < self->count && !(self->branches[at].to == to && is_candidate(&self->branches[at])))
        at++;
    branch_plan branch = at < self->count ? self->branches[at] : *add_branch(self, first, phrase_part(first, 0, 0));
    memmove(&self->branches[rank + 1], &self->branches[rank], (size_t)(at - rank) * sizeof branch);
    int *nodes = simnet_take(reader, members.length, sizeof *nodes);
    branch.type = BRANCH_SELECTED;
    for (branch.measured.nodes = nodes; nodes && rest.length > 0;)
        nodes[branch.measured.count++] =
            simnet_find(reader, &reader->node_numbers, phrase_take_until(&rest, '+'), "node");
    self->branches[rank] = branch;
}

static select_rule read_selection(exits *self, phrase rule)
{
    phrase list = rule;
    select_rule found = simnet_select_rule(self->reading, &list);
    int selected = 0;
    for (int at = 0; list.length == 0 && at < self->count; at++) {
        self->branches[at].type = is_candidate(&self->branches[at]) ? BRANCH_SELECTED : self->branches[at].type;
        selected += self->branches[at].type == BRANCH_SELECTED;
    }
    while (list.length > 0 && !has_failed(self->reading))
        add_alternative(self, phrase_take_until(&list, ','), selected++);
    if (selected == 0)
        simnet_refuse(self->reading, rule, "this rule has nothing to choose from; list the nodes, as in POR(Q1,Q2)");
    return found;
}

static void check_chances(const exits *self)
{
    const branch_plan *first = NULL;
    double total = 0;
    bool has_last = false;
    bool has_own = false;
    for (const branch_plan *branch = self->branches; branch < self->branches + self->count; branch++) {
        first = first || !branch->chance ? first : branch;
        total += !branch->chance ? 0 : branch->chance->operation == OP_NUMBER ? branch->chance->number : NAN;
        has_last |= branch->type == BRANCH_LAST;
        has_own |= branch->type != BRANCH_DEPENDENT;
    }
    if (first && (total > 1 + rounding_of_chances || (total < 1 - rounding_of_chances && !has_last)))
        rouse_refuse(self->reading->problem, first->place,
                     "the probabilities from %s add up to %g; make them 1, or add a branch of type L for the rest",
                     self->from->name, total);
    if (self->count > 0 && !has_own)
        rouse_refuse(self->reading->problem, self->branches->place,
                     "a branch of type D is taken only with another, and %s has no other; add one", self->from->name);
}

/* With no route, a transaction goes to the next node in the text. Where there is none that it could enter, a facility
 * or an auxiliary ends it, and a queue has no exit. */
static void add_next_node(exits *self)
{
    const network_plan *network = self->reading->network;
    const node_plan *next = self->from + 1;
    bool leads_on = next < network->nodes + network->node_count && next->kind != NODE_SOURCE &&
                    !(next->kind == NODE_QUEUE && self->from->kind == NODE_QUEUE);
    if (leads_on || self->from->kind == NODE_FACILITY || self->from->kind == NODE_AUXILIARY)
        self->branches[self->count++] = (branch_plan){.to = leads_on ? (int)(next - network->nodes) : TERM};
    else if (self->from->kind == NODE_SOURCE)
        rouse_refuse(self->reading->problem, self->from->place, "the source %s leads nowhere; give it a goto-NODE",
                     self->from->name);
}

static bool is_branch(const statement *next, phrase *fields)
{
    *fields = next ? next->whole : *fields;
    return next && phrase_skip(fields, "*B") && (phrase_skip(fields, ";") || fields->length == 0);
}

void simnet_read_exits(reading *self, int index, phrase transfer, phrase rule, const statement *next)
{
    node_plan *plan = &self->network->nodes[index];
    size_t room = 1 + (transfer.length + rule.length) / 2 + 1;
    phrase fields = {0};
    for (const statement *each = next; is_branch(each, &fields); each = each->next)
        room++;
    exits found = {self, plan, arena_take(&self->scratch, room, sizeof(branch_plan)), 0};
    if (!found.branches) {
        rouse_fail_no_memory(self->problem);
        return;
    }
    while (transfer.length > 0 && !has_failed(self))
        add_branch(&found, phrase_take_until(&transfer, ','), phrase_part(rule, 0, 0));
    for (; is_branch(next, &fields) && !has_failed(self); next = next->next)
        read_branch(&found, fields);
    if (rule.length > 0 && !has_failed(self))
        plan->exit_rule = read_selection(&found, rule);
    if (found.count == 0)
        add_next_node(&found);
    check_chances(&found);
    for (const branch_plan *way = found.branches; way < found.branches + found.count; way++)
        plan->has_conditions |= way->condition || (way->chance && way->chance->operation != OP_NUMBER);
    plan->branch_count = found.count;
    plan->branches = arena_copy(&self->network->memory, found.branches, (size_t)found.count, sizeof(branch_plan));
    if (!plan->branches)
        rouse_fail_no_memory(self->problem);
}
