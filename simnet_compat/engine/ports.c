/* The coupled model of a network: the entities that its transactions carry, its commands and its events. */
#include "simnet_compat/engine/state.h"

#include <strings.h>

static const rouse_message_type command_type = ROUSE_MESSAGE_TYPE(
    simnet_command, ROUSE_WORD_MEMBER(simnet_command, action, "set"),
    ROUSE_MEMBER(simnet_command, name, ROUSE_MEMBER_TEXT), ROUSE_MEMBER(simnet_command, value, ROUSE_MEMBER_REAL));

static const rouse_message_type event_type = ROUSE_MESSAGE_TYPE(
    simnet_event, ROUSE_WORD_MEMBER(simnet_event, kind, "entered", "left"),
    ROUSE_MEMBER(simnet_event, time, ROUSE_MEMBER_REAL), ROUSE_MEMBER(simnet_event, node, ROUSE_MEMBER_TEXT),
    ROUSE_MEMBER(simnet_event, transaction, ROUSE_MEMBER_COUNT),
    ROUSE_MEMBER(simnet_event, entity, ROUSE_MEMBER_COUNT));

/* ---- Entities ---- */

static void on_offer(devs_context *ctx, void *data, int input)
{
    network *self = wake(ctx, data);
    self->sources[input]->next_creation = self->now;
    simnet_wake_by(self->sources[input], self->now);
}

bool simnet_read_offer(node *source, transaction *item)
{
    network *self = source->network;
    const process_entity *offer = process_input_peek(self->context, self->boundary, source->input);
    for (int at = 0; offer && at < self->plan->attribute_count; at++) {
        const process_attribute *given = process_attribute_of(offer, self->attribute_names[at]);
        if (given && !isfinite(given->number))
            devs_fail(self->context, "an entity comes to %s whose attribute %s is not a number; rename or mend it",
                      source->plan->name, given->name);
        item->attributes[at] = given && isfinite(given->number) ? given->number : 0;
    }
    return offer != NULL;
}

process_entity *simnet_make_entity(network *self, const node *source, const transaction *original)
{
    return source && source->input != NO_PORT
               ? process_input_make(self->boundary, source->input, NULL)
               : process_boundary_make(self->boundary, original ? original->entity : NULL);
}

void simnet_put_out(const node *from, transaction *item)
{
    network *self = from->network;
    if (from->output == NO_PORT)
        return;
    for (int at = 0; at < self->plan->attribute_count; at++)
        process_set_number(self->sim, item->entity, self->attribute_names[at], item->attributes[at]);
    process_output_put(self->context, self->boundary, from->output, item->entity);
    item->entity = NULL;
}

/* ---- Commands and events ---- */

static int find_scalar(const network_plan *plan, const char *name)
{
    for (int at = 0; name && at < plan->scalar_count; at++)
        if (strcasecmp(plan->scalars[at].name, name) == 0)
            return at;
    return -1;
}

static void obey(devs_context *ctx, void *data, const void *payload)
{
    const simnet_command *command = payload;
    network *self = wake(ctx, data);
    int scalar = find_scalar(self->plan, command->name);
    if (command->action != SIMNET_SET) {
        devs_fail(ctx, "there is no action %d; give SIMNET_SET", (int)command->action);
    } else if (scalar < 0) {
        devs_fail(ctx, "the network has no scalar '%.100s'; name one that its expressions use",
                  command->name ? command->name : "");
    } else if (!isfinite(command->value)) {
        devs_fail(ctx, "the value for %s is not finite; give a number", command->name);
    } else if (self->stopped == DEVS_NEVER) {
        self->scalars[scalar] = command->value;
        self->has_changed = true;
        simnet_wake_by(self->nodes, self->now);
    }
}

void simnet_tell(const node *place, simnet_event_kind kind, const transaction *item)
{
    network *self = place->network;
    simnet_event event = {kind, simnet_clock(self), place->plan->name, item->number,
                          item->entity ? item->entity->id : 0};
    process_boundary_tell(self->context, self->boundary, &event);
}

/* ---- Making the model ---- */

/* The simulation keeps the names, since entities borrow them. */
static void name_attributes(network *self)
{
    self->attribute_names = arena_take(&self->memory, (size_t)self->plan->attribute_count, sizeof(char *));
    if (!self->attribute_names)
        devs_fail_no_memory(self->sim);
    for (int at = 0; self->attribute_names && at < self->plan->attribute_count; at++) {
        char name[16];
        snprintf(name, sizeof name, "A%d", at + 1);
        self->attribute_names[at] = rouse_keep_text(self->sim, name);
    }
}

static void see_couplings(void *data)
{
    network *self = data;
    self->has_entities = process_boundary_has_entities(self->boundary);
    self->is_heard = process_events_are_heard(self->boundary);
    self->is_alone &= !process_boundary_is_connected(self->boundary);
    if (!self->has_entities)
        return;
    name_attributes(self);
    for (node *each = self->nodes; each < self->nodes + self->plan->node_count; each++)
        each->is_fed = each->input != NO_PORT && process_input_is_coupled(self->boundary, each->input);
}

static bool leads_to_term(const node_plan *plan)
{
    for (int at = 0; at < plan->branch_count; at++)
        if (plan->branches[at].to == TERM)
            return true;
    return false;
}

/* Returns the port's position. */
static int list_port(const char **names, int *count, const char *name)
{
    if (*count == SIMNET_MOST_PORTS)
        return NO_PORT;
    names[*count] = name;
    return (*count)++;
}

bool simnet_add_ports(network *self, devs_model parent, const char *name)
{
    size_t count = (size_t)self->plan->node_count;
    const char **inputs = arena_take(&self->memory, count, sizeof *inputs);
    const char **outputs = arena_take(&self->memory, count, sizeof *outputs);
    self->sources = arena_take(&self->memory, count, sizeof(node *));
    if (!inputs || !outputs || !self->sources) {
        devs_fail_no_memory(self->sim);
        return false;
    }

    process_boundary_spec spec = {.inputs = inputs,
                                  .outputs = outputs,
                                  .command = &command_type,
                                  .event = &event_type,
                                  .data = self,
                                  .offered = on_offer,
                                  .commanded = obey};
    for (node *each = self->nodes; each < self->nodes + count; each++) {
        const node_plan *plan = &self->plan->nodes[each - self->nodes];
        each->input = plan->kind == NODE_SOURCE ? list_port(inputs, &spec.input_count, plan->name) : NO_PORT;
        each->output = leads_to_term(plan) ? list_port(outputs, &spec.output_count, plan->name) : NO_PORT;
        if (each->input != NO_PORT)
            self->sources[each->input] = each;
    }
    self->boundary = process_add_boundary(self->sim, parent, name, &spec);
    if (!self->boundary)
        return false;
    self->model = process_boundary_model(self->boundary);
    self->is_alone = !parent.generation;
    devs_before_start(self->sim, see_couplings, self);
    return true;
}
