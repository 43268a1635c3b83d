/* Offering, admitting and refusing transacts. */
#ifndef PILGRIM_MOVES_H
#define PILGRIM_MOVES_H

#include "pilgrim_compat/engine/nodes.h"
#include "pilgrim_compat/engine/transacts.h"

/* The transact is ready to go to its `to`. One that has just moved goes on before any other. */
void move_offer(transact *subject);
void move_withdraw(transact *subject);

/* A transact that has been made in its node is counted, and offered. */
void move_send_out(transact *made, int to);

/* Those that the node has refused may try again. */
static inline void move_reconsider(node *self)
{
    if (self->refused[0].first || self->refused[1].first)
        chain_append(&WORLD->changed, &self->changed);
}

/* The next transact to try, or NULL. It stays offered. */
transact *move_next(void);

/* An operator begins with this: the node whose text is running, or NULL after a fault. */
node *move_meet(pilgrim_type type, const char *name);

/* It ends with one of these, and returns what that does. Once admitted, the transact has left its old node, and the
 * operator may fill in the part of it that belongs to the new. */
bool move_admit(node *self, int to);
bool move_refuse(node *self, int line);

/* Or with this: the transact tries again after all that are ready now. */
bool move_defer(void);

/* Uncounts the last entry into `to`, which came from `from`, unless a warm-up has already discarded it. */
void move_take_back(node *from, node *to);

/* Whether a transact other than the one that is trying is in the node. */
static inline bool is_occupied(const node *self)
{
    return self->present.value > (WORLD->mover->at == self);
}

#endif
