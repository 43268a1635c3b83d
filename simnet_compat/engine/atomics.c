/* The atomics of a network, and the making of one. */
#include "simnet_compat/engine/state.h"

/* ---- The timer ---- */

static void set_timer(network *self)
{
    devs_time turn = self->stopped == DEVS_NEVER ? simnet_next_turn(self) : DEVS_NEVER;
    if (turn != self->next_turn)
        devs_interrupt(self->context, self->timer, NULL, 0);
    self->next_turn = turn;
}

static void timer_on_deadline(devs_context *ctx, void *state)
{
    network *site = wake(ctx, *(network **)state);
    site->has_changed = true;
    bool is_settled = simnet_settle(site);
    if (is_settled)
        simnet_follow_variables(site);
    site->next_turn = site->stopped != DEVS_NEVER ? DEVS_NEVER : is_settled ? simnet_next_turn(site) : site->now;
    devs_sleep_until(ctx, site->next_turn);
}

static void timer_on_interrupt(devs_context *ctx, void *state, const devs_interruption *interruption)
{
    (void)interruption;
    devs_sleep_until(ctx, (*(network **)state)->next_turn);
}

static const devs_class timer_class = {
    .name = "timer", .state_size = sizeof(network *), .internal = timer_on_deadline, .interrupt = timer_on_interrupt};

/* ---- Nodes ---- */

static void begin_creation(node *source)
{
    const node_plan *plan = source->plan;
    network *self = source->network;
    double copies = plan->copies ? simnet_evaluate(self, plan->copies, NULL, &source->times) : 1;
    if (copies < 0 || copies > INT32_MAX)
        simnet_fail(self, plan->place, "MULT has come out as %g; keep it from 0 to the limit of 2,147,483,647", copies);
    source->copies_left = self->stopped == DEVS_NEVER ? (int64_t)copies : 0;
    source->next_creation =
        ++source->creations < plan->limit ? simnet_time_after(self, plan->time, NULL, &source->times) : DEVS_NEVER;
}

static void create(node *source)
{
    network *self = source->network;
    if (source->is_fed) {
        source->next_creation = DEVS_NEVER;
        simnet_answer_offer(source);
        return;
    }
    if (source->copies_left == 0)
        begin_creation(source);
    transaction *item = source->copies_left > 0 ? simnet_create(self, source, NULL) : NULL;
    if (!item)
        return;
    source->copies_left--;
    if (source->plan->mark != 0)
        simnet_mark(source, item);
    simnet_finish(source, item);
}

static void enter_opening_transaction(node *self)
{
    self->copies_left = has_room(self) ? self->copies_left - 1 : 0;
    transaction *item = has_room(self) ? simnet_create(self->network, NULL, NULL) : NULL;
    self->expected += item != NULL;
    if (item)
        simnet_enter(self->network, self, item);
}

static devs_time next_event(const node *self)
{
    if (self->copies_left > 0)
        return self->network->now;
    if (self->plan->kind == NODE_SOURCE)
        return self->next_creation;
    return self->timed.first ? self->timed.first->rank.first : DEVS_NEVER;
}

static void act(node *self)
{
    if (self->plan->kind == NODE_SOURCE) {
        create(self);
        return;
    }
    transaction *done = (transaction *)self->timed.first;
    waiting_line_leave(&self->timed, &done->place);
    simnet_finish(self, done);
}

/* It does one thing in each transition, so that the kernel sees a circle that takes no time. */
static void node_on_deadline(devs_context *ctx, void *state)
{
    node *self = *(node **)state;
    network *site = wake(ctx, self->network);
    self->deadline = -1; /* awake, so nothing interrupts it */
    bool is_settled = simnet_settle(site);
    if (is_settled && next_event(self) <= site->now) {
        act(self);
        is_settled = simnet_settle(site);
    }
    if (is_settled && site->has_timed_variables)
        simnet_follow_variables(site);
    if (site->has_timed_conditions && is_settled && site->next_turn > site->now)
        set_timer(site);
    self->deadline = site->stopped != DEVS_NEVER ? DEVS_NEVER : is_settled ? next_event(self) : site->now;
    devs_sleep_until(ctx, self->deadline);
}

static void node_on_interrupt(devs_context *ctx, void *state, const devs_interruption *interruption)
{
    (void)interruption;
    devs_sleep_until(ctx, (*(node **)state)->deadline);
}

static const devs_class node_class = {
    .name = "node", .state_size = sizeof(node *), .internal = node_on_deadline, .interrupt = node_on_interrupt};

/* ---- Branches ---- */

static void branch_on_transaction(devs_context *ctx, void *state)
{
    branch *self = *(branch **)state;
    network *site = wake(ctx, self->from->network);
    for (transaction *const *sent; (sent = devs_receive(ctx, 0)); site->in_flight--) {
        simnet_perform(site, self->plan->actions, *sent, &self->draws);
        for (int at = 0; at < self->plan->recorded.count; at++)
            simnet_record(site, self->plan->recorded.nodes[at], *sent, &self->draws);
        simnet_arrive(site, self, *sent);
    }
    site->has_changed = true;
}

static const devs_class branch_class = {.name = "branch",
                                        .state_size = sizeof(branch *),
                                        .inputs = PORTS(PORT("in", transaction *)),
                                        .external = branch_on_transaction};

/* ---- The opener: it goes before every node, fills them as they start, and ends the transient period ---- */

typedef struct opener {
    network *network;
    int next; /* node to fill. Facilities come first, so it counts through them twice */
} opener;

void simnet_restart_figures(network *self, devs_time now)
{
    if (self->stopped != DEVS_NEVER)
        return;
    self->began = self->now = now;
    simnet_follow_variables(self);
    for (variable *each = self->variables; each < self->variables + self->plan->variable_count; each++)
        *each = (variable){.last = each->last, .least = INFINITY, .most = -INFINITY, .since = each->since};
    for (node *each = self->nodes; each < self->nodes + self->plan->node_count; each++) {
        each->figures = (node_figures){.most = each->present.value};
        each->present = (level){.value = each->present.value, .since = now};
        each->blocked = (level){.value = each->blocked.value, .since = now};
        for (int at = 0; at < each->plan->branch_count; at++)
            each->branches[at].count = 0;
    }
}

static void open_node(devs_context *ctx, node *self)
{
    if (self->plan->kind != NODE_SOURCE || self->plan->limit == 0 || self->is_fed)
        return;
    self->deadline = self->next_creation = simnet_time_after(self->network, self->plan->first, NULL, &self->times);
    devs_interrupt(ctx, self->model, NULL, 0);
}

static void opener_on_deadline(devs_context *ctx, void *state)
{
    opener *self = state;
    network *site = wake(ctx, self->network);
    int count = site->plan->node_count;
    if (self->next > 2 * count) {
        simnet_restart_figures(site, site->now);
        return;
    }
    while (simnet_settle(site) && self->next < 2 * count) {
        node *each = &site->nodes[self->next % count];
        bool is_its_turn = (each->plan->kind == NODE_FACILITY) == (self->next < count);
        if (is_its_turn && each->copies_left > 0) {
            enter_opening_transaction(each);
            continue;
        }
        if (is_its_turn)
            open_node(ctx, each);
        self->next++;
    }
    if (site->stopped != DEVS_NEVER)
        return;
    bool is_open = site->in_flight == 0;
    self->next += is_open;
    if (site->has_timed_conditions && is_open)
        set_timer(site);
    simnet_follow_variables(site);
    if (!is_open || site->plan->transient > 0)
        devs_sleep(ctx, is_open ? site->plan->transient * site->unit : 0);
}

static void opener_on_start(devs_context *ctx, void *state)
{
    (void)state;
    devs_sleep(ctx, 0);
}

static const devs_class opener_class = {
    .name = "opener", .state_size = sizeof(opener), .start = opener_on_start, .internal = opener_on_deadline};

/* ---- Making a network ---- */

/* Streams go by names, so that a change to one node leaves the draws of the others alone. */
static devs_random stream_of(network *self, const char *owner, const char *purpose)
{
    return devs_model_stream(self->sim, self->model, owner, purpose);
}

static bool add_node(network *self, node *added)
{
    const node_plan *plan = &self->plan->nodes[added - self->nodes];
    *added = (node){.plan = plan,
                    .network = self,
                    .model = devs_add_controller(self->sim, self->model, &node_class, plan->name, &added,
                                                 plan->kind == NODE_SOURCE ? 2 : 1),
                    .deadline = DEVS_NEVER,
                    .branches = arena_take(&self->memory, (size_t)plan->branch_count, sizeof(branch)),
                    .last_exit = -1,
                    .last_entry = -1,
                    .times = stream_of(self, plan->name, "time"),
                    .choices = stream_of(self, plan->name, "choice"),
                    .input = added->input,
                    .output = added->output,
                    .next_creation = DEVS_NEVER,
                    .copies_left = plan->initial,
                    .freed = -1};
    for (int at = 0; added->branches && at < plan->branch_count; at++) {
        branch *way = &added->branches[at];
        int to = plan->branches[at].to;
        *way = (branch){.plan = &plan->branches[at], .from = added, .to = to == TERM ? NULL : &self->nodes[to]};
        way->reads_time = simnet_reads_time(way->plan->condition);
        self->has_timed_conditions |= way->reads_time;
        self->has_loop |= way->to && way->to <= added;
        char name[128];
        snprintf(name, sizeof name, "%s branch %d", plan->name, at + 1);
        way->draws = stream_of(self, name, "assignments");
        if (way->plan->is_written)
            way->model = devs_add(self->sim, self->model, &branch_class, name, &way);
    }
    return added->branches != NULL;
}

bool simnet_check_part(const network_plan *plan, devs_sim *sim)
{
    if (plan->runs > 1)
        devs_refuse(sim,
                    "a part cannot have $RUNS=%d, since an entity passes through one network only; remove $RUNS, and "
                    "repeat the whole with `rouse study --runs`",
                    plan->runs);
    return plan->runs == 1;
}

static bool make_room(network *self)
{
    const network_plan *plan = self->plan;
    self->nodes = arena_take(&self->memory, (size_t)plan->node_count, sizeof *self->nodes);
    self->scalars = arena_take(&self->memory, (size_t)plan->scalar_count, sizeof *self->scalars);
    self->variables = arena_take(&self->memory, (size_t)plan->variable_count, sizeof *self->variables);
    if (!self->nodes || !self->scalars || !self->variables)
        return false;
    for (int at = 0; at < plan->scalar_count; at++)
        self->scalars[at] = plan->scalars[at].initial;
    for (int at = 0; at < plan->variable_count; at++) {
        self->variables[at] = (variable){.last = NAN, .least = INFINITY, .most = -INFINITY, .since = -1};
        self->has_timed_variables |= plan->variables[at].kind == VARIABLE_TIMED;
    }
    return true;
}

static bool add_atomics(network *self)
{
    devs_add_controller(self->sim, self->model, &opener_class, "the opener", &(opener){self, 0}, 0);
    for (int at = 0; at < self->plan->node_count; at++)
        if (!add_node(self, &self->nodes[at]))
            return false;
    if (self->has_timed_conditions)
        self->timer = devs_add_controller(self->sim, self->model, &timer_class, "the timer", &self, 1);
    return true;
}

bool simnet_build(network *self, const network_plan *plan, devs_sim *sim, const char *name,
                  const simnet_options *options)
{
    double unit = options->unit == 0 ? 1 : options->unit;
    *self = (network){.plan = plan,
                      .sim = sim,
                      .now = devs_clock(sim),
                      .born = devs_clock(sim),
                      .began = devs_clock(sim),
                      .unit = unit,
                      .ticks_per_unit = (double)devs_ticks(sim, 1) * unit,
                      .tracer = options->tracer,
                      .transaction_size = sizeof(transaction) + (size_t)plan->attribute_count * sizeof(double),
                      .next_turn = DEVS_NEVER,
                      .stopped = DEVS_NEVER};
    chain_start(&self->prompted);
    chain_start(&self->watching);
    if (!(unit > 0 && isfinite(unit)))
        devs_refuse(sim, "the network's unit of time is %g; give a number above 0", unit);
    else if (!make_room(self) || (simnet_add_ports(self, options->parent, name) && !add_atomics(self)))
        devs_fail_no_memory(sim);
    return !*devs_error(sim);
}
