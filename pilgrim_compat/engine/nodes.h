/* Nodes by number, as atomics. */
#ifndef PILGRIM_NODES_H
#define PILGRIM_NODES_H

#include "pilgrim_compat/engine/faults.h"

static inline node *node_find(int number)
{
    return number > 0 && number < WORLD->node_count ? WORLD->nodes[number] : NULL;
}

/* Makes room for `addr[highest]`. */
bool nodes_reserve(int highest);

/* Finds the node or makes it. NULL after a fault. */
node *node_require(int number);

/* Makes the nodes that the model's text mentions. */
void nodes_read_mentions(const pilgrim_mention *first, const pilgrim_mention *end);

/* Gives the node its type's behaviour. False after a fault. */
bool node_take_type(node *self, pilgrim_type type);

void node_take_name(node *self, const char *name);

/* The node of that type that a signal function or an argument names. NULL after a fault. */
node *node_expect(int number, pilgrim_type type, const char *naming);

/* In a part, this does nothing until that has its boundary. */
void node_add_atomic(node *self);

static inline void node_reach_deadline(node *self)
{
    self->asleep_until = DEVS_NEVER;
    if (self->wake <= WORLD->now) {
        self->wake = DEVS_NEVER;
        self->behaviour->deadline(self);
    }
}

/* From the coordinator: the node gets the signal in the next micro-step, in which it calls the second. */
void node_interrupt(const node *target, const node_signal *signal);
void node_take_signal(node *self, const node_signal *signal);

/* The signal takes effect before the next transact moves. */
void node_signal_later(node *target, node_signal signal);

extern const behaviour generator_behaviour, line_behaviour, server_behaviour, terminator_behaviour, creator_behaviour,
    absorber_behaviour, key_behaviour, passage_behaviour, process_behaviour, dispatcher_behaviour;

#endif
