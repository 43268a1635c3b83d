#include "pilgrim_compat/engine/process.h"

#include "pilgrim_compat/engine/arguments.h"
#include "pilgrim_compat/engine/draws.h"
#include "pilgrim_compat/engine/moves.h"
#include "pilgrim_compat/engine/series.h"

const location *point_of(const node *subject, int point)
{
    const location *found = space_find(&WORLD->space, point);
    if (!found && point == 0)
        fault_at(subject, "a transact comes that is at no point; give it one with sewt()");
    else if (!found)
        fault_at(subject, "there is no point %d; define it with space_point()", point);
    return found;
}

static bool is_serving(const process_state *own)
{
    return own->current && !own->is_done && !own->is_passive;
}

static devs_time time_served(const process_state *own)
{
    return own->current->service.length - own->current->service.left +
           (is_serving(own) ? WORLD->now - own->resumed : 0);
}

bool process_is_flying(const node *self)
{
    const process_state *own = &self->process;
    return own->current && own->distance > 0 && time_served(own) < own->flight;
}

static double share_flown(const node *self)
{
    return process_is_flying(self) ? (double)time_served(&self->process) / (double)self->process.flight : 1;
}

location process_location(const node *self)
{
    const process_state *own = &self->process;
    if (own->distance == 0)
        return own->from;
    return process_is_flying(self) ? space_between(&WORLD->space, own->from, own->to, share_flown(self)) : own->to;
}

double process_path(const node *self)
{
    return self->process.path + self->process.distance * share_flown(self);
}

static void end_journey(node *self)
{
    process_state *own = &self->process;
    location reached = process_location(self);
    own->path = process_path(self);
    own->from = reached;
    own->distance = 0;
    if (self->recorders)
        series_note_location(self, reached);
}

static void resume(node *self)
{
    process_state *own = &self->process;
    own->resumed = WORLD->now;
    self->wake = after(own->current->service.left);
    level_add(&self->busy, 1, WORLD->now);
    if (own->function)
        chain_append(&WORLD->continuous, &own->continuous);
}

static void suspend(node *self)
{
    process_state *own = &self->process;
    own->current->service.left -= WORLD->now - own->resumed;
    own->resumed = WORLD->now;
    self->wake = DEVS_NEVER;
    level_add(&self->busy, -1, WORLD->now);
    chain_remove(&own->continuous);
}

static bool begin_journey(node *self, transact *client)
{
    process_state *own = &self->process;
    const location *goal = point_of(self, client->fields.tx);
    if (!goal)
        return false;
    if (!own->is_located)
        own->from = *goal;
    own->is_located = true;
    if (self->recorders)
        series_note_location(self, own->from);

    own->to = *goal;
    own->distance = space_distance(&WORLD->space, own->from, own->to);
    if (!(own->distance >= 0 && own->distance < INFINITY))
        return fault_at(self, "the distance to point %d is %g; the metric must give a number, 0 or more",
                        client->fields.tx, own->distance);
    own->flight = ticks_of(own->distance / own->speed);
    client->service.length = ticks_of(own->distance / own->speed + own->stay);
    return true;
}

static void process_enter(node *self, transact *arrival)
{
    process_state *own = &self->process;
    if (own->travels && !begin_journey(self, arrival))
        return;
    arrival->service.left = arrival->service.length;
    own->current = arrival;
    own->is_done = own->is_passive = false;
    resume(self);
    if (own->feeder)
        node_signal_later(own->feeder, (node_signal){SIGNAL_REPLAN, .subject = NULL});
}

static void process_deadline(node *self)
{
    process_state *own = &self->process;
    suspend(self);
    own->is_done = true;
    if (own->travels) {
        end_journey(self);
        self->shown.kx = own->current->fields.tx;
    }
    tally_add(&self->counts.times, units_of(own->current->service.length));
    level_add(&self->blocked, 1, WORLD->now);
    move_offer(own->current);
}

static void process_left(node *self, transact *leaver)
{
    (void)leaver;
    self->process.current = NULL;
    level_add(&self->blocked, -1, WORLD->now);
    move_reconsider(self);
    if (self->process.feeder)
        node_signal_later(self->process.feeder, (node_signal){SIGNAL_REPLAN, .subject = NULL});
}

static void turn_round(node *self)
{
    process_state *own = &self->process;
    transact *client = own->current;
    end_journey(self);
    if (is_serving(own))
        suspend(self);
    own->current = NULL;
    client->is_returning = true;
    self->counts.preemptions++;
    move_take_back(own->feeder, self);
    node_count_present(self, -1);
    node_signal_later(own->feeder, (node_signal){SIGNAL_REPLAN, .subject = client});
}

/* One that has a transact ends at that one's point, wherever it is put. */
static void relocate(node *self, int point)
{
    const location *there = point_of(self, point);
    if (there && !self->process.current) {
        self->process.from = *there;
        self->process.is_located = true;
    }
}

static void process_signal(node *self, const node_signal *signal)
{
    process_state *own = &self->process;
    if (signal->kind == SIGNAL_MOVE) {
        relocate(self, signal->number);
    } else if (signal->kind == SIGNAL_TURN && process_is_flying(self) && !own->is_passive) {
        turn_round(self);
    } else if (signal->kind == SIGNAL_PASSIVATE && is_serving(own)) {
        suspend(self);
        own->is_passive = true;
    } else if (signal->kind == SIGNAL_ACTIVATE && own->current && own->is_passive) {
        own->is_passive = false;
        resume(self);
    }
}

const behaviour process_behaviour = {process_enter, process_left, process_deadline, process_signal};

static bool plan_travel(node *self, int point, int kind, double stay, double speed)
{
    process_state *own = &self->process;
    if (WORLD->space.kind != kind)
        return fault_at(self, "it travels in another space than modbeg() names; give both earth, plane or cosmos");
    own->stay = argument_of(self, ARGUMENT_TIME, stay);
    own->speed = argument_of(self, ARGUMENT_SPEED, speed);
    argument_note_use(self, ARGUMENT_SPEED);
    if (!(own->speed > 0))
        return fault_at(self, "its speed is %g; give one above 0", own->speed);
    if (!own->is_located && point != 0) {
        relocate(self, point);
        self->shown.kx = point;
    }
    return law_check(self, &(time_law){PILGRIM_NONE, own->stay, 0, 0}) && WORLD->ending == ENDING_NONE;
}

/* Even a dynam that is refused becomes the feeder, so that it plans again from where the proc comes free. */
static bool take_feeder(node *self, node *from, bool travels)
{
    process_state *own = &self->process;
    if (from->type != PILGRIM_DYNAM)
        return true;
    if (!travels)
        return fault_at(from, "it feeds %s, which does not travel; give that earth, plane or cosmos, or use a queue",
                        label_of(self).text);
    if (own->feeder && own->feeder != from)
        return fault_at(self, "a second dynam, %s, feeds it; let one plan its whole route", label_of(from).text);
    own->feeder = from;
    return true;
}

bool pilgrim_proc(const char *name, pilgrim_continuous *function, int point, int law, double first, double second,
                  double third, int to)
{
    node *self = move_meet(PILGRIM_PROC, name);
    bool travels = law == PILGRIM_EARTH || law == PILGRIM_PLANE || law == PILGRIM_COSMOS;
    if (!self || !take_feeder(self, WORLD->mover->at, travels))
        return false;
    if (is_occupied(self))
        return move_refuse(self, 0);

    process_state *own = &self->process;
    time_law service = law_for(self, law, first, second, third);
    own->travels = travels;
    own->is_from_feeder = WORLD->mover->at == own->feeder;
    own->function = function == pilgrim_dummy ? NULL : function;
    self->shown.nc = 1;
    if (!(own->travels ? plan_travel(self, point, law, first, second) : law_check(self, &service)))
        return false;

    move_admit(self, to);
    if (!own->travels)
        WORLD->mover->service.length = law_draw(self, &service);

    /* The rest of the text has run for one that returns. */
    bool is_new = !WORLD->mover->is_returning;
    WORLD->mover->is_returning = false;
    return is_new;
}
