/* Ports that are bound to the peer. Each has a *relay*, a sibling of its model that is connected to it. The *agent* is
 * the last of the controllers: it gives the peer its turns, and delivers what the peer has sent. */
#include "base/text.h"
#include "live/link.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#define MOST_DELIVERIES 100000

typedef struct delivery {
    waiter place; /* first, so that it leads to the rest */
    json_t *message;
} delivery;

typedef struct relay {
    remote_link *link;
    const char *name;
    bool leaves; /* it is bound to an output */
    port_spec ports[2];
    devs_class kind;
    devs_model model;
} relay;

static const char hex_digits[] = "0123456789abcdef";

/* The model at a path whose names are joined by '/', and its parent. */
static devs_model find_model(const devs_sim *sim, char *path, devs_model *parent)
{
    devs_model model = devs_root(sim);
    char *rest = NULL;
    *parent = model;
    for (char *name = strtok_r(path, "/", &rest); name && model.generation; name = strtok_r(NULL, "/", &rest)) {
        *parent = model;
        model = devs_find(sim, model, name);
    }
    return model;
}

/* ---- From the peer ---- */

/* The message's payload in new memory; NULL after a failure. */
static unsigned char *payload_of(remote_link *self, const json_t *message, size_t size, const char *target)
{
    const json_t *given = json_object_get(message, "payload");
    const char *text = json_is_string(given) ? json_string_value(given) : given ? "?" : "";
    bool fits = strlen(text) == 2 * size && strspn(text, "0123456789abcdefABCDEF") == 2 * size;
    unsigned char *bytes = fits ? malloc(size + 1) : NULL;
    if (!bytes)
        wire_fail(&self->wire, "the peer's payload for '%.200s' must be %zu bytes, as %zu hexadecimal digits", target,
                  size, 2 * size);
    for (size_t at = 0; bytes && at < size; at++)
        bytes[at] = (unsigned char)strtoul((char[]){text[2 * at], text[2 * at + 1], '\0'}, NULL, 16);
    return bytes;
}

static void deliver_message(remote_link *self, devs_context *ctx, const json_t *message, const char *port)
{
    int number = name_map_find(&self->relay_numbers, port);
    const relay *bound = number >= 0 && !self->relays[number]->leaves ? self->relays[number] : NULL;
    if (!bound)
        wire_fail(&self->wire, "the peer has sent a message to '%.200s', which is no input that its hello names", port);
    unsigned char *payload = bound ? payload_of(self, message, bound->ports->size, port) : NULL;
    if (payload)
        devs_send_to(ctx, bound->model, 0, payload, bound->ports->size);
    free(payload);
}

static void deliver_interrupt(remote_link *self, devs_context *ctx, const json_t *message, const char *path)
{
    devs_model parent;
    char *names = strdup(path);
    devs_model target = names ? find_model(self->sim, names, &parent) : (devs_model){0};
    const devs_class *kind = devs_class_of(self->sim, target);
    bool takes_it = kind && kind->interrupt;
    if (!takes_it)
        wire_fail(&self->wire, "the peer has sent an interrupt to '%.200s', where there is no model that takes one",
                  path);
    unsigned char *payload = takes_it ? payload_of(self, message, kind->interrupt_size, path) : NULL;
    if (payload)
        devs_interrupt(ctx, target, payload, kind->interrupt_size);
    free(payload);
    free(names);
}

json_t *ports_take_first(remote_link *self)
{
    delivery *first = (delivery *)self->deliveries.first;
    json_t *message = first->message;
    waiting_line_leave(&self->deliveries, &first->place);
    free(first);
    return message;
}

static devs_time next_delivery(const remote_link *self)
{
    return self->deliveries.first ? self->deliveries.first->rank.first : DEVS_NEVER;
}

static void deliver_due(remote_link *self, devs_context *ctx)
{
    while (next_delivery(self) <= devs_now(ctx)) {
        json_t *message = ports_take_first(self);
        const char *to = json_string_value(json_object_get(message, "to"));
        if (wire_is_of_type(message, "message"))
            deliver_message(self, ctx, message, to);
        else
            deliver_interrupt(self, ctx, message, to);
        json_decref(message);
    }
}

static void agent_on_wake(devs_context *ctx, void *state)
{
    remote_link *self = *(remote_link **)state;
    while (devs_receive(ctx, 0))
        continue;
    if (!self->is_late && (self->owes_turn || self->wake <= devs_now(ctx)))
        link_give_turn(self);
    self->owes_turn = false;
    deliver_due(self, ctx);
    if (*self->wire.error)
        link_give_up(self);
    devs_time next = next_delivery(self);
    devs_sleep_until(ctx, next < self->wake ? next : self->wake);
}

static void agent_on_start(devs_context *ctx, void *state)
{
    (void)state;
    devs_sleep(ctx, 0);
}

static const devs_class agent_class = {.name = "peer",
                                       .state_size = sizeof(remote_link *),
                                       .inputs = PORTS(PORT_SIGNAL("news")),
                                       .start = agent_on_start,
                                       .internal = agent_on_wake,
                                       .external = agent_on_wake};

static void add_agent(remote_link *self)
{
    self->agent = devs_add_controller(self->sim, devs_root(self->sim), &agent_class, "the peer", &self, INT_MAX);
}

/* A rule has no context from which to send, so the run pauses, and ports_prompt() follows. */
bool ports_accept(remote_link *self, json_t *message, devs_time time)
{
    size_t members = json_object_get(message, "payload") ? 4 : 3;
    if (!json_is_string(json_object_get(message, "to")) || json_object_size(message) != members)
        return wire_fail(&self->wire,
                         "the peer's messages and interrupts must have a type, a time, 'to', and at most a payload");
    if (self->deliveries.count == MOST_DELIVERIES)
        return wire_fail(&self->wire, "the peer has passed the limit of 100,000 messages that wait for their time");
    delivery *kept = malloc(sizeof *kept);
    if (!kept)
        return wire_fail(&self->wire, "there is not enough memory");
    kept->message = json_incref(message);
    waiting_line_join(&self->deliveries, &kept->place, (waiting_rank){time, 0});
    self->has_news = true;
    devs_pause(self->sim);
    return true;
}

void ports_prompt(remote_link *self)
{
    if (self->has_news && !self->agent.generation)
        add_agent(self);
    else if (self->has_news)
        devs_inject(self->sim, self->agent, "news", NULL, 0);
    self->has_news = false;
}

/* ---- Relays ---- */

static void send_to_peer(const relay *self, const unsigned char *payload)
{
    char *text = malloc(2 * self->ports->size + 1);
    for (size_t at = 0; text && at < 2 * self->ports->size; at++)
        text[at] = hex_digits[at % 2 ? payload[at / 2] & 15 : payload[at / 2] >> 4];
    link_send(self->link, "message",
              text ? json_pack("{s:s, s:s%}", "from", self->name, "payload", text, 2 * self->ports->size) : NULL);
    free(text);
}

static void relay_on_message(devs_context *ctx, void *state)
{
    const relay *self = *(relay **)state;
    for (const void *payload; (payload = devs_receive(ctx, 0));) {
        if (self->leaves)
            send_to_peer(self, payload);
        else
            devs_send(ctx, 0, payload, self->ports->size);
    }
    if (self->leaves && !self->link->owes_turn && !self->link->is_late)
        devs_send_to(ctx, self->link->agent, 0, NULL, 0);
    self->link->owes_turn |= self->leaves;
}

static const port_spec *find_port(const port_spec *list, const char *name)
{
    for (; list && list->name; list++)
        if (strcmp(list->name, name) == 0)
            return list;
    return NULL;
}

static bool bind_port(remote_link *self, relay *bound)
{
    const char *dot = strrchr(bound->name, '.');
    const char *port_name = dot ? dot + 1 : "";
    char *path = text_format(&self->memory, "%.*s", dot ? (int)(dot - bound->name) : 0, bound->name);
    const char *name = text_format(&self->memory, "relay %zu", self->relay_numbers.count);
    devs_model parent = {0};
    devs_model model = path && dot && name ? find_model(self->sim, path, &parent) : (devs_model){0};
    const devs_class *kind = devs_class_of(self->sim, model);
    const port_spec *output = kind ? find_port(kind->outputs, port_name) : NULL;
    const port_spec *port = output ? output : kind ? find_port(kind->inputs, port_name) : NULL;
    if (!port)
        return wire_fail(&self->wire,
                         "the peer wants the port '%.200s', and %s; write PATH.PORT, as in shop/press.done",
                         bound->name, kind ? "that model has none of the name" : "there is no such model");
    bound->leaves = output != NULL;
    bound->ports[0] = *port;
    bound->kind = (devs_class){.name = "relay",
                               .state_size = sizeof(relay *),
                               .inputs = bound->ports,
                               .outputs = bound->ports,
                               .external = relay_on_message};
    bound->model = devs_add(self->sim, parent, &bound->kind, name, &bound);
    devs_connect(self->sim, output ? model : bound->model, port->name, output ? bound->model : model, port->name);
    return true;
}

void ports_bind_all(remote_link *self)
{
    const json_t *names = json_object_get(self->hello, "ports");
    self->relays = arena_take(&self->memory, json_array_size(names) + 1, sizeof(relay *));
    for (size_t at = 0; at < json_array_size(names) && !*devs_error(self->sim); at++) {
        relay *bound = self->relays ? arena_take(&self->memory, 1, sizeof *bound) : NULL;
        const char *name = json_string_value(json_array_get(names, at));
        if (name_map_find(&self->relay_numbers, name) >= 0)
            continue;
        if (!bound || !name_map_put(&self->relay_numbers, name, (int)at)) {
            devs_fail_no_memory(self->sim);
            return;
        }
        *bound = (relay){.link = self, .name = name};
        self->relays[at] = bound;
        if (!bind_port(self, bound))
            link_give_up(self);
    }
    self->owes_turn = json_array_size(names) > 0;
    if (self->owes_turn)
        add_agent(self);
}
