/* The rules of docs/kernel.md, written as plainly as possible: no event set, no flattening, no reuse of memory. */
#include "tests/devs/random_world.h"

#include <criterion/criterion.h>
#include <string.h>

enum {
    INTERRUPTS = WORLD_PORTS,
    REMINDER,
    MAX_MESSAGES = 1 << 16
};

typedef struct letter {
    int to;
    int input;
    world_message message;
} letter;

typedef struct letters {
    letter items[MAX_MESSAGES];
    int count;
} letters;

typedef struct atomic {
    bool alive, started, retiring;
    bool messaged, interrupted;
    devs_time deadline, last_transition, sleep_began;
    long turn; /* when it asked for a deadline of now; 0 if the deadline was set earlier */
    uint64_t awaited, newly_awaited;
    int published, draft;
} atomic;

static world *w;
static struct {
    atomic atomics[WORLD_MAX_MODELS];
    letters in_flight;
    letters unread;
    devs_time now;
    long turns;
    bool busy;
    devs_totals totals;
} sim;

/* ---- Messages ---- */

static void append(letters *list, letter item)
{
    if (list->count == MAX_MESSAGES)
        cr_assert_fail("the slow simulator has too many messages");
    list->items[list->count++] = item;
}

static void send_to(int me, int to, int input, int value)
{
    append(&sim.in_flight, (letter){to, input, {value, me, sim.now}});
}

static void follow_links(int me, int model, int port, bool from_input, int value)
{
    for (int i = 0; i < w->link_count; i++) {
        world_link link = w->links[i];
        bool inward = w->models[link.to].parent == link.from;
        bool outward = w->models[link.from].parent == link.to;
        if (link.from != model || link.from_port != port || inward != from_input)
            continue;
        if (w->models[link.to].coupled)
            follow_links(me, link.to, link.to_port, !outward, value);
        else if (sim.atomics[link.to].alive)
            send_to(me, link.to, link.to_port, value);
    }
}

static void send(int me, int output, int value)
{
    follow_links(me, me, output, false, value);
}

static void interrupt(int me, int to, int value)
{
    sim.totals.interrupts++;
    send_to(me, to, INTERRUPTS, value);
}

static bool receive(int me, int input, world_message *message)
{
    for (int i = 0; i < sim.unread.count; i++) {
        letter *item = &sim.unread.items[i];
        if (item->to == me && item->input == input) {
            *message = item->message;
            memmove(item, item + 1, (size_t)(--sim.unread.count - i) * sizeof *item);
            return true;
        }
    }
    return false;
}

static size_t unread(int me, int input)
{
    size_t count = 0;
    for (int i = 0; i < sim.unread.count; i++)
        count += sim.unread.items[i].to == me && sim.unread.items[i].input == input;
    return count;
}

/* ---- Transitions ---- */

static void call(int me, void (*callback)(world *, int))
{
    callback(w, me);
    sim.atomics[me].last_transition = sim.now;
}

static void take_interrupts(int me)
{
    atomic *self = &sim.atomics[me];
    world_message message;
    while (receive(me, INTERRUPTS, &message)) {
        devs_time left = self->deadline == DEVS_NEVER ? DEVS_NEVER : self->deadline - sim.now;
        world_interrupt(w, me, message, sim.now - self->sleep_began, left);
        self->last_transition = sim.now;
    }
}

static void fall_asleep(int me)
{
    atomic *self = &sim.atomics[me];
    self->turn = self->deadline == sim.now ? ++sim.turns : 0;

    bool remind = false;
    for (int input = 0; input < WORLD_PORTS; input++)
        remind |= (self->newly_awaited & self->awaited & DEVS_PORT(input)) && unread(me, input);
    if (remind)
        send_to(me, me, REMINDER, 0);
    self->newly_awaited = 0;
}

static void transit(int me)
{
    atomic *self = &sim.atomics[me];
    bool due = self->deadline == sim.now;
    bool confluent = due && (self->messaged || self->interrupted) && w->models[me].own_confluent;
    if (due) {
        self->deadline = DEVS_NEVER;
        self->sleep_began = sim.now;
        call(me, confluent ? world_confluent : world_internal);
    }
    take_interrupts(me);
    if (self->messaged && !confluent)
        call(me, world_external);

    self->messaged = false;
    self->interrupted = false;
    sim.totals.events++;
    fall_asleep(me);
}

/* ---- Structure ---- */

static void add(int model)
{
    sim.atomics[model] = (atomic){.alive = true,
                                  .started = w->models[model].coupled,
                                  .deadline = DEVS_NEVER,
                                  .last_transition = sim.now,
                                  .sleep_began = sim.now,
                                  .awaited = DEVS_ALL_PORTS};
}

static void remove_atomic(int model)
{
    sim.totals.dropped += unread(model, INTERRUPTS);
    sim.atomics[model] = (atomic){.started = true, .deadline = DEVS_NEVER};

    world_message discarded;
    for (int input = 0; input <= INTERRUPTS; input++) {
        while (receive(model, input, &discarded))
            continue;
    }
}

static void retire(int model)
{
    if (sim.busy)
        sim.atomics[model].retiring = true;
    else
        remove_atomic(model);
}

static void settle(void)
{
    for (bool again = true; again;) {
        again = false;
        for (int i = 0; i < w->model_count; i++) {
            sim.atomics[i].published = sim.atomics[i].draft;
            if (sim.atomics[i].retiring)
                remove_atomic(i);
        }
        for (int i = 0; i < w->model_count; i++) {
            if (sim.atomics[i].started)
                continue;
            sim.atomics[i].started = true;
            call(i, world_start);
            fall_asleep(i);
            again = true;
        }
    }
}

/* ---- The micro-step ---- */

static bool has_reason(int model)
{
    const atomic *self = &sim.atomics[model];
    return self->deadline == sim.now || self->messaged || self->interrupted;
}

static int list_due_subjects(int *active)
{
    int count = 0;
    for (int model = 0; model < w->model_count; model++) {
        if (sim.atomics[model].deadline != sim.now || w->models[model].controller)
            continue;
        int place = count++;
        for (; place > 0 && sim.atomics[active[place - 1]].turn > sim.atomics[model].turn; place--)
            active[place] = active[place - 1];
        active[place] = model;
    }
    return count;
}

/* Returns whether the letter wakes a subject that had no reason to run. */
static bool deliver(letter item)
{
    atomic *target = &sim.atomics[item.to];
    if (!target->alive) {
        sim.totals.dropped += item.input != REMINDER;
        return false;
    }

    bool had_reason = has_reason(item.to);
    if (item.input != REMINDER)
        append(&sim.unread, item);
    if (item.input == INTERRUPTS)
        target->interrupted = true;
    else if (item.input == REMINDER || (target->awaited & DEVS_PORT(item.input)))
        target->messaged = true;
    return !had_reason && has_reason(item.to) && !w->models[item.to].controller;
}

static int first_controller(void)
{
    int first = WORLD_OUTSIDE;
    for (int model = 0; model < w->model_count; model++) {
        if (has_reason(model) && (first == WORLD_OUTSIDE || w->models[model].rank < w->models[first].rank))
            first = model;
    }
    return first;
}

static void micro_step(void)
{
    int active[WORLD_MAX_MODELS];
    int count = list_due_subjects(active);
    sim.totals.steps++;
    for (int i = 0; i < count; i++)
        world_output(w, active[i]);

    for (int i = 0; i < sim.in_flight.count; i++) {
        if (deliver(sim.in_flight.items[i]))
            active[count++] = sim.in_flight.items[i].to;
    }
    sim.in_flight.count = 0;

    int controller = count == 0 ? first_controller() : WORLD_OUTSIDE;
    if (controller != WORLD_OUTSIDE) {
        active[count++] = controller;
        if (sim.atomics[controller].deadline == sim.now)
            world_output(w, controller);
    }

    for (int i = 0; i < count; i++)
        transit(active[i]);
    settle();
}

static devs_time next_time(void)
{
    devs_time next = sim.in_flight.count ? sim.now : DEVS_NEVER;
    for (int model = 0; model < w->model_count; model++) {
        devs_time time = has_reason(model) ? sim.now : sim.atomics[model].deadline;
        if (time < next)
            next = time;
    }
    return next;
}

static void run(devs_time until)
{
    sim.busy = true;
    settle();
    for (devs_time next; (next = next_time()) != DEVS_NEVER; micro_step()) {
        sim.now = next < until ? next : until;
        if (next > until)
            break;
    }
    sim.busy = false;
}

/* ---- The rest of the engine ---- */

static void connect(world_link link)
{
    (void)link; /* follow_links() reads the world's own list */
}

static bool alive(int model)
{
    return sim.atomics[model].alive;
}

static devs_time now(void)
{
    return sim.now;
}

static devs_totals totals(void)
{
    return sim.totals;
}

static devs_time deadline(int me)
{
    return sim.atomics[me].deadline;
}

static devs_time elapsed(int me)
{
    return sim.now - sim.atomics[me].last_transition;
}

static void sleep_until(int me, devs_time time)
{
    sim.atomics[me].deadline = time;
    sim.atomics[me].sleep_began = sim.now;
}

static void await(int me, uint64_t ports)
{
    sim.atomics[me].newly_awaited |= ports & ~sim.atomics[me].awaited;
    sim.atomics[me].awaited = ports;
}

static void publish(int me, int value)
{
    sim.atomics[me].draft = value;
}

static int published(int model)
{
    return sim.atomics[model].published;
}

void play_on_slow_simulator(world *to_play)
{
    static const world_engine engine = {add,      connect, retire,          alive,   run,      now,     totals,
                                        deadline, elapsed, sleep_until,     await,   send,     send_to, interrupt,
                                        receive,  unread,  take_interrupts, publish, published};
    w = to_play;
    w->engine = &engine;
    memset(&sim, 0, sizeof sim);
    sim.atomics[WORLD_ROOT] = (atomic){.alive = true, .started = true, .deadline = DEVS_NEVER};
    world_play(w);
}
