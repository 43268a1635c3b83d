/* A model from its top: the $ statements, the variables, and the names of its nodes. Names are gathered in a first
 * pass, since a statement may use any of them. */
#include "base/text.h"
#include "base/text_file.h"
#include "model/run.h"
#include "simnet_compat/reader/reading.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define LONGEST_NAME 64
#define MOST_NODES 1000000
#define MOST_RUNS 1000

typedef enum section {
    IN_NETWORK,
    IN_VARIABLES,
    AFTER_END,
    AFTER_STOP
} section;

typedef struct frame {
    reading *reading;
    rouse_model *model;
    section section;
    phrase run_length, transient, runs;
} frame;

static const char *enter_name(reading *self, name_map *names, phrase name, int number)
{
    phrase rest = name;
    phrase_take_name(&rest);
    const char *text = phrase_text(self, name);
    if (name.length == 0 || rest.length > 0 || name.length > LONGEST_NAME || phrase_is(name, "TERM"))
        simnet_refuse(self, name, "'%.80s' is no name; write up to %d letters, digits, '.' and '_', other than TERM",
                      text, LONGEST_NAME);
    else if (name_map_find(names, text) >= 0)
        simnet_refuse(self, name, "%s is defined twice; rename one", text);
    else if (number == MOST_NODES)
        simnet_refuse(self, name, "the model passes the limit of 1,000,000 nodes or variables; make it smaller");
    else if (!name_map_put(names, text, number))
        rouse_fail_no_memory(self->problem);
    return text;
}

static void read_dimensions(reading *self, phrase list)
{
    while (list.length > 0 && !has_failed(self)) {
        phrase item = phrase_take_until(&list, ',');
        phrase size = item;
        bool is_entity = phrase_skip(&size, "ENTITY(");
        if (!(is_entity || phrase_skip(&size, "A(")) || !phrase_drop(&size, ')'))
            simnet_refuse_part(self, item, "arrays other than ENTITY(m) and A(n)");
        else if (is_entity)
            simnet_whole(self, size, "ENTITY", 0, INT32_MAX);
        else
            self->network->attribute_count = self->declared_attributes =
                (int)simnet_whole(self, size, "A", 0, MOST_ATTRIBUTES);
    }
}

static void keep_value(frame *self, phrase whole, phrase value, phrase *kept)
{
    if (kept->text)
        simnet_refuse(self->reading, whole, "this is given twice; keep one");
    *kept = value;
}

static void read_control(frame *self, phrase whole)
{
    reading *reader = self->reading;
    phrase rest = whole;
    self->section = self->section == IN_VARIABLES ? IN_NETWORK : self->section;
    if (phrase_skip(&rest, "$PROJECT;") || phrase_is(rest, "$PROJECT")) {
        phrase title = phrase_take_until(&rest, ';');
        reader->network->project = title.text == whole.text
                                       ? NULL
                                       : text_trimmed(&reader->network->memory, title.text, title.text + title.length);
    } else if (phrase_skip(&rest, "$DIMENSION;")) {
        read_dimensions(reader, rest);
    } else if (phrase_skip(&rest, "$RUN-LENGTH=")) {
        keep_value(self, whole, rest, &self->run_length);
    } else if (phrase_skip(&rest, "$TRANSIENT-PERIOD=")) {
        keep_value(self, whole, rest, &self->transient);
    } else if (phrase_skip(&rest, "$RUNS=")) {
        keep_value(self, whole, rest, &self->runs);
    } else {
        int word = phrase_among(whole, (const char *const[]){"$BEGIN", "$VARIABLES", "$END", "$STOP", NULL});
        self->section = word >= 0 ? (section)word : self->section;
        if (word < 0)
            simnet_refuse(reader, whole,
                          "%.*s is not supported; the statements are $PROJECT;, $DIMENSION;, $VARIABLES, $BEGIN, $END, "
                          "$RUN-LENGTH=, $TRANSIENT-PERIOD=, $RUNS= and $STOP",
                          (int)strcspn(whole.text, ";="), whole.text);
    }
}

/* The kind of node that a statement defines, or -1. It leaves the fields in `rest`. */
static int take_heading(phrase *rest, phrase *name)
{
    phrase heading = phrase_take_until(rest, ';');
    *name = phrase_take_until(&heading, '*');
    return phrase_among(heading, (const char *const[]){"S", "Q", "F", "A", NULL});
}

static void declare_variable(reading *self, phrase rest)
{
    network_plan *network = self->network;
    variable_plan *plan = &network->variables[network->variable_count];
    plan->name = enter_name(self, &self->variable_numbers, phrase_take_until(&rest, ';'), network->variable_count++);
    phrase type = phrase_take_until(&rest, ';');
    int kind =
        type.length > 0 ? phrase_among(type, (const char *const[]){"OBS.BASED", "TIME.BASED", "RUN.END", NULL}) : 0;
    if (kind < 0)
        simnet_refuse(self, type, "this type of variable is not known; write OBS.BASED, TIME.BASED or RUN.END");
    plan->kind = kind < 0 ? VARIABLE_OBSERVED : (variable_kind)kind;
}

/* Returns whether a branch may follow. */
static bool declare(frame *self, phrase whole, bool follows_node)
{
    reading *reader = self->reading;
    network_plan *network = reader->network;
    phrase rest = whole;
    phrase name;
    int kind = take_heading(&rest, &name);
    phrase heading = phrase_take_until(&(phrase){whole.text, whole.places, whole.length, whole.file}, ';');
    if (self->section == AFTER_STOP || (self->section == AFTER_END && *whole.text != '$'))
        return simnet_refuse(reader, whole, "this stands after %s; move it up, or remove it",
                             self->section == AFTER_END ? "$END" : "$STOP");
    if (*whole.text == '$') {
        read_control(self, whole);
    } else if (kind >= 0) {
        self->section = IN_NETWORK;
        network->nodes[network->node_count] = (node_plan){.kind = (node_kind)kind, .place = phrase_place(whole)};
        network->nodes[network->node_count].name = enter_name(reader, &reader->node_numbers, name, network->node_count);
        network->node_count++;
    } else if (phrase_is(heading, "*B")) {
        return follows_node ||
               simnet_refuse(reader, whole, "a branch belongs to the node above it, and there is none; move it");
    } else if (self->section == IN_VARIABLES) {
        declare_variable(reader, whole);
    } else if (phrase_skip(&name, "*PROC") || phrase_skip(&heading, "*PROC") || phrase_skip(&heading, "*END")) {
        simnet_refuse_part(reader, whole, "PROCs");
    } else {
        simnet_refuse(reader, whole,
                      "a statement begins with NAME *S, *Q, *F or *A, with *B, or with $; correct this one");
    }
    return kind >= 0 && *whole.text != '$';
}

static void define_variable(reading *self, variable_plan *plan, phrase rest)
{
    phrase_take_until(&rest, ';');
    phrase_take_until(&rest, ';');
    phrase value = phrase_take_until(&rest, ';');
    bool is_observed = plan->kind == VARIABLE_OBSERVED;
    if (rest.length > 0)
        simnet_refuse_part(self, rest, "histograms");
    if (!is_observed || !phrase_is(value, "BET.ARVL"))
        plan->value =
            simnet_expression(self, value, WITH_STATE | (is_observed ? WITH_TRANSACTION | WITH_DRAWS : IN_CONSTANT));
}

static void define_all(reading *self, const statement *first)
{
    int nodes = 0;
    int variables = 0;
    for (const statement *each = first; each && !has_failed(self); each = each->next) {
        phrase rest = each->whole;
        phrase name;
        if (*rest.text == '$' || *rest.text == '*')
            continue;
        if (take_heading(&rest, &name) >= 0)
            simnet_read_node(self, nodes++, rest, each->next);
        else
            define_variable(self, &self->network->variables[variables++], each->whole);
    }
}

static void read_run(const frame *self)
{
    reading *reader = self->reading;
    network_plan *network = reader->network;
    network->runs = self->runs.text ? (int)simnet_whole(reader, self->runs, "$RUNS", 1, MOST_RUNS) : 1;
    if ((int64_t)network->runs * network->node_count > MOST_NODES)
        simnet_refuse(reader, self->runs,
                      "the runs pass the limit of 1,000,000 nodes in all; use `rouse study --runs`");
    if (self->run_length.text) {
        rouse_field field = {"$RUN-LENGTH", phrase_text(reader, self->run_length), phrase_place(self->run_length),
                             reader->problem};
        self->model->until = simnet_constant(reader, self->run_length);
        model_check_horizon(self->model, false, &field, self->model->until);
    }
    network->transient = self->transient.text ? simnet_constant(reader, self->transient) : 0;
    if (network->transient < 0 || network->transient >= self->model->until)
        simnet_refuse(reader, self->transient,
                      "the transient period is part of the run; give 0 or more, and less than $RUN-LENGTH");
}

/* What no field has taken must be the first value of a scalar. */
static void set_scalars(reading *self)
{
    for (size_t at = 0; at < self->request->set_count; at++) {
        const rouse_setting *set = &self->request->sets[at];
        scalar_plan *scalar = self->network->scalars;
        int left = self->network->scalar_count;
        for (; left > 0 && strcasecmp(scalar->name, set->name) != 0; left--)
            scalar++;
        if (left > 0)
            scalar->is_given = rouse_read_quantity(&(rouse_field){set->name, set->value, .problem = self->problem},
                                                   ROUSE_NUMBER, &scalar->initial);
        else if (!self->sets_used[at])
            rouse_refuse(
                self->problem, (rouse_place){0},
                "%s %s: the model has no such scalar or field; write NODE.FIELD, where a source has interval, "
                "first, mark, mult and lim, a queue capacity, accumulation and discipline, a facility input, time "
                "and servers, an auxiliary time, and each select",
                rouse_setting_option(set), set->name);
    }
}

static void read_statements(reading *self, rouse_model *model, const statement *first)
{
    network_plan *network = self->network;
    size_t count = 0;
    for (const statement *each = first; each; each = each->next)
        count += *each->whole.text != '*' && *each->whole.text != '$' && count <= MOST_NODES;
    network->nodes = simnet_take(self, count + 1, sizeof *network->nodes);
    network->variables = simnet_take(self, count + 1, sizeof *network->variables);
    self->sets_used = simnet_take(self, self->request->set_count, sizeof(bool));
    frame state = {.reading = self, .model = model};
    bool follows_node = false;
    for (const statement *each = first; each && !has_failed(self); each = each->next)
        follows_node = declare(&state, each->whole, follows_node);
    if (network->node_count == 0)
        rouse_refuse(self->problem, (rouse_place){self->request->path, 1, 1},
                     "the model has no nodes; begin with a source, as in ARRIVE *S;EX(5):");
    if (!has_failed(self))
        define_all(self, first);
    if (has_failed(self))
        return;
    simnet_list_feeders(self);
    read_run(&state);
    set_scalars(self);
}

bool simnet_read(const rouse_request *request, rouse_model *model, rouse_problem *problem)
{
    reading self = {
        .request = request, .problem = problem, .network = calloc(1, sizeof(network_plan)), .declared_attributes = -1};
    if (!self.network)
        return rouse_fail_no_memory(problem);
    model->description = self.network;
    char *text = text_file_read(request->path, request->encoding, problem);
    const statement *first = text ? simnet_split(&self, text, request->path, true) : NULL;
    free(text);
    if (!has_failed(&self))
        read_statements(&self, model, first);
    name_map_release(&self.node_numbers);
    name_map_release(&self.variable_numbers);
    name_map_release(&self.scalar_numbers);
    arena_release(&self.scratch);
    if (has_failed(&self))
        simnet_free(model);
    return !has_failed(&self);
}

void simnet_free(rouse_model *model)
{
    network_plan *network = model->description;
    free(network->scalars);
    arena_release(&network->memory);
    free(network);
}
