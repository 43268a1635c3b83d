/* term, creat and delet: where transacts end, multiply and are absorbed. */
#include "pilgrim_compat/engine/arguments.h"
#include "pilgrim_compat/engine/moves.h"
#include "pilgrim_compat/engine/ports.h"
#include "pilgrim_compat/engine/series.h"

static void terminator_enter(node *self, transact *arrival)
{
    if (self->recorders)
        series_note_arrival(self);
    WORLD->mover = NULL;
    transact_destroy(arrival);
}

const behaviour terminator_behaviour = {.enter = terminator_enter};

bool pilgrim_term(const char *name)
{
    node *self = move_meet(PILGRIM_TERM, name);
    return self && move_admit(self, 0);
}

/* ---- creat: a brood is born one at a time, as each leaves, so that a large one takes no memory ---- */

static void bear(node *self, transact *pattern)
{
    if (pattern->birth.unborn-- == 0) {
        ports_forget_brood(pattern);
        transact_free(pattern);
        return;
    }
    transact *child = transact_create(self, pattern);
    if (!child)
        return;
    child->entered = pattern->entered;
    child->birth.pattern = pattern;
    move_send_out(child, pattern->to);
}

static void creator_enter(node *self, transact *parent)
{
    const brood_plan *brood = &self->family.brood;
    self->shown.kx = parent->fields.tx;
    move_offer(parent);
    transact *pattern = transact_create(self, brood->copies ? parent : NULL);
    if (!pattern)
        return;

    if (brood->copies)
        ports_note_brood(pattern, parent);
    pattern->fields.ft = brood->family;
    pattern->to = brood->to;
    pattern->birth.unborn = brood->count;
    WORLD->created += (uint64_t)brood->count;
    node_count_present(self, brood->count);
    bear(self, pattern);
}

static void creator_left(node *self, transact *leaver)
{
    tally_add(&self->counts.times, units_of(WORLD->now - leaver->entered));
    if (leaver->birth.pattern) {
        bear(self, leaver->birth.pattern);
        return;
    }
    self->family.holder = NULL;
    move_reconsider(self);
}

const behaviour creator_behaviour = {.enter = creator_enter, .left = creator_left};

bool pilgrim_creat(const char *name, int family, int count, int heritage, int children_to, int to)
{
    node *self = move_meet(PILGRIM_CREAT, name);
    if (!self)
        return false;
    brood_plan brood = {family, (int)argument_of(self, ARGUMENT_COUNT, count), children_to, heritage == PILGRIM_COPY};
    if (brood.count < 0)
        return fault_at(self, "it is to create %d transacts; give 0 or more", brood.count);
    if (heritage != PILGRIM_COPY && heritage != PILGRIM_NONE)
        return fault_at(self, "its fourth argument is neither copy nor none; check the order of the arguments");
    if (self->family.holder && self->family.holder != WORLD->mover)
        return move_refuse(self, 0);

    move_admit(self, to);
    self->family.brood = brood;
    self->family.holder = WORLD->mover;
    WORLD->mover->birth.pattern = NULL;
    return true;
}

/* ---- delet ---- */

static void release_absorber(node *self)
{
    self->family.is_absorbing = false;
    move_offer(self->family.holder);
}

static void absorber_enter(node *self, transact *arrival)
{
    family_state *own = &self->family;
    if (arrival == own->holder) {
        own->is_absorbing = true;
        move_reconsider(self);
    } else {
        self->shown.kx = arrival->fields.tx;
        own->wanted--;
        WORLD->mover = own->holder;
        transact_destroy(arrival);
    }
    if (own->wanted == 0)
        release_absorber(self);
}

static void absorber_left(node *self, transact *leaver)
{
    (void)leaver;
    self->family.holder = NULL;
    move_reconsider(self);
}

/* freed() stands for a helper transact, whose visit is counted, with a life of 0. */
static void absorber_signal(node *self, const node_signal *signal)
{
    (void)signal;
    self->counts.count++;
    tally_add(&self->counts.times, 0);
    if (self->family.is_absorbing)
        release_absorber(self);
}

const behaviour absorber_behaviour = {.enter = absorber_enter, .left = absorber_left, .signal = absorber_signal};

bool pilgrim_delet(const char *name, int first_family, int last_family, int absorbing_family, int count, int to)
{
    node *self = move_meet(PILGRIM_DELET, name);
    if (!self)
        return false;
    family_state *own = &self->family;
    int family = WORLD->mover->fields.ft;
    bool is_prey = family >= first_family && family <= last_family;
    if (!is_prey && family != absorbing_family)
        return fault_at(self,
                        "a transact of family %d comes from %s, but it takes only family %d, which absorbs, and "
                        "families %d to %d",
                        family, label_of(WORLD->mover->at).text, absorbing_family, first_family, last_family);
    if (is_prey && own->is_absorbing)
        return move_admit(self, to);
    if (family != absorbing_family)
        return move_refuse(self, 1);
    if (own->holder && own->holder != WORLD->mover)
        return move_refuse(self, 0);

    own->wanted = (int)argument_of(self, ARGUMENT_COUNT, count);
    if (own->wanted < 0)
        return fault_at(self, "it is to absorb %d transacts; give 0 or more", own->wanted);
    move_admit(self, to);
    own->holder = WORLD->mover;
    return true;
}
