#include "library/process/boundary.h"

#include "library/process/jam.h"

#include <stdlib.h>
#include <string.h>

enum {
    ENTITIES, /* a gateway's first input or output */
    LONGEST_GATEWAY_NAME = 256
};

static void release_boundaries(void *state)
{
    for (process_boundary *self = *(process_boundary **)state, *older; self; self = older) {
        older = self->older;
        free(self->inlets);
        free(self->outlets);
        free(self);
    }
}

static const devs_class newest_boundary = {.state_size = sizeof(process_boundary *), .release = release_boundaries};

/* ---- Observers ---- */

static void outlet_on_receipt(devs_context *ctx, void *state);

void process_boundary_observe(process_boundary *boundary, const process_boundary_observer *observer, void *data)
{
    boundary->observer = observer;
    boundary->observer_data = data;
}

static void tell_entry(const process_boundary *boundary, int input, devs_model sender)
{
    if (!boundary->observer)
        return;
    process_passage passage = {.to = boundary->observer_data, .output = -1, .input = input};
    const devs_class *kind = sender.generation ? devs_class_of(boundary->sim, sender) : NULL;
    outlet *port = kind && kind->external == outlet_on_receipt ? *(outlet **)devs_state(boundary->sim, sender) : NULL;
    if (port && port->boundary->observer) {
        port->is_passage_told = true;
        passage.from = port->boundary->observer_data;
        passage.output = (int)(port - port->boundary->outlets);
    }
    boundary->observer->passed(&passage);
}

static void tell_exit(const process_boundary *boundary, int output)
{
    if (boundary->observer)
        boundary->observer->passed(&(process_passage){.from = boundary->observer_data, .output = output, .input = -1});
}

static void tell_waiting(const process_boundary *boundary, int output)
{
    if (boundary->observer)
        boundary->observer->waiting(boundary->observer_data, output, process_output_waiting(boundary, output));
}

/* ---- Inputs ---- */

static void explain_inlet(process_waits *waits, void *state, int input)
{
    (void)input;
    const inlet *self = *(inlet **)state;
    const process_boundary *boundary = waits->boundary = self->boundary;
    boundary->explain(waits, boundary->spec.data, (int)(self - boundary->inlets));
}

static void suspect_inlet(const inlet *self)
{
    if (self->has_more || offer_is_open(&self->first.offering) || self->barred.generation)
        jam_suspect_input(self->boundary->sim, self->gateway, ENTITIES);
}

void process_boundary_explain_waits(process_boundary *boundary, process_explainer *explain)
{
    boundary->explain = explain;
}

void process_boundary_suspect_jam(process_boundary *boundary)
{
    for (const inlet *port = boundary->explained; port; port = port->next_explained)
        suspect_inlet(port);
}

static void inlet_read_on(devs_context *ctx, void *state)
{
    inlet *self = *(inlet **)state;
    const process_boundary *boundary = self->boundary;
    bool has_told = offer_is_open(&self->first.offering);
    if (!has_told)
        self->first = offer_receive(ctx, ENTITIES);
    self->has_more = process_peek(ctx, ENTITIES) != NULL;
    if (!has_told && self->first.offering.entity && boundary->spec.offered)
        boundary->spec.offered(ctx, boundary->spec.data, (int)(self - boundary->inlets));
    if (boundary->explain)
        suspect_inlet(self);
}

static void inlet_on_interrupt(devs_context *ctx, void *state, const devs_interruption *interruption)
{
    (void)interruption;
    inlet_read_on(ctx, state);
}

static const devs_class inlet_class = {.name = "input",
                                       .state_size = sizeof(inlet *),
                                       .inputs = PORTS(PROCESS_PORT("entities")),
                                       .external = inlet_read_on,
                                       .interrupt = inlet_on_interrupt};

static void call_next_offer(devs_context *ctx, inlet *port)
{
    if (port->has_more)
        devs_interrupt(ctx, port->gateway, NULL, 0);
    port->has_more = false;
}

bool process_input_is_coupled(const process_boundary *boundary, int input)
{
    return boundary->inlets && boundary->inlets[input].gateway.generation;
}

const process_entity *process_input_peek(devs_context *ctx, process_boundary *boundary, int input)
{
    inlet *port = &boundary->inlets[input];
    if (offer_is_open(&port->first.offering))
        return port->first.offering.entity;
    call_next_offer(ctx, port);
    return NULL;
}

process_entity *process_input_take(devs_context *ctx, process_boundary *boundary, int input)
{
    if (!process_input_peek(ctx, boundary, input))
        return NULL;
    inlet *port = &boundary->inlets[input];
    port->count++;
    boundary->totals.inside++;
    tell_entry(boundary, input, port->first.sender);
    port->last_sender = port->first.sender;
    call_next_offer(ctx, port);
    return offer_accept(ctx, &port->first);
}

process_entity *process_input_make(process_boundary *boundary, int input, const char *type)
{
    boundary->inlets[input].count++;
    boundary->totals.inside++;
    tell_entry(boundary, input, (devs_model){0});
    return process_create(boundary->sim, type);
}

process_entity *process_boundary_make(process_boundary *boundary, const process_entity *original)
{
    boundary->totals.made++;
    boundary->totals.inside++;
    tell_entry(boundary, -1, (devs_model){0});
    return original ? process_copy(boundary->sim, original) : process_create(boundary->sim, NULL);
}

/* ---- Outputs ---- */

enum {
    RECEIPTS,
    BARS
};

static void count_leaving(outlet *port, devs_time created)
{
    devs_sim *sim = port->boundary->sim;
    if (!port->is_passage_told)
        tell_exit(port->boundary, (int)(port - port->boundary->outlets));
    port->is_passage_told = false;
    durations_add(&port->ages, devs_units(sim, devs_clock(sim) - created));
    port->boundary->totals.inside--;
}

static void offer_next(devs_context *ctx, outlet *self)
{
    process_entity *next = entity_queue_take(&self->waiting);
    self->is_busy = self->has_offer = next != NULL;
    if (!next)
        return;
    self->offer_created = next->created;
    process_offer(ctx, ENTITIES, next, RECEIPTS);
}

static void outlet_on_receipt(devs_context *ctx, void *state)
{
    outlet *self = *(outlet **)state;
    const process_boundary *boundary = self->boundary;
    for (const bool *is_barred; (is_barred = devs_receive(ctx, BARS));)
        if (boundary->spec.barred)
            boundary->spec.barred(ctx, boundary->spec.data, (int)(self - boundary->outlets), *is_barred);
    if (!devs_receive(ctx, RECEIPTS))
        return;
    count_leaving(self, self->offer_created);
    self->has_offer = false;
    tell_waiting(boundary, (int)(self - boundary->outlets));
    if (boundary->spec.taken)
        boundary->spec.taken(ctx, boundary->spec.data, (int)(self - boundary->outlets));
    offer_next(ctx, self);
}

static void outlet_on_interrupt(devs_context *ctx, void *state, const devs_interruption *interruption)
{
    (void)interruption;
    offer_next(ctx, *(outlet **)state);
}

static const devs_class outlet_class = {.name = "output",
                                        .state_size = sizeof(outlet *),
                                        .inputs = PORTS(PROCESS_RECEIPTS("receipts"), PORT("bars", bool)),
                                        .outputs = PORTS(PROCESS_PORT("entities")),
                                        .external = outlet_on_receipt,
                                        .interrupt = outlet_on_interrupt};

void process_input_bar(devs_context *ctx, process_boundary *boundary, int input, bool is_barred)
{
    inlet *port = &boundary->inlets[input];
    if (is_barred == (port->barred.generation != 0))
        return;
    devs_model told = is_barred ? port->last_sender : port->barred;
    if (devs_class_of(boundary->sim, told) && devs_class_of(boundary->sim, told)->external == outlet_on_receipt) {
        port->barred = is_barred ? told : (devs_model){0};
        devs_send_to(ctx, told, BARS, &is_barred, sizeof is_barred);
        suspect_inlet(port);
    }
}

typedef struct bar_listing {
    wait_graph *graph;
    devs_model barred;
    wait_edge edge;
} bar_listing;

static void add_bar(void *data, devs_model receiver, int input)
{
    bar_listing *listing = data;
    devs_sim *sim = listing->graph->sim;
    if (devs_class_of(sim, receiver)->external != inlet_read_on)
        return;
    devs_model barred = (*(inlet **)devs_state(sim, receiver))->barred;
    if (barred.generation && barred.index == listing->barred.index)
        listing->edge.joins_way |= jam_add_input(listing->graph, receiver, input, listing->edge);
}

bool jam_add_bars(wait_graph *graph, const process_boundary *boundary, int output, wait_edge edge)
{
    bar_listing listing = {graph, boundary->outlets[output].gateway, edge};
    devs_each_receiver(graph->sim, boundary->model, output, add_bar, &listing);
    return listing.edge.joins_way;
}

bool process_output_is_coupled(const process_boundary *boundary, int output)
{
    return boundary->outlets && boundary->outlets[output].gateway.generation;
}

void process_output_put(devs_context *ctx, process_boundary *boundary, int output, process_entity *entity)
{
    outlet *port = &boundary->outlets[output];
    if (!entity)
        return;
    if (!port->gateway.generation) {
        count_leaving(port, entity->created);
        process_dispose(boundary->sim, entity);
        return;
    }
    entity_queue_append(&port->waiting, entity);
    tell_waiting(boundary, output);
    if (!port->is_busy)
        devs_interrupt(ctx, port->gateway, NULL, 0);
    port->is_busy = true;
}

uint64_t process_output_waiting(const process_boundary *boundary, int output)
{
    const outlet *port = boundary->outlets ? &boundary->outlets[output] : NULL;
    return port ? port->waiting.count + port->has_offer : 0;
}

void process_boundary_drop(process_boundary *boundary, process_entity *entity)
{
    if (!entity)
        return;
    tell_exit(boundary, -1);
    boundary->totals.dropped++;
    boundary->totals.inside--;
    process_dispose(boundary->sim, entity);
}

/* ---- Commands and events ---- */

static void obey_commands(devs_context *ctx, void *state)
{
    const process_boundary *self = *(process_boundary **)state;
    for (const void *command; (command = devs_receive(ctx, 0));)
        self->spec.commanded(ctx, self->spec.data, command);
}

static void pass_on_events(devs_context *ctx, void *state)
{
    const process_boundary *self = *(process_boundary **)state;
    for (const void *event; (event = devs_receive(ctx, 0));)
        devs_send(ctx, 0, event, self->spec.event->size);
}

bool process_events_are_heard(const process_boundary *boundary)
{
    return boundary->herald.generation;
}

bool process_commands_can_come(const process_boundary *boundary)
{
    return boundary->command_class.external != NULL;
}

bool process_boundary_is_connected(const process_boundary *boundary)
{
    return boundary->keeps_entities || process_commands_can_come(boundary) || process_events_are_heard(boundary);
}

void process_boundary_tell(devs_context *ctx, process_boundary *boundary, const void *event)
{
    if (boundary->herald.generation)
        devs_send_to(ctx, boundary->herald, 0, event, boundary->spec.event->size);
}

/* ---- Opening ---- */

static devs_model add_gateway(process_boundary *self, const devs_class *kind, bool is_input, int port, void *state)
{
    const devs_class *ports = devs_class_of(self->sim, self->model);
    const char *outer = (is_input ? ports->inputs : ports->outputs)[port].name;
    char name[LONGEST_GATEWAY_NAME];
    bool is_whole = snprintf(name, sizeof name, "%s %s", is_input ? "input" : "output", outer) < (int)sizeof name;
    devs_model gateway = devs_add(self->sim, self->model, kind, is_whole ? name : NULL, &state);
    if (is_input)
        devs_connect(self->sim, self->model, outer, gateway, kind->inputs->name);
    else
        devs_connect(self->sim, gateway, kind->outputs->name, self->model, outer);
    return gateway;
}

static bool has_coupled_output(const process_boundary *self)
{
    bool found = false;
    for (int at = 0; at < self->spec.output_count && !found; at++)
        found = devs_has_receivers(self->sim, self->model, at);
    return found;
}

static bool has_coupled_port(const process_boundary *self)
{
    bool found = has_coupled_output(self);
    for (int at = 0; at < self->spec.input_count && !found; at++)
        found = devs_has_senders(self->sim, self->model, at);
    return found;
}

static void open_inlet(process_boundary *self, int input)
{
    inlet *port = &self->inlets[input];
    port->gateway = add_gateway(self, &inlet_class, true, input, port);
    if (!self->explain)
        return;
    port->next_explained = self->explained;
    self->explained = port;
    process_explain_waits(self->sim, port->gateway, explain_inlet);
    jam_show_as(self->sim, port->gateway, self->model, devs_class_of(self->sim, self->model)->inputs[input].name);
}

static bool open_entity_ports(process_boundary *self)
{
    self->inlets = calloc((size_t)self->spec.input_count + 1, sizeof *self->inlets);
    self->outlets = calloc((size_t)self->spec.output_count + 1, sizeof *self->outlets);
    if (!self->inlets || !self->outlets) {
        devs_fail_no_memory(self->sim);
        return false;
    }
    self->explain = has_coupled_output(self) ? self->explain : NULL;
    for (int at = 0; at < self->spec.input_count; at++) {
        self->inlets[at].boundary = self;
        if (devs_has_senders(self->sim, self->model, at))
            open_inlet(self, at);
    }
    for (int at = 0; at < self->spec.output_count; at++) {
        self->outlets[at].boundary = self;
        if (devs_has_receivers(self->sim, self->model, at))
            self->outlets[at].gateway = add_gateway(self, &outlet_class, false, at, &self->outlets[at]);
    }
    return true;
}

static void open_control_ports(process_boundary *self)
{
    const process_boundary_spec *spec = &self->spec;
    if (spec->command && spec->commanded && devs_has_senders(self->sim, self->model, spec->input_count)) {
        self->command_class = (devs_class){
            .name = "input", .state_size = sizeof self, .inputs = self->command_ports, .external = obey_commands};
        add_gateway(self, &self->command_class, true, spec->input_count, self);
    }
    if (spec->event && devs_has_receivers(self->sim, self->model, spec->output_count)) {
        self->event_class = (devs_class){.name = "output",
                                         .state_size = sizeof self,
                                         .inputs = self->event_ports,
                                         .outputs = self->event_ports,
                                         .external = pass_on_events};
        self->herald = add_gateway(self, &self->event_class, false, spec->output_count, self);
    }
}

static void open_ports(void *state)
{
    process_boundary *self = state;
    self->keeps_entities = (self->keeps_entities || has_coupled_port(self)) && open_entity_ports(self);
    open_control_ports(self);
}

bool process_boundary_has_entities(const process_boundary *boundary)
{
    return boundary->keeps_entities;
}

/* ---- Creation ---- */

/* Fills a list that is zeros. Returns the type of `extra`, or NULL if that gets no port. */
static const rouse_message_type *list_ports(port_spec *list, const char *const *names, int count, const char *extra,
                                            const rouse_message_type *type)
{
    for (int at = 0; at < count; at++) {
        list[at] = (port_spec)PROCESS_PORT(names[at]);
        type = strcmp(names[at], extra) == 0 ? NULL : type;
    }
    if (type)
        list[count] = (port_spec){extra, type->name, type->size, 0};
    return type;
}

static void add_model(process_boundary *self, devs_model parent, const char *name, port_spec *inputs,
                      port_spec *outputs)
{
    process_boundary_spec *spec = &self->spec;
    spec->command = list_ports(inputs, spec->inputs, spec->input_count, "command", spec->command);
    spec->event = list_ports(outputs, spec->outputs, spec->output_count, "event", spec->event);
    spec->inputs = spec->outputs = NULL;
    self->command_ports[0] = inputs[spec->input_count];
    self->event_ports[0] = outputs[spec->output_count];
    if (spec->command)
        rouse_declare_message(self->sim, spec->command);
    if (spec->event)
        rouse_declare_message(self->sim, spec->event);
    self->model = devs_add_coupled(self->sim, parent.generation ? parent : devs_root(self->sim), name, inputs, outputs);
}

process_boundary *process_add_boundary(devs_sim *sim, devs_model parent, const char *name,
                                       const process_boundary_spec *spec)
{
    process_boundary **newest = devs_shared(sim, &newest_boundary);
    process_boundary *self = newest ? malloc(sizeof *self) : NULL;
    port_spec *ports = calloc((size_t)spec->input_count + (size_t)spec->output_count + 4, sizeof *ports);
    if (!self || !ports) {
        free(self);
        free(ports);
        devs_fail_no_memory(sim);
        return NULL;
    }
    *self = (process_boundary){.sim = sim, .spec = *spec, .older = *newest};
    *newest = self;
    add_model(self, parent, name, ports, ports + spec->input_count + 2);
    free(ports);
    devs_before_start(sim, open_ports, self);
    return self->model.generation ? self : NULL;
}

devs_model process_boundary_model(const process_boundary *boundary)
{
    return boundary->model;
}

process_boundary *process_boundary_of(devs_sim *sim, devs_model model)
{
    process_boundary **newest = devs_shared(sim, &newest_boundary);
    process_boundary *found = newest && model.generation ? *newest : NULL;
    while (found && (found->model.index != model.index || found->model.generation != model.generation))
        found = found->older;
    return found;
}

void process_boundary_keep_entities(process_boundary *boundary)
{
    boundary->keeps_entities = true;
}

/* ---- Statistics ---- */

process_boundary_totals process_boundary_count(const process_boundary *boundary)
{
    return boundary->totals;
}

uint64_t process_input_count(const process_boundary *boundary, int input)
{
    return boundary->inlets ? boundary->inlets[input].count : 0;
}

process_times process_output_ages(const process_boundary *boundary, int output)
{
    return durations_summary(boundary->outlets ? &boundary->outlets[output].ages : &(durations){0});
}

void process_boundary_restart(process_boundary *boundary)
{
    boundary->totals.made = boundary->totals.dropped = 0;
    for (int at = 0; boundary->inlets && at < boundary->spec.input_count; at++)
        boundary->inlets[at].count = 0;
    for (int at = 0; boundary->outlets && at < boundary->spec.output_count; at++)
        boundary->outlets[at].ages = (durations){0};
}
