/* ag and cheg. A generator plans its next transact as it makes one, and plans again only if that one is held up. */
#include "pilgrim_compat/engine/generator.h"

#include "pilgrim_compat/engine/arguments.h"
#include "pilgrim_compat/engine/draws.h"
#include "pilgrim_compat/engine/moves.h"
#include "pilgrim_compat/engine/signals.h"

/* So many transacts at one instant, with no interval at all, will never be followed by a later one. */
#define MOST_AT_ONCE 100000

static void start_interval(node *self)
{
    self->generator.interval = law_draw(self, &self->generator.plan.interval);
    self->wake = after(self->generator.interval);
}

transact *generator_make(node *self, struct process_entity *entity)
{
    generator_state *own = &self->generator;
    own->held = transact_create(self, NULL);
    if (!own->held)
        return NULL;

    own->made = WORLD->now;
    own->held->entity = entity;
    own->held->fields.pr = own->plan.priority;
    own->held->fields.tx = self->shown.kx;
    WORLD->created++;
    node_count_present(self, 1);
    move_send_out(own->held, own->plan.to);
    return own->held;
}

static void generator_deadline(node *self)
{
    generator_state *own = &self->generator;
    if (own->held)
        return;
    own->at_once = own->made == WORLD->now ? own->at_once + 1 : 0;
    if (own->at_once > MOST_AT_ONCE) {
        end_run_at(ENDING_LIVELOCK, self,
                   "its interval is 0, so time never advances; in C, 1/70 is 0, so write such a fraction as 1.0/70");
        return;
    }
    if (generator_make(self, NULL))
        start_interval(self);
}

/* A life counts from leaving the generator. */
static void generator_left(node *self, transact *leaver)
{
    generator_state *own = &self->generator;
    if (self->shown.na++ > 0)
        tally_add(&self->counts.times, units_of(WORLD->now - own->sent));
    self->counts.count++;
    leaver->born = own->sent = WORLD->now;
    own->held = NULL;
    if (own->is_started)
        self->wake = after(own->interval);
}

static void generator_signal(node *self, const node_signal *signal)
{
    generator_state *own = &self->generator;
    if (signal->kind == SIGNAL_START) {
        own->is_started = !own->is_coupled;
        self->wake = own->is_started ? WORLD->now : DEVS_NEVER;
        return;
    }
    own->plan = signal->generation;
    if (own->is_started && WORLD->now == 0)
        self->used_overrides = 0;
    if (own->held) {
        move_withdraw(own->held);
        own->held->to = own->plan.to;
        move_offer(own->held);
    }
    if (own->is_started)
        start_interval(self);
}

const behaviour generator_behaviour = {
    .left = generator_left, .deadline = generator_deadline, .signal = generator_signal};

static bool check_generation(const node *self, const generation *plan)
{
    if (plan->priority < 0)
        return fault_at(self, "the priority is %d; give none, or a number above 0", plan->priority);
    return law_check(self, &plan->interval);
}

static generation overridden(node *self, generation given)
{
    const time_law *law = &given.interval;
    self->used_overrides = 0;
    return (generation){law_for(self, law->law, law->first, law->second, law->third),
                        (int)argument_of(self, ARGUMENT_PRIORITY, given.priority),
                        (int)argument_of(self, ARGUMENT_NEXT, given.to)};
}

void pilgrim_ag(const char *name, int number, int priority, int law, double first, double second, double third, int to)
{
    if (!signals_are_heard("ag"))
        return;
    if (WORLD->stage != STAGE_SETTING_UP) {
        fault_at(speaking_node(), "ag() is inside `network`; put it after modbeg(), and change it with cheg()");
        return;
    }
    node *self = node_require(number);
    if (!self)
        return;
    if (self->type || self->written_type) {
        fault_at(self, "ag(\"%s\") has its number too; give each node its own", name ? name : "");
        return;
    }

    node_take_type(self, PILGRIM_AG);
    node_take_name(self, name);
    arguments_hand_out(false);
    self->generator = (generator_state){
        .plan = overridden(self, (generation){{law, first, second, third}, priority, to}), .made = -1};
    check_generation(self, &self->generator.plan);
}

void pilgrim_cheg(int number, int priority, int law, double first, double second, double third, int to)
{
    node *self = signals_are_heard("cheg") ? node_expect(number, PILGRIM_AG, "cheg") : NULL;
    generation plan = {{law, first, second, third}, priority, to};
    if (self && WORLD->stage == STAGE_SETTING_UP)
        plan = overridden(self, plan);
    if (self && check_generation(self, &plan))
        signals_send(self, (node_signal){SIGNAL_CHEG, .generation = plan});
}
