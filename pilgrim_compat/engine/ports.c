#include "pilgrim_compat/engine/ports.h"

#include "base/text.h"
#include "pilgrim_compat/engine/arguments.h"
#include "pilgrim_compat/engine/generator.h"
#include "pilgrim_compat/engine/nodes.h"
#include "pilgrim_compat/engine/part.h"

#include <limits.h>
#include <rouse/pilgrim_ports.h>
#include <string.h>

static const rouse_message_type command_type = ROUSE_MESSAGE_TYPE(
    pilgrim_command,
    ROUSE_WORD_MEMBER(pilgrim_command, signal, "hold", "rels", "activ", "passiv", "freed", "supply", "assign", "detach",
                      "change", "sewk"),
    ROUSE_MEMBER(pilgrim_command, node, ROUSE_MEMBER_INT), ROUSE_MEMBER(pilgrim_command, value, ROUSE_MEMBER_REAL),
    ROUSE_WORD_MEMBER(pilgrim_command, mode, "none", "add"));

static const rouse_message_type event_type = ROUSE_MESSAGE_TYPE(
    pilgrim_event, ROUSE_MEMBER(pilgrim_event, node, ROUSE_MEMBER_INT),
    ROUSE_MEMBER(pilgrim_event, name, ROUSE_MEMBER_TEXT), ROUSE_MEMBER(pilgrim_event, transact, ROUSE_MEMBER_COUNT),
    ROUSE_MEMBER(pilgrim_event, entity, ROUSE_MEMBER_COUNT));

/* ---- Parameters as attributes ---- */

typedef struct parameter {
    const char *name;
    size_t offset;
    bool is_whole;
} parameter;

// clang-format off
#define PARAMETER(name, is_whole) {#name, offsetof(pilgrim_transact, name), is_whole}
static const parameter parameters[] = {
    PARAMETER(pr, true),   PARAMETER(ft, true),   PARAMETER(tx, true),
    PARAMETER(iu0, true),  PARAMETER(iu1, true),  PARAMETER(iu2, true),  PARAMETER(iu3, true),
    PARAMETER(ru0, false), PARAMETER(ru1, false), PARAMETER(ru2, false), PARAMETER(ru3, false), {0}};
// clang-format on

static bool fits_int(double number)
{
    return number >= INT_MIN && number <= INT_MAX && number == floor(number);
}

static void read_parameters(transact *subject)
{
    for (const parameter *each = parameters; subject->entity->attributes && each->name; each++) {
        const process_attribute *given = process_attribute_of(subject->entity, each->name);
        void *field = (char *)&subject->fields + each->offset;
        if (!given)
            continue;
        if (given->text || (each->is_whole && !fits_int(given->number)))
            fault_at(subject->at, "an entity comes whose attribute %s is not a %snumber; rename or mend it", each->name,
                     each->is_whole ? "whole " : "");
        else if (each->is_whole)
            *(int *)field = (int)given->number;
        else
            *(double *)field = given->number;
    }
}

static void write_parameters(const transact *subject)
{
    for (const parameter *each = parameters; each->name; each++) {
        const void *field = (const char *)&subject->fields + each->offset;
        double value = each->is_whole ? *(const int *)field : *(const double *)field;
        if (value != 0 || (subject->entity->attributes && process_attribute_of(subject->entity, each->name)))
            process_set_number(WORLD->sim, subject->entity, each->name, value);
    }
}

/* ---- Entities ---- */

bool ports_take_arrival(void)
{
    engine_part *self = WORLD->part;
    for (int port = 0; self->has_offers && port < self->inputs.count; port++) {
        node *input = self->inputs.items[port];
        if (!input->generator.is_coupled || input->generator.held)
            continue;
        process_entity *entity = process_input_take(self->ctx, self->boundary, port);
        transact *made = entity ? generator_make(input, entity) : NULL;
        if (made)
            read_parameters(made);
        if (entity)
            return true;
    }
    return false;
}

void ports_note_birth(transact *made)
{
    engine_part *self = WORLD->part;
    if (!self->has_entities || made->entity)
        return;
    if (made->at->type == PILGRIM_AG)
        made->entity = process_input_make(self->boundary, made->at->port, made->at->lasting_name);
    else
        made->entity = process_boundary_make(self->boundary, made->birth.pattern->entity);
}

void ports_note_brood(transact *pattern, const transact *parent)
{
    if (parent->entity)
        pattern->entity = process_copy(WORLD->sim, parent->entity);
}

void ports_forget_brood(transact *pattern)
{
    if (pattern->entity)
        process_dispose(WORLD->sim, pattern->entity);
}

void ports_note_death(transact *subject)
{
    engine_part *self = WORLD->part;
    const node *at = subject->at;
    if (!subject->entity)
        return;
    if (at->type != PILGRIM_TERM || at->written_type != PILGRIM_TERM) {
        process_boundary_drop(self->boundary, subject->entity);
        return;
    }
    if (process_output_is_coupled(self->boundary, at->port))
        write_parameters(subject);
    process_output_put(self->ctx, self->boundary, at->port, subject->entity);
}

static void on_offer(devs_context *ctx, void *data, int input)
{
    (void)input;
    engine_part *self = data;
    part_begin_transition(self, ctx);
    part_call_coordinator(self);
}

/* ---- Commands and events ---- */

void ports_note_entry(const transact *subject)
{
    engine_part *self = WORLD->part;
    node *at = subject->at;
    if (!process_events_are_heard(self->boundary))
        return;
    if (!at->lasting_name)
        at->lasting_name = rouse_keep_text(WORLD->sim, at->name);
    pilgrim_event event = {at->number, at->lasting_name, subject->serial, subject->entity ? subject->entity->id : 0};
    process_boundary_tell(self->ctx, self->boundary, &event);
}

static int whole_value(const pilgrim_command *command)
{
    if (fits_int(command->value))
        return (int)command->value;
    return fault_at(NULL, "a command for node %d has the value %g; give a whole number", command->node, command->value);
}

static void obey(const pilgrim_command *command)
{
    static void (*const plain[])(int) = {[PILGRIM_SIGNAL_HOLD] = pilgrim_hold,
                                         [PILGRIM_SIGNAL_RELS] = pilgrim_rels,
                                         [PILGRIM_SIGNAL_ACTIV] = pilgrim_activ,
                                         [PILGRIM_SIGNAL_PASSIV] = pilgrim_passiv,
                                         [PILGRIM_SIGNAL_FREED] = pilgrim_freed};
    int mode = command->mode ? PILGRIM_ADD : PILGRIM_NONE;
    if ((size_t)command->signal < sizeof plain / sizeof *plain)
        plain[command->signal](command->node);
    else if (command->signal == PILGRIM_SIGNAL_SUPPLY)
        pilgrim_supply(command->node, mode, whole_value(command));
    else if (command->signal == PILGRIM_SIGNAL_ASSIGN)
        pilgrim_assign(command->node, mode, command->value);
    else if (command->signal == PILGRIM_SIGNAL_DETACH)
        pilgrim_detach(command->node, whole_value(command));
    else if (command->signal == PILGRIM_SIGNAL_CHANGE)
        pilgrim_change(command->node, whole_value(command));
    else if (command->signal == PILGRIM_SIGNAL_SEWK)
        pilgrim_sewk(whole_value(command), command->node);
    else
        fault_at(NULL, "a command has the signal %d, which is none of pilgrim_signal", (int)command->signal);
}

static void on_command(devs_context *ctx, void *data, const void *command)
{
    engine_part *self = data;
    if (part_begin_transition(self, ctx))
        obey(command);
    part_call_coordinator(self);
}

/* ---- Opening ---- */

/* Returns the names of the ports, or NULL if memory is short. */
static const char **list_ports(node_list *list, pilgrim_type type)
{
    list->items = arena_take(&WORLD->memory, (size_t)WORLD->node_count, sizeof(node *));
    const char **names = arena_take(&WORLD->memory, (size_t)WORLD->node_count, sizeof *names);
    for (int number = 1; list->items && names && number < WORLD->node_count; number++) {
        node *subject = WORLD->nodes[number];
        if (!subject || type_of(subject) != type)
            continue;
        subject->port = list->count++;
        list->items[subject->port] = subject;
        names[subject->port] = text_format(&WORLD->memory, "%d", number);
        if (!names[subject->port])
            return NULL;
    }
    return list->items ? names : NULL;
}

bool ports_add_boundary(void)
{
    engine_part *self = WORLD->part;
    process_boundary_spec spec = {
        .command = &command_type, .event = &event_type, .data = self, .offered = on_offer, .commanded = on_command};
    spec.inputs = list_ports(&self->inputs, PILGRIM_AG);
    spec.outputs = list_ports(&self->outputs, PILGRIM_TERM);
    if (!spec.inputs || !spec.outputs)
        return end_for_want_of_memory();
    spec.input_count = self->inputs.count;
    spec.output_count = self->outputs.count;
    self->boundary = process_add_boundary(WORLD->sim, self->placing.parent, self->placing.name, &spec);
    return self->boundary || fault_at(NULL, "%s", devs_error(WORLD->sim));
}

static void open_input(engine_part *self, node *input)
{
    input->lasting_name = rouse_keep_text(WORLD->sim, input->name);
    input->generator.is_coupled = process_input_is_coupled(self->boundary, input->port);
    self->has_offers |= input->generator.is_coupled;
    if (input->generator.is_coupled && input->used_overrides)
        fault_at(input, "it is coupled, and makes nothing of its own, so setting its interval has no effect; leave "
                        "that out");
}

void ports_open(void)
{
    engine_part *self = WORLD->part;
    self->has_entities = process_boundary_has_entities(self->boundary);
    self->is_commanded = devs_has_senders(WORLD->sim, process_boundary_model(self->boundary), self->inputs.count);
    for (int port = 0; port < self->inputs.count; port++)
        open_input(self, self->inputs.items[port]);
}
