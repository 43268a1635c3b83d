#include "pilgrim_compat/engine/nodes.h"

#include "base/array.h"
#include "base/text.h"
#include "pilgrim_compat/engine/arguments.h"
#include "pilgrim_compat/engine/part.h"
#include "pilgrim_compat/engine/questions.h"

#include <stdlib.h>
#include <string.h>

/* ---- The atomic ---- */

static node *begin_transition(devs_context *ctx, const node_handle *handle)
{
    WORLD->now = devs_now(ctx);
    return handle->subject;
}

/* The coordinator moves transacts after every micro-step. */
static void end_transition(devs_context *ctx, node *self)
{
    if (self->wake != self->asleep_until) {
        self->asleep_until = self->wake;
        devs_sleep_until(ctx, self->wake);
    }
    devs_pause(WORLD->sim);
}

static void node_on_deadline(devs_context *ctx, void *state)
{
    node *self = begin_transition(ctx, state);
    node_reach_deadline(self);
    end_transition(ctx, self);
}

static void node_on_transact(devs_context *ctx, void *state)
{
    node *self = begin_transition(ctx, state);
    self->behaviour->enter(self, *(transact *const *)devs_receive(ctx, 0));
    end_transition(ctx, self);
}

void node_take_signal(node *self, const node_signal *signal)
{
    if (signal->kind == SIGNAL_MOVE)
        self->shown.kx = signal->number;
    bool travels = self->type == PILGRIM_PROC && WORLD->space.kind != PILGRIM_NONE;
    if (signal->kind != SIGNAL_RETIME && (signal->kind != SIGNAL_MOVE || travels))
        self->behaviour->signal(self, signal);
}

static void node_on_signal(devs_context *ctx, void *state, const devs_interruption *interruption)
{
    node *self = begin_transition(ctx, state);
    node_take_signal(self, interruption->payload);
    end_transition(ctx, self);
}

static const devs_class node_class = {.name = "node",
                                      .state_size = sizeof(node_handle),
                                      .interrupt_size = sizeof(node_signal),
                                      .inputs = PORTS(PORT("in", transact *)),
                                      .internal = node_on_deadline,
                                      .external = node_on_transact,
                                      .interrupt = node_on_signal};

typedef struct numeral {
    char text[16];
} numeral;

static numeral numeral_of(int number)
{
    numeral name;
    snprintf(name.text, sizeof name.text, "%d", number);
    return name;
}

void node_add_atomic(node *self)
{
    engine_part *part = WORLD->part;
    if (part && !part->boundary) {
        chain_append(&part->unbuilt, &self->pending);
        return;
    }
    self->model =
        devs_add(WORLD->sim, part ? process_boundary_model(part->boundary) : devs_root(WORLD->sim),
                 part ? &part_node_class : &node_class, numeral_of(self->number).text, &(node_handle){self, part});
}

static devs_random stream_of(int number, const char *purpose)
{
    numeral name = numeral_of(number);
    return WORLD->part ? part_stream(name.text, purpose) : devs_named_stream(WORLD->sim, name.text, purpose);
}

void node_interrupt(const node *target, const node_signal *signal)
{
    if (WORLD->part) {
        part_wake_due_nodes();
        devs_interrupt(WORLD->part->ctx, target->model, signal, sizeof *signal);
    } else {
        devs_inject_interrupt(WORLD->sim, target->model, signal, sizeof *signal);
    }
}

void node_signal_later(node *target, node_signal signal)
{
    if (!ARRAY_RESERVE(WORLD->signals.items, WORLD->signals.capacity, WORLD->signals.count + 1)) {
        end_for_want_of_memory();
        return;
    }
    WORLD->signals.items[WORLD->signals.count++] = (pending_signal){target, signal};
}

/* ---- Numbers ---- */

bool nodes_reserve(int highest)
{
    static pilgrim_node nothing;
    if (highest < WORLD->node_count)
        return true;

    int count = highest < 2 * WORLD->node_count ? 2 * WORLD->node_count : highest + 1;
    node **nodes = arena_take(&WORLD->memory, (size_t)count, sizeof *nodes);
    pilgrim_node **shown = arena_take(&WORLD->memory, (size_t)count, sizeof *shown);
    if (!nodes || !shown)
        return end_for_want_of_memory();
    for (int number = 0; number < count; number++) {
        nodes[number] = node_find(number);
        shown[number] = nodes[number] ? &nodes[number]->shown : &nothing;
    }
    WORLD->nodes = nodes;
    WORLD->node_count = count;
    pilgrim_addr = shown;
    return true;
}

node *node_require(int number)
{
    node *self = node_find(number);
    if (self)
        return self;
    if (number < 1 || number > MOST_NODES) {
        fault_at(speaking_node(), "there can be no node %d; the limit is numbers from 1 to %d", number, MOST_NODES);
        return NULL;
    }
    self = nodes_reserve(number) ? arena_take(&WORLD->memory, 1, sizeof *self) : NULL;
    if (!self) {
        end_for_want_of_memory();
        return NULL;
    }

    *self = (node){.shown = {.op = 1},
                   .wake = DEVS_NEVER,
                   .asleep_until = DEVS_NEVER,
                   .number = number,
                   .times = stream_of(number, "times"),
                   .draws = stream_of(number, "text"),
                   .name = ""};
    node_add_atomic(self);
    WORLD->nodes[number] = self;
    pilgrim_addr[number] = &self->shown;
    return self;
}

/* ---- Names and types ---- */

static void copy_name(node *self, const char *start, const char *end)
{
    char *name = text_trimmed(&WORLD->memory, start, end);
    if (!name) {
        end_for_want_of_memory();
        return;
    }
    text_make_printable(name);
    self->name = name;
}

void node_take_name(node *self, const char *name)
{
    self->is_named_by_use = true;
    if (name)
        copy_name(self, name, name + strlen(name));
}

static int compare_mentions(const void *a, const void *b)
{
    const pilgrim_mention *one = a;
    const pilgrim_mention *other = b;
    return (one->order > other->order) - (one->order < other->order);
}

static void take_operator(node *self, const pilgrim_mention *mention)
{
    size_t length = strlen(mention->name);
    bool is_literal = length >= 2 && mention->name[0] == '"' && mention->name[length - 1] == '"';
    self->written_type = (pilgrim_type)mention->type;
    if (is_literal)
        copy_name(self, mention->name + 1, mention->name + length - 1);
    arguments_hand_out(false);
    questions_take_mention(self, mention->number);
}

void nodes_read_mentions(const pilgrim_mention *first, const pilgrim_mention *end)
{
    size_t count = (size_t)(end - first);
    pilgrim_mention *mentions = count > 0 ? arena_copy(&WORLD->memory, first, count, sizeof *first) : NULL;
    if (!mentions) {
        if (count > 0)
            end_for_want_of_memory();
        return;
    }
    qsort(mentions, count, sizeof *mentions, compare_mentions);

    const pilgrim_mention *following = NULL;
    for (size_t i = count; i-- > 0;) {
        node *self = mentions[i].type ? NULL : node_require(mentions[i].number);
        /* Text with two operators chooses between their constants. */
        if (mentions[i].type && following == &mentions[i + 1] && following->number != mentions[i].number)
            mentions[i].number = PILGRIM_COMPUTED;
        if (mentions[i].type)
            following = &mentions[i];
        else if (self && following)
            take_operator(self, following);
    }
}

bool node_take_type(node *self, pilgrim_type type)
{
    static const behaviour *const behaviours[PILGRIM_TYPE_COUNT] = {
        [PILGRIM_AG] = &generator_behaviour,     [PILGRIM_QUEUE] = &line_behaviour,
        [PILGRIM_SERV] = &server_behaviour,      [PILGRIM_TERM] = &terminator_behaviour,
        [PILGRIM_CREAT] = &creator_behaviour,    [PILGRIM_DELET] = &absorber_behaviour,
        [PILGRIM_KEY] = &key_behaviour,          [PILGRIM_PROC] = &process_behaviour,
        [PILGRIM_DYNAM] = &dispatcher_behaviour, [PILGRIM_ATTACH] = &line_behaviour,
        [PILGRIM_MANAGE] = &passage_behaviour,   [PILGRIM_SEND] = &line_behaviour,
        [PILGRIM_DIRECT] = &passage_behaviour,   [PILGRIM_PAY] = &passage_behaviour,
        [PILGRIM_RENT] = &passage_behaviour,     [PILGRIM_DOWN] = &passage_behaviour};
    if (self->type && self->type != type)
        return fault_at(self, "its text now makes it a %s; a node keeps one type", pilgrim_type_name(type));
    if (type != self->written_type)
        self->spare = (level){0};
    self->type = type;
    self->behaviour = behaviours[type];
    return true;
}

node *node_expect(int number, pilgrim_type type, const char *naming)
{
    node *self = node_find(number);
    if (self && self->type == type)
        return self;
    if (!self && type == PILGRIM_SEND)
        self = node_require(number); /* an account that only receives needs no text */
    else if (!self)
        fault_at(speaking_node(), "%s names node %d, and there is none; give the number of a %s", naming, number,
                 pilgrim_type_name(type));
    if (!self)
        return NULL;

    if (self->type || (self->written_type && self->written_type != type)) {
        fault_at(speaking_node(), "%s names %s; give the number of a %s", naming, label_of(self).text,
                 pilgrim_type_name(type));
        return NULL;
    }
    return node_take_type(self, type) ? self : NULL;
}
