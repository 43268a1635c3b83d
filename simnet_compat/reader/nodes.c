/* The fields of sources, queues, facilities and auxiliaries. */
#include "base/text.h"
#include "simnet_compat/reader/reading.h"

#include <string.h>
#include <strings.h>

#define MOST_FIELDS 7
#define MOST_PLACES 1000000000
#define MOST_CREATIONS 1000000000000000

/* A field is found by its position, by its jump or by its keyword. --set finds it by its name. */
typedef struct field_name {
    const char *name, *jump, *keyword;
} field_name;

// clang-format off
#define SELECT {.name = "select", .jump = "/S/"}, {.name = "resources", .jump = "/R/"}
// clang-format on

/* By node_kind. The last two are always the select rule and the resources. */
static const field_name layouts[][MOST_FIELDS + 1] = {
    {{.name = "interval"},
     {.name = "first"},
     {.name = "mark"},
     {"mult", "/M/", "MULT="},
     {"lim", "/L/", "LIM="},
     SELECT},
    {{.name = "capacity"}, {.name = "accumulation"}, {.name = "discipline", .jump = "/D/"}, SELECT},
    {{.name = "input"}, {.name = "time"}, {.name = "servers"}, SELECT},
    {{.name = "time"}, SELECT},
};

typedef struct fields {
    phrase values[MOST_FIELDS];
    phrase transfer;
    int count;
} fields;

/* The field that a jump or keyword names, or else `position`. */
static int find_field(reading *self, const field_name *names, phrase *field, int position)
{
    phrase start = *field;
    for (int at = 0; names[at].name; at++) {
        bool has_jump = names[at].jump && phrase_skip(field, names[at].jump);
        if (!(names[at].keyword && phrase_skip(field, names[at].keyword)) && !has_jump)
            continue;
        if (at < position)
            simnet_refuse(self, start,
                          "this is field %d, and stands after field %d; remove some ';' before it, or move it", at + 1,
                          position);
        return at;
    }
    if (phrase_skip(field, "/"))
        simnet_refuse(self, start,
                      "this kind of node has no such jump; sources have /m/ and /L/, queues /d/, and all /s/");
    return position;
}

static fields split_fields(reading *self, const field_name *names, phrase rest)
{
    fields found = {.transfer = phrase_part(rest, 0, 0)};
    for (; names[found.count].name; found.count++)
        found.values[found.count] = found.transfer;
    for (int position = 0; rest.length > 0 && !has_failed(self); position++) {
        phrase field = phrase_take_until(&rest, ';');
        if (phrase_skip(&field, "GOTO-") || phrase_skip(&field, "*")) {
            found.transfer = field;
            if (rest.length > 0 || field.length == 0)
                simnet_refuse(self, field, "the transfer must name a node, and be the last field; correct it");
            break;
        }
        position = find_field(self, names, &field, position);
        if (position < found.count)
            found.values[position] = field;
        else if (field.length > 0)
            simnet_refuse(self, field, "this kind of node has %d fields, and this is field %d; remove some ';'",
                          found.count, position + 1);
    }
    return found;
}

static void apply_sets(reading *self, const char *node, const field_name *names, fields *found)
{
    size_t length = strlen(node);
    for (size_t at = 0; at < self->request->set_count; at++) {
        const rouse_setting *set = &self->request->sets[at];
        for (int field = 0;
             strncasecmp(set->name, node, length) == 0 && set->name[length] == '.' && field < found->count; field++) {
            if (strcasecmp(set->name + length + 1, names[field].name) != 0)
                continue;
            const char *origin =
                text_format(&self->network->memory, "%s %s=%s", rouse_setting_option(set), set->name, set->value);
            const statement *value = simnet_split(self, set->value, origin ? origin : "--set", false);
            if (!value || value->whole.length == 0)
                rouse_refuse(self->problem, (rouse_place){0}, "%s %s has no value; write it as in the file",
                             rouse_setting_option(set), set->name);
            else if (value->next)
                simnet_refuse(self, value->whole, "a value has no ':'; remove it");
            found->values[field] = value ? value->whole : found->values[field];
            self->sets_used[at] = true;
        }
    }
}

static const expression *time_of(reading *self, phrase field, unsigned settings)
{
    const expression *time =
        field.length > 0 ? simnet_expression(self, field, settings | WITH_STATE | WITH_DRAWS | AS_TIME) : NULL;
    if (time && time->operation == OP_NUMBER && time->number < 0)
        simnet_refuse(self, field, "this time is %g; give 0 or more", time->number);
    return time && time->operation == OP_NUMBER && time->number == 0 ? NULL : time;
}

static void read_source(reading *self, node_plan *plan, const phrase *values)
{
    plan->time = time_of(self, values[0], IN_CONSTANT);
    plan->first = time_of(self, values[1], IN_CONSTANT);
    if (values[2].length > 0) {
        plan->mark = (int)simnet_whole(self, values[2], "the attribute to mark", -MOST_ATTRIBUTES, MOST_ATTRIBUTES);
        if (plan->mark != 0)
            simnet_use_attribute(self, values[2], plan->mark < 0 ? -plan->mark : plan->mark);
    }
    plan->copies = values[3].length > 0 ? simnet_expression(self, values[3], WITH_STATE | WITH_DRAWS) : NULL;
    if (plan->copies && plan->copies->operation == OP_NUMBER)
        simnet_whole(self, values[3], "MULT", 0, MOST_PLACES);
    plan->limit = values[4].length > 0 ? simnet_whole(self, values[4], "LIM", 0, MOST_CREATIONS) : INT64_MAX;
    if (!plan->time && plan->limit == INT64_MAX)
        rouse_refuse(self->problem, plan->place,
                     "%s would create without end at one time; give it an interval, or a LIM", plan->name);
}

/* Parts `5(2)` into its two values. A bracket that belongs to an expression stays. */
static phrase take_subfield(phrase *field)
{
    size_t at = field->length;
    int depth = 0;
    while (at > 0 && (depth += (field->text[at - 1] == ')') - (field->text[at - 1] == '(')) > 0)
        at--;
    bool is_subfield = at > 0 && at < field->length && (at == 1 || strchr("0123456789.)", field->text[at - 2]));
    phrase inner = is_subfield ? phrase_part(*field, at, field->length - 1) : phrase_part(*field, 0, 0);
    field->length = is_subfield ? at - 1 : field->length;
    return inner;
}

static void read_capacity(reading *self, node_plan *plan, phrase field, const char *noun)
{
    phrase initial = take_subfield(&field);
    if (field.length > 0)
        plan->capacity = simnet_whole(self, field, noun, 1, MOST_PLACES);
    if (initial.length > 0)
        plan->initial = simnet_whole(self, initial, "the number at the start", 0,
                                     plan->capacity < MOST_PLACES ? plan->capacity : MOST_PLACES);
}

static ordering ordering_of(reading *self, phrase field, order_rule first, order_rule last, const char *choices)
{
    static const char *const names[] = {"FIFO", "LIFO", "RAN", "HI", "LO", "SUM", "PROD", "FIRST", "LAST", NULL};
    phrase rest = field;
    int rule = phrase_among(phrase_take_name(&rest), names);
    bool has_attribute = rule == ORDER_HI || rule == ORDER_LO;
    if (rule < (int)first || rule > (int)last ||
        (has_attribute ? !(phrase_skip(&rest, "(") && phrase_drop(&rest, ')')) : rest.length > 0)) {
        simnet_refuse(self, field, "this rule is not known; write %s", choices);
        return (ordering){first, 0};
    }
    int64_t attribute = has_attribute ? simnet_whole(self, rest, "the attribute", 1, MOST_ATTRIBUTES) : 1;
    if (has_attribute)
        simnet_use_attribute(self, rest, attribute);
    return (ordering){(order_rule)rule, (int)attribute - 1};
}

static void read_queue(reading *self, node_plan *plan, const phrase *values)
{
    read_capacity(self, plan, values[0], "the capacity");
    phrase count = values[1];
    phrase rule = take_subfield(&count);
    if (count.length > 0)
        plan->accumulates = simnet_whole(self, count, "the number to accumulate", 1,
                                         plan->capacity < MOST_PLACES ? plan->capacity : MOST_PLACES);
    if (rule.length > 0)
        plan->accumulation = ordering_of(self, rule, ORDER_HI, ORDER_LAST, "SUM, PROD, FIRST, LAST, HI(k) or LO(k)");
    if (values[2].length > 0)
        plan->discipline = ordering_of(self, values[2], ORDER_FIFO, ORDER_LO, "FIFO, LIFO, RAN, HI(k) or LO(k)");
}

/* The queues that the rule lists come first among its feeders. */
static void read_facility(reading *self, node_plan *plan, const phrase *values)
{
    phrase list = values[0];
    plan->entry_rule = list.length > 0 ? simnet_select_rule(self, &list) : SELECT_POR;
    int *queues = simnet_take(self, list.length, sizeof *queues);
    while (queues && list.length > 0)
        queues[plan->feeders.count++] = simnet_find(self, &self->node_numbers, phrase_take_until(&list, ','), "queue");
    plan->feeders.nodes = queues;
    plan->time = time_of(self, values[1], WITH_TRANSACTION);
    plan->capacity = 1;
    read_capacity(self, plan, values[2], "the number of servers");
}

void simnet_read_node(reading *self, int index, phrase text, const statement *next)
{
    node_plan *plan = &self->network->nodes[index];
    fields found = split_fields(self, layouts[plan->kind], text);
    apply_sets(self, plan->name, layouts[plan->kind], &found);
    if (has_failed(self))
        return;
    plan->capacity = INT64_MAX;
    plan->accumulates = 1;
    plan->accumulation.rule = ORDER_LAST;
    if (plan->kind == NODE_SOURCE)
        read_source(self, plan, found.values);
    else if (plan->kind == NODE_QUEUE)
        read_queue(self, plan, found.values);
    else if (plan->kind == NODE_FACILITY)
        read_facility(self, plan, found.values);
    else
        plan->time = time_of(self, found.values[0], WITH_TRANSACTION);
    if (found.values[found.count - 1].length > 0)
        simnet_refuse_part(self, found.values[found.count - 1], "resources");
    if (!has_failed(self))
        simnet_read_exits(self, index, found.transfer, found.values[found.count - 2], next);
}
