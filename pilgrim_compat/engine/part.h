/* The engine as a part of a larger model.
 *
 * The kernel is then the caller's, and the model's code is a coroutine of a controller, the *coordinator*. Where the
 * engine alone would run a micro-step, it yields, and goes on when no subject is active any more. Ties fall as
 * they do alone: a node whose wake is now does not wake itself, but is *due* until the coordinator's next step.
 *
 * Compiled models name the engine's globals, so there is one set of them. It holds the world of the part that was
 * entered last, and each of the others keeps its own aside.
 */
#ifndef PILGRIM_PART_H
#define PILGRIM_PART_H

#include "pilgrim_compat/engine/state.h"

#include <rouse/process_boundary.h>

typedef struct node_list {
    node **items;
    int count;
} node_list;

struct engine_part {
    engine_placing placing;
    devs_context *ctx; /* of the transition that is running */
    devs_model coordinator;
    devs_time deadline; /* of the coordinator */
    devs_time clock;    /* which is ahead of the world's until continuous functions have caught up */
    bool is_called;     /* the coordinator will run at this instant */
    chain unbuilt, due; /* nodes, in the order in which they became so */

    process_boundary *boundary;
    node_list inputs, outputs;
    bool has_entities, has_offers, is_commanded;

    struct {
        world world;
        pilgrim_transact *t;
        pilgrim_node **addr;
        double timer, tmax;
        int next, error;
    } aside;
};

/* The state of a node's atomic. */
typedef struct node_handle {
    node *subject;
    engine_part *part;
} node_handle;

extern const devs_class part_node_class;

/* A transition of any atomic of the part lies between these. If the first is false, its run has ended. */
bool part_begin_transition(engine_part *self, devs_context *ctx);
void part_call_coordinator(engine_part *self);

/* A whole without a horizon runs on, but its generators stop. */
static inline devs_time part_wake_of(const node *subject)
{
    return subject->type == PILGRIM_AG && subject->wake > WORLD->horizon ? DEVS_NEVER : subject->wake;
}

/* From `network`: adds the boundary and the atomics, and yields until the simulation starts. */
void part_assemble(void);

/* Comes before the coordinator sends anything to a node. False if none was due. */
bool part_wake_due_nodes(void);

/* Yields until every subject has had its turn at this instant. */
void part_settle(void);

/* Yields until `deadline` or the part's next event, and returns the clock. If that is later than the world's, the
 * caller is to catch up, and call again. */
devs_time part_sleep_until(devs_time deadline);

/* How far computed channels are to be foreseen; DEVS_NEVER if they need not be. */
devs_time part_look_ahead(void);

devs_random part_stream(const char *name, const char *purpose);

#endif
