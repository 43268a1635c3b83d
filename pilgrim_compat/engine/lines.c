#include "pilgrim_compat/engine/lines.h"

#include "pilgrim_compat/engine/arguments.h"
#include "pilgrim_compat/engine/moves.h"
#include "pilgrim_compat/engine/series.h"

/* A double holds every whole number of cents up to here. */
#define MOST_AT_ONCE 9e15

bool line_amount(const node *subject, pilgrim_type type, double given, bool may_be_negative, int64_t *amount)
{
    double scale = type == PILGRIM_SEND ? 100 : 1;
    if (!(fabs(given) * scale <= MOST_AT_ONCE) || (given < 0 && !may_be_negative))
        return fault_at(subject, "the %s is %g; give one from 0 to the limit of %g",
                        type == PILGRIM_SEND ? "sum" : "number of units", given, MOST_AT_ONCE / scale);
    *amount = llround(given * scale);
    return true;
}

bool line_check_order(const node *subject, int order)
{
    return order == PILGRIM_NONE || order == PILGRIM_PRTY ||
           fault_at(subject, "its order is neither prty nor none; check the order of the arguments");
}

static void show_balance(node *self)
{
    const line_state *own = &self->stock;
    if (own->balance > MOST_AMOUNT || own->balance < -MOST_AMOUNT || own->requested > MOST_AMOUNT ||
        own->received > MOST_AMOUNT || own->paid > MOST_AMOUNT)
        fault_at(self, "its sums have passed the limit of %g", line_shown(self, MOST_AMOUNT));
    self->shown.saldo = line_shown(self, own->balance);
    self->shown.defic = line_shown(self, line_deficit(self));
    self->shown.rsal = (long)self->shown.saldo;
    self->shown.rdef = (long)self->shown.defic;
    level_add(&self->spare, own->balance - self->spare.value, WORLD->now);
    if (self->recorders)
        series_note_balance(self, line_shown(self, own->balance - own->requested));
}

/* Only the first is ever offered, so one that is short holds up those behind it. */
static void offer_first(node *self)
{
    line_state *own = &self->stock;
    transact *first = first_held(&self->line);
    if (self->type != PILGRIM_QUEUE) {
        show_balance(self);
        if (first && !first->request.is_evicted && first->request.amount > own->balance)
            first = NULL;
    }
    if (first == own->offered)
        return;
    if (own->offered)
        move_withdraw(own->offered);
    own->offered = first;
    if (first)
        move_offer(first);
}

static void line_enter(node *self, transact *arrival)
{
    waiting_rank rank = {0};
    if (arrival->request.by_priority)
        rank = (waiting_rank){-(int64_t)arrival->fields.pr, arrival->request.amount};
    waiting_line_join(&self->line, &arrival->held, rank);
    self->stock.requested += arrival->request.amount;
    offer_first(self);
}

static void hand_over(node *self, const transact *leaver)
{
    int64_t amount = leaver->request.amount;
    node *payee = leaver->request.payee;
    self->stock.requested -= amount;
    self->stock.balance -= amount;
    self->stock.paid += amount;
    if (!payee) {
        level_add(&self->busy, amount, WORLD->now);
        return;
    }
    payee->stock.balance += amount;
    payee->stock.received += amount;
    offer_first(payee);
}

static void line_left(node *self, transact *leaver)
{
    double waited = units_of(WORLD->now - leaver->entered);
    waiting_line_leave(&self->line, &leaver->held);
    self->stock.offered = NULL;
    tally_add(&self->counts.times, waited);
    if (self->recorders)
        series_note_delay(self, waited);
    if (leaver->request.amount > 0)
        hand_over(self, leaver);
    offer_first(self);
}

/* Requests that go to another clerk or keeper stand. Any others are void, and leave first. */
static void redirect(node *self, int to)
{
    const node *target = node_find(to);
    pilgrim_type partner = self->type == PILGRIM_SEND ? PILGRIM_DIRECT : PILGRIM_MANAGE;
    bool evicts = self->type != PILGRIM_QUEUE && !(target && target->written_type == partner);
    if (self->stock.offered)
        move_withdraw(self->stock.offered);
    self->stock.offered = NULL;

    waiting_line moved = {0};
    for (transact *next = first_held(&self->line); next; next = first_held(&self->line)) {
        waiting_line_leave(&self->line, &next->held);
        next->to = to;
        if (evicts) {
            self->stock.requested -= next->request.amount;
            next->request.amount = 0;
            next->request.is_evicted = true;
        }
        waiting_line_join(&moved, &next->held, evicts ? (waiting_rank){INT64_MIN, 0} : next->held.rank);
    }
    self->line = moved;
}

static void line_signal(node *self, const node_signal *signal)
{
    if (signal->kind == SIGNAL_CHANGE)
        redirect(self, signal->number);
    else
        self->stock.balance = signal->amount + (signal->kind == SIGNAL_SET ? 0 : self->stock.balance);

    if (signal->kind == SIGNAL_GIVE_BACK)
        level_add(&self->busy, -(signal->amount < self->busy.value ? signal->amount : self->busy.value), WORLD->now);
    offer_first(self);
}

const behaviour line_behaviour = {.enter = line_enter, .left = line_left, .signal = line_signal};

static bool join(node *self, int64_t amount, node *payee, int order, int to)
{
    if (!line_check_order(self, order))
        return false;
    move_admit(self, to);
    transact *subject = WORLD->mover;
    subject->request.amount = amount;
    subject->request.payee = payee;
    subject->request.by_priority = order == PILGRIM_PRTY;
    subject->request.is_evicted = false;
    return true;
}

bool pilgrim_queue(const char *name, int order, int to)
{
    node *self = move_meet(PILGRIM_QUEUE, name);
    return self && join(self, 0, NULL, order, to);
}

bool pilgrim_attach(const char *name, long units, int order, int to)
{
    node *self = move_meet(PILGRIM_ATTACH, name);
    int64_t amount = 0;
    return self &&
           line_amount(self, PILGRIM_ATTACH, argument_of(self, ARGUMENT_AMOUNT, (double)units), false, &amount) &&
           join(self, amount, NULL, order, to);
}

bool pilgrim_send(const char *name, int payee, double sum, int order, int to)
{
    node *self = move_meet(PILGRIM_SEND, name);
    node *account = self ? node_expect(payee, PILGRIM_SEND, "its payment") : NULL;
    int64_t amount = 0;
    return account && line_amount(self, PILGRIM_SEND, argument_of(self, ARGUMENT_AMOUNT, sum), false, &amount) &&
           join(self, amount, account, order, to);
}
