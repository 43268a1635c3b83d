/* key, manage, direct, pay, rent and down: nodes that pass a transact on at once, and hold one that cannot go on. */
#include "pilgrim_compat/engine/arguments.h"
#include "pilgrim_compat/engine/lines.h"
#include "pilgrim_compat/engine/moves.h"

static void passage_enter(node *self, transact *arrival)
{
    (void)self;
    move_offer(arrival);
}

static void passage_left(node *self, transact *leaver)
{
    tally_add(&self->counts.times, units_of(WORLD->now - leaver->entered));
    move_reconsider(self);
}

const behaviour passage_behaviour = {.enter = passage_enter, .left = passage_left};

static bool pass(node *self, int to)
{
    return self && (is_occupied(self) ? move_refuse(self, 0) : move_admit(self, to));
}

bool pilgrim_manage(const char *name, int to)
{
    return pass(move_meet(PILGRIM_MANAGE, name), to);
}

bool pilgrim_direct(const char *name, int to)
{
    return pass(move_meet(PILGRIM_DIRECT, name), to);
}

/* ---- Keys ---- */

static void key_left(node *self, transact *leaver)
{
    (void)leaver;
    if (self->shown.op)
        move_reconsider(self);
}

static void key_signal(node *self, const node_signal *signal)
{
    bool opens = signal->kind == SIGNAL_OPEN;
    if (opens == (self->shown.op != 0))
        return;
    self->shown.op = opens;
    level_add(&self->busy, opens ? -1 : 1, WORLD->now);
    if (opens) {
        self->counts.count++;
        tally_add(&self->counts.times, units_of(WORLD->now - self->closed_since));
        move_reconsider(self);
    } else {
        self->counts.holds++;
        self->closed_since = WORLD->now;
    }
}

const behaviour key_behaviour = {.enter = passage_enter, .left = key_left, .signal = key_signal};

bool pilgrim_key(const char *name, int to)
{
    node *self = move_meet(PILGRIM_KEY, name);
    return self && (self->shown.op ? pass(self, to) : move_refuse(self, 0));
}

/* ---- Layers ---- */

static bool descend(node *self, int lower, int back)
{
    if (!pass(self, lower))
        return false;
    transact_descend(WORLD->mover, self, back);
    return true;
}

bool pilgrim_down(const char *name, int lower, int back)
{
    return descend(move_meet(PILGRIM_DOWN, name), lower, back);
}

bool pilgrim_pay(const char *name, int payee, double sum, int payer, int order, int lower, int back)
{
    node *self = move_meet(PILGRIM_PAY, name);
    if (!self || !line_check_order(self, order) || !node_expect(payer, PILGRIM_SEND, "its payer") ||
        !descend(self, lower, back))
        return false;
    WORLD->mover->fields.k1 = payee;
    WORLD->mover->fields.summ = argument_of(self, ARGUMENT_AMOUNT, sum);
    WORLD->mover->fields.dpr = order;
    return true;
}

bool pilgrim_rent(const char *name, long units, int stock, int order, int lower, int back)
{
    node *self = move_meet(PILGRIM_RENT, name);
    if (!self || !line_check_order(self, order) || !node_expect(stock, PILGRIM_ATTACH, "its stock") ||
        !descend(self, lower, back))
        return false;
    WORLD->mover->fields.k1 = stock;
    WORLD->mover->fields.powr = lround(argument_of(self, ARGUMENT_AMOUNT, (double)units));
    WORLD->mover->fields.dpr = order;
    return true;
}
